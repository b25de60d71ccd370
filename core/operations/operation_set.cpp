#include "core/operations/operation_set.h"

#include <algorithm>

namespace pragmascope {

Operation::Operation(const OperationSpec& spec, std::vector<Parameter> parameters)
    : spec_(spec), parameters_(std::move(parameters)),
      numbered_(std::ranges::count(spec.parameters, Generator::Sequence, &ParameterSpec::generator) > 0) {}

void Operation::noteMessage(sqlite::ResultCode code, const char* message) {
    constexpr std::size_t longest = 200;
    const std::scoped_lock lock(messagesMutex_);
    messages_.try_emplace(sqlite::nameOf(code), std::string_view(message).substr(0, longest));
}

std::string Operation::messageFor(const std::string& code) const {
    const std::scoped_lock lock(messagesMutex_);
    const auto found = messages_.find(code);
    return found == messages_.end() ? "" : found->second;
}

OperationSet::OperationSet(const TrialSpec& trial, Inspector& inspector) {
    for (const OperationSpec& operation : trial.operations) {
        std::vector<Parameter> parameters;
        for (const ParameterSpec& parameter : operation.parameters) {
            ColumnSample* stored = nullptr;
            if (parameter.generator == Generator::Column) {
                stored = &columns_[{parameter.table, parameter.column}];
                if (stored->size() == 0) {
                    *stored = inspector.sample(operation, parameter, Random(trial.seed));
                }
            }
            filler_.makeRoomFor(parameter);
            parameters.emplace_back(parameter, filler_, stored);
        }
        operations_.emplace_back(operation, std::move(parameters));
    }
}

Operation* OperationSet::find(const std::string& name) {
    const auto found = std::ranges::find(operations_, name, [](const Operation& each) { return each.spec().name; });
    return found == operations_.end() ? nullptr : &*found;
}

GroupPlan::GroupPlan(GroupSpec group, OperationSet& operationSet) : spec(std::move(group)) {
    double weight = 0;
    for (const Share& share : spec.mix) {
        Operation* operation = operationSet.find(share.operation);
        if (!operation) {
            throw std::logic_error("the trial lacks the operation " + share.operation);
        }
        const bool shaped = spec.shapes(operation->spec());
        weight += share.weight;
        parts.push_back(
            {operation, weight, shaped,
             shaped && share.activity == Activity::Write && spec.connection == ConnectionMode::QueuedWrites});
    }
}

std::size_t GroupPlan::pick(Random& random) const {
    if (parts.size() == 1) {
        return 0;
    }
    const double drawn = random.fraction() * parts.back().weightUpTo;
    return std::ranges::upper_bound(parts.begin(), parts.end() - 1, drawn, {}, &Part::weightUpTo) - parts.begin();
}

} // namespace pragmascope
