#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Raise the format only for a file that the last release would misread, and keep reading every earlier format.
constexpr int resultFormat = 1;

/// Writes the result file that docs/results.md describes. Scripts depend on its field names, so they never change.
std::string resultJson(const Result& result);

/// These write a result in pieces, for storing trial by trial. The outline has no trials, nor what follows from them.
/// The outline of a watch is all of it.
std::string outlineJson(const Result& result);
std::string trialJson(const CellResult& cell, TrialRecord trial);

struct SideBySide;
std::string sideBySideJson(const SideBySide& sides);

} // namespace pragmascope
