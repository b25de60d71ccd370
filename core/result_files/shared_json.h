#pragma once

// The parts that a result's file and the tuner's have in common.

#include "core/result/result.h"
#include "core/result_files/json_node.h"

namespace pragmascope {

/// `out`, with "ratio", "low", "high", "verdict" and "rounds".
Json withEstimate(Json out, const RatioEstimate& estimate);
/// A whole number is written without ".0".
Json wholeIfPossible(double number);
Json jsonOfSetting(const Key& key, const Value& value);

} // namespace pragmascope
