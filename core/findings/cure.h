#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// Tells the reader what the cure changes: "use WAL".
std::string instructionFor(const Finding::Cure& cure);
/// Offers the cure as a next step: "Try the fix: use WAL".
inline Finding::NextStep stepThatTries(const Finding::Cure& cure) {
    return {"Try the fix: " + instructionFor(cure), cure};
}

/// Builds an experiment that compares the cell with and without the cure, up to a verdict. Throws InputError.
Experiment experimentThatTests(const Result& result, const Finding::Cure& cure);

/// In the result of such an experiment, puts a finding in front of the fixed cell's own. It says whether the fix worked
/// and what it cost, and offers the next cure if it did not.
void addOutcomeOfTheFix(const Result& result, const CellResult& cell, std::vector<Finding>& findings);

} // namespace pragmascope
