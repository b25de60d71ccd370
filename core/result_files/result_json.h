#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Raise it only for a file that the last release would misread, and keep reading every earlier one.
constexpr int resultFormat = 1;

/// The result file, as docs/results.md describes it. Scripts depend on its field names, so they never change.
std::string resultJson(const Result& result);

/// The same in pieces, for storing trial by trial. The outline has no trials, and nothing that follows from them.
std::string outlineJson(const Result& result);
std::string trialJson(const CellResult& cell, TrialRecord trial);

struct SideBySide;
std::string sideBySideJson(const SideBySide& sides);

} // namespace pragmascope
