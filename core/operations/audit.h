#pragma once

#include "core/operations/operation_set.h"

namespace pragmascope {

/// Checks that the data grew by exactly what the engine acknowledged. It runs the experiment's checks, and counts the
/// rows of each table that a built-in operation adds to.
class Audit {
public:
    /// Takes the first readings. `trial` must outlive the audit.
    Audit(const TrialSpec& trial, CheckSource& checkSource);

    /// Takes the second readings. The workers must have stopped and added their counts to `operationSet`.
    std::vector<Check> conclude(OperationSet& operationSet, CheckSource& checkSource) const;

private:
    const TrialSpec& trial_;
    std::map<std::string, std::int64_t> rowsAtStart_;
    std::vector<std::int64_t> valuesAtStart_;
};

} // namespace pragmascope
