#include "core/advice/advice.h"

#include "core/result/captions.h"
#include "core/result/shared_json.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace pragmascope {
namespace {

std::string figureOf(const Tuning& tuning, std::size_t cell) {
    const Result& result = *tuning.confirmation;
    return formatMeasure(tuning.goal.measure(), result.valueOf(tuning.goal, result.cells[cell]));
}

void addSettings(const Tweak& change, Json& out) {
    for (const Assignment& each : change.set) {
        out[each.key.text()] = jsonOfSetting(each.key, each.value);
    }
}

Json jsonOf(const std::vector<WeighedTweak>& effects) {
    Json all = Json::array();
    for (const WeighedTweak& effect : effects) {
        Json entry{{"title", effect.change.title}, {"set", Json::object()},          {"scope", scopeOf(effect.change)},
                   {"cost", effect.change.cost},   {"needed_for", effect.neededFor}, {"fault", effect.fault}};
        addSettings(effect.change, entry["set"]);
        all.push_back(withEstimate(entry, effect.estimate));
    }
    return all;
}

} // namespace

std::string answerOf(const Tuning& tuning) {
    if (tuning.status == Status::Failed) {
        return capitalised(tuning.error) + ".";
    }
    if (tuning.changes.empty()) {
        return tuning.status == Status::Cancelled ? "The search was stopped before anything was confirmed."
                                                  : "Nothing measurably beats what you have.";
    }
    const Comparison& comparison = *tuning.comparison;
    const bool one = tuning.changes.size() == 1;
    const std::string subject =
        one ? tuning.changes.front().change.title : formatCount(std::ssize(tuning.changes), "change");
    // Someone whose writes fail wants to hear of that first. The remarks give the goal's figure.
    if (!improves(comparison, tuning.goal) || (!tuning.faultsBefore.empty() && tuning.faultsAfter.empty())) {
        return fmt::format("{} {} what is wrong today: {}.", subject, one ? "mends" : "mend",
                           tuning.faultsBefore.at(0));
    }
    return fmt::format("{} {} {} from {} to {}.", subject, one ? "takes" : "take", tuning.goalName, figureOf(tuning, 0),
                       figureOf(tuning, 1));
}

std::vector<std::string> remarksOn(const Tuning& tuning) {
    std::vector<std::string> remarks;
    if (const auto& comparison = tuning.comparison) {
        const std::string outcome = describe(WeighedTweak{{}, *comparison, {}, tuning.objection}, tuning.goalName);
        const std::string rounds =
            fmt::format("{} of {}", formatCount(comparison->rounds, "fresh round"), formatDuration(tuning.trialLength));
        remarks.push_back(tuning.changes.empty()
                              ? fmt::format("The best candidate did not hold up in {}: {}.", rounds, outcome)
                              : fmt::format("In {} against the current settings: {}.", rounds, outcome));
    } else if (tuning.status == Status::Completed) {
        remarks.push_back(fmt::format("{} were tried, in trials of {}.",
                                      capitalised(formatCount(std::ssize(tuning.tried), "setting")),
                                      formatDuration(tuning.trialLength)));
    }
    for (const std::string& fault : tuning.faultsAfter) {
        remarks.push_back(fmt::format("Not mended: {}.", fault));
    }
    if (!tuning.changes.empty()) {
        const auto& cells = tuning.confirmation->cells;
        if (const auto gap = describeDurabilityGap(cells[0], "today's database", cells[1], "the tuned one")) {
            remarks.push_back(capitalised(*gap) + ".");
        }
        const std::int64_t due =
            cells[1].effectiveNumber(0, "wal_autocheckpoint") * cells[1].effectiveNumber(0, "page_size");
        if (const auto wal = cells[1].walBytes().value_or(0);
            wal > 0 && wal < due && cells[1].spec.workload.groups.back().name != checkpointerGroup) {
            remarks.emplace_back(
                "The trials were too short to reach a checkpoint. Run the confirmation for longer to see those.");
        }
    }
    return remarks;
}

std::string nameOfGoal(const Experiment& experiment, const Metric& goal) {
    const Result plan = Result::planned(experiment);
    return (needsItsGroup(plan, goal) ? "the " + goal.group + (goal.group.ends_with('s') ? "' " : "'s ") : "") +
           quantityOf(plan, goal) + (goal.operation.empty() ? "" : " of " + goal.operation);
}

std::string describe(const WeighedTweak& effect, const std::string& goalName) {
    const RatioEstimate& estimate = effect.estimate;
    if (!effect.neededFor.empty()) {
        return "without it, " + effect.neededFor;
    }
    if (!effect.fault.empty()) {
        return "with it, " + effect.fault;
    }
    if (estimate.rounds == 0) {
        return "there was no time to measure it alone";
    }
    if (!estimate.ratio) {
        return fmt::format("{}: {}", goalName, describe(estimate.verdict));
    }
    const std::string certainty =
        estimate.interval ? formatRatios(*estimate.interval) : formatCount(estimate.rounds, "round") + " only";
    return fmt::format("{} {} ({})", formatRatio(*estimate.ratio), goalName, certainty);
}

std::string_view scopeOf(const Tweak& change) {
    if (change.knob == Knob::PageSize || (change.knob == Knob::Journal && change.set.front().value == Value("wal"))) {
        return "Stored in the file";
    }
    return change.knob >= Knob::Batching || change.addsCheckpointer() ? "In the application" : "On every connection";
}

std::string_view nameOf(TuningStage stage) {
    constexpr std::array names{
        "Preparing", "Searching", "Dropping what adds nothing", "Confirming", "Trying changes in the application",
        "Done"};
    return names.at(static_cast<std::size_t>(stage));
}

std::string tuningJson(const Tuning& tuning) {
    Json out{{"format", 1},
             {"status", nameOf(tuning.status)},
             {"goal", tuning.goal.text()},
             {"answer", answerOf(tuning)},
             {"remarks", remarksOn(tuning)},
             {"changes", Json::object()},
             {"comparison", nullptr},
             {"effects", jsonOf(tuning.changes)},
             {"application_changes", jsonOf(tuning.applicationChanges)},
             {"unmet", tuning.faultsAfter},
             {"snippets", Json::object()},
             {"tried", Json::array()},
             {"trial_s", toSeconds(tuning.trialLength)},
             {"elapsed_s", toSeconds(tuning.elapsed)}};
    for (const WeighedTweak& effect : tuning.changes) {
        addSettings(effect.change, out["changes"]);
    }
    if (tuning.comparison) {
        const auto valueIn = [&](std::size_t cell) {
            const auto value = tuning.confirmation->valueOf(tuning.goal, tuning.confirmation->cells[cell]);
            return value ? Json(*value) : Json();
        };
        out["comparison"] = withEstimate({{"baseline", 0},
                                          {"cell", 1},
                                          {"metric", tuning.goal.text()},
                                          {"current", valueIn(0)},
                                          {"tuned", valueIn(1)}},
                                         *tuning.comparison);
    }
    for (const Snippet& snippet :
         tuning.changes.empty() ? std::vector<Snippet>() : snippetsOf(prescriptionOf(tuning))) {
        out["snippets"][snippet.id] = snippet.text;
    }
    for (const Tried& row : tuning.tried) {
        out["tried"].push_back({{"title", row.title},
                                {"trials", row.trials},
                                {"value", row.value ? Json(*row.value) : Json()},
                                {"fault", row.fault}});
    }
    return out.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace pragmascope
