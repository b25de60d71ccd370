#include "core/operations/operation_set.h"

#include <algorithm>

namespace pragmascope {

Operation::Operation(const OperationSpec& spec, std::size_t index, std::vector<Parameter> parameters,
                     bool usesVirtualTables)
    : spec_(spec), index_(index), usesVirtualTables_(usesVirtualTables), parameters_(std::move(parameters)),
      numbered_(std::ranges::count(spec.parameters, Generator::Sequence, &ParameterSpec::generator) > 0) {}

void Operation::noteMessage(sqlite::ResultCode code, const char* message) {
    for (Message& slot : state_->messages) {
        auto held = sqlite::ResultCode::Ok;
        if (slot.code.compare_exchange_strong(held, code)) {
            std::string_view(message).copy(slot.text.data(), slot.text.size() - 1);
            slot.written = true;
        }
        if (slot.code == code) {
            return;
        }
    }
}

std::string Operation::messageFor(const std::string& code) const {
    auto* const found = std::ranges::find_if(
        state_->messages, [&](const Message& each) { return each.written && sqlite::nameOf(each.code) == code; });
    return found == state_->messages.end() ? "" : found->text.data();
}

OperationSet::OperationSet(const TrialSpec& trial, Inspector& inspector) {
    for (const OperationSpec& operation : trial.operations) {
        std::vector<Parameter> parameters;
        for (const ParameterSpec& parameter : operation.parameters) {
            StoredValues stored;
            if (parameter.drawsStoredValues()) {
                const SampleSource source = SampleSource::of(operation, parameter);
                ColumnSample& sample = samples_[source];
                if (sample.size() == 0) {
                    sample = inspector.sample(operation, parameter, Random(trial.seed));
                }
                stored = {&sample, source.columns.size(), source.positionOf(parameter),
                          std::hash<std::string>()(source.table) + parameter.low};
            }
            filler_.makeRoomFor(parameter);
            parameters.emplace_back(parameter, filler_, stored);
        }
        operations_.emplace_back(operation, operations_.size(), std::move(parameters),
                                 inspector.usesVirtualTables(operation));
    }
}

Operation* OperationSet::find(const std::string& name) {
    const auto found = std::ranges::find(operations_, name, [](const Operation& each) { return each.spec().name; });
    return found == operations_.end() ? nullptr : &*found;
}

GroupPlan::GroupPlan(GroupSpec group, OperationSet& operationSet) : spec(std::move(group)) {
    double weight = 0;
    const auto add = [&](const std::string& name, std::size_t share) {
        Operation* operation = operationSet.find(name);
        if (!operation) {
            throw std::logic_error("the trial lacks the operation " + name);
        }
        const bool shaped = spec.shapes(operation->spec());
        const bool queued =
            shaped && operation->spec().activity == Activity::Write && spec.connection == ConnectionMode::QueuedWrites;
        parts.push_back({operation, weight, shaped, queued, share});
    };
    for (const Share& share : spec.mix) {
        weight += share.weight;
        add(share.operation, parts.size());
    }
    // The steps of a step are reached in their turn. One that a request repeats is prepared only once.
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t request = 0; request < parts.size(); ++request) {
        std::map<std::string, std::size_t> added;
        for (const std::string& step : parts[request].operation->spec().steps) {
            if (added.try_emplace(step, parts.size()).second) {
                add(step, parts[request].share);
            }
            parts[request].steps.push_back(added[step]);
        }
    }
}

std::string GroupPlan::messageFor(std::size_t share, const std::string& code) const {
    for (const Part& part : parts) {
        if (std::string message = part.share == share ? part.operation->messageFor(code) : ""; !message.empty()) {
            return message;
        }
    }
    return {};
}

std::size_t GroupPlan::pick(Random& random) const {
    const std::span mix(parts.data(), spec.mix.size());
    if (mix.size() == 1) {
        return 0;
    }
    const double drawn = random.fraction() * mix.back().weightUpTo;
    return std::ranges::upper_bound(mix.first(mix.size() - 1), drawn, {}, &Part::weightUpTo) - mix.begin();
}

} // namespace pragmascope
