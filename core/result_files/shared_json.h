#pragma once

// A result's file and the tuner's file both use these parts.

#include "core/result/result.h"
#include "core/result_files/json_node.h"

namespace pragmascope {

/// Adds "ratio", "low", "high", "verdict" and "rounds" to `out`.
Json withEstimate(Json out, const RatioEstimate& estimate);
/// A whole number is written without ".0".
Json wholeIfPossible(double number);
Json jsonOfSetting(const Key& key, const Value& value);

} // namespace pragmascope
