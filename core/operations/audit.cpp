#include "core/operations/audit.h"

namespace pragmascope {

Audit::Audit(const TrialSpec& trial, CheckSource& checkSource) : trial_(trial) {
    for (const OperationSpec& operation : trial.operations) {
        if (const std::string& table = operation.insertsInto; !table.empty() && !rowsAtStart_.contains(table)) {
            rowsAtStart_[table] = checkSource.rowsOf(table);
        }
    }
    for (const CheckSpec& check : trial.checks) {
        valuesAtStart_.push_back(checkSource.valueOf(check));
    }
}

std::vector<Check> Audit::conclude(OperationSet& operationSet, CheckSource& checkSource) const {
    std::vector<Check> checks;
    for (const auto& [table, before] : rowsAtStart_) {
        Check& check =
            checks.emplace_back(Check{.name = "rows", .table = table, .found = checkSource.rowsOf(table) - before});
        for (const OperationSpec& operation : trial_.operations) {
            check.acknowledged +=
                operation.insertsInto == table ? operationSet.find(operation.name)->acknowledged.rows : 0;
        }
    }
    for (std::size_t index = 0; index < trial_.checks.size(); ++index) {
        const CheckSpec& spec = trial_.checks[index];
        const Operation* operation = operationSet.find(spec.growsBy);
        // Unsigned, since the user's values can be far enough apart to overflow.
        const auto growth =
            static_cast<std::uint64_t>(checkSource.valueOf(spec)) - static_cast<std::uint64_t>(valuesAtStart_[index]);
        checks.push_back({.name = spec.name,
                          .acknowledged = operation ? operation->acknowledged.successes : 0,
                          .found = static_cast<std::int64_t>(growth)});
    }
    return checks;
}

} // namespace pragmascope
