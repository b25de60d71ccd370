#pragma once

#include "core/operations/operation_set.h"

namespace pragmascope {

/// Whether the data grew by exactly what the engine acknowledged: by the experiment's checks, and by counting the rows
/// of each table that a built-in operation adds to.
class Audit {
public:
    /// Takes the first readings. `trial` outlives it.
    Audit(const TrialSpec& trial, CheckSource& checkSource);

    /// Takes the second, once the workers have handed in.
    std::vector<Check> conclude(OperationSet& operationSet, CheckSource& checkSource) const;

private:
    const TrialSpec& trial_;
    std::map<std::string, std::int64_t> rowsAtStart_;
    std::vector<std::int64_t> valuesAtStart_;
};

} // namespace pragmascope
