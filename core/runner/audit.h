#pragma once

#include "core/runner/repertoire.h"

namespace pragmascope {

/// Whether the data grew by exactly what the engine acknowledged: by the experiment's checks, and by counting the rows
/// of each table that a built-in operation adds to.
class Audit {
public:
    /// Takes the first readings. `trial` outlives it.
    Audit(const TrialSpec& trial, Gauge& gauge);

    /// Takes the second, once the workers have handed in.
    std::vector<Check> conclude(Repertoire& repertoire, Gauge& gauge) const;

private:
    const TrialSpec& trial_;
    std::map<std::string, std::int64_t> rowsAtStart_;
    std::vector<std::int64_t> valuesAtStart_;
};

} // namespace pragmascope
