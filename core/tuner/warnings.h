#pragma once

// The findings that put the tuner's advice, or the user's data, in doubt. Other findings only explain figures.

#include "core/tuner/candidate_runner.h"

namespace pragmascope {

/// Lists the warnings about confirmed changes, which rest on the two cells of the confirmation alone.
std::vector<Finding> warningsAboutTheConfirmation(const Result& confirmation);
/// Lists the warnings about a search that changes nothing, which rests on every trial that it ran.
std::vector<Finding> warningsAboutTheSearch(const CandidateRunner& runner);

} // namespace pragmascope
