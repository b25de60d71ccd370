#include "core/tuner/tuning_plan.h"

#include "core/protocol/dataset_sizes.h"
#include "core/settings/value_parsing.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

// An even group's first turn comes within one interval, and the rest is time to see what it does. Four of Poisson's
// intervals hold a turn 98 times in 100.
Duration timeForATurnOf(const GroupSpec& group) {
    if (group.idle() || !group.pace.rate) {
        return {};
    }
    const double intervals = group.transaction.batch - 1 + (group.pace.arrivals == Arrivals::Even ? 1.25 : 4);
    return fromSeconds(std::min(intervals / *group.pace.rate, toSeconds(24h)));
}

bool hasATimetable(const GroupSpec& group) {
    return !group.idle() && (group.pace.start || group.pace.stop || group.pace.count);
}

} // namespace

bool hasTimeToRebuild(std::int64_t datasetBytes, Duration budget) {
    constexpr double bytesASecond = 30e6;
    return static_cast<double>(datasetBytes) / bytesASecond < toSeconds(budget) / 10;
}

Experiment currentSettingsOf(const Experiment& experiment) {
    Settings settings = firstActiveCellOf(experiment).settings;
    settings.eraseIf([](const Key& key) { return key == Key::variant(); });
    Experiment pinned = experiment.pinnedTo(settings);
    pinned.variants.clear();
    pinned.published.clear();
    pinned.compareAlong.reset();
    pinned.compareBaseline.reset();
    std::erase(pinned.chips, Key::variant());
    return pinned;
}

std::string describeNeeds(const TuningRequest& request, std::optional<std::int64_t> datasetBytes) {
    const DatasetSpec dataset = datasetOf(request.experiment, request.experiment.settings);
    std::error_code missing;
    if (dataset.builtIn()) {
        datasetBytes = builtInBytes(dataset.name, dataset.scale);
    } else if (const auto size = std::filesystem::file_size(dataset.file + dataset.script, missing);
               !datasetBytes && !missing) {
        datasetBytes = static_cast<std::int64_t>(size);
    }
    // The disk holds the dataset and a copy of it, and both again with another page size.
    const std::int64_t copies = hasTimeToRebuild(datasetBytes.value_or(0), request.budget) ? 4 : 2;
    return fmt::format("it takes at most {}, in trials of {}{}", formatDuration(request.budget),
                       formatDuration(trialLengthFor(request)),
                       datasetBytes ? ", and about " + formatBytes(copies * *datasetBytes) + " of disk beside the WAL"
                                    : "");
}

Duration trialLengthFor(const TuningRequest& request) {
    constexpr int trialsInABudget = 120;
    const TrialSpec trial = trialOf(request.experiment, request.experiment.settings);
    Duration length = std::min(std::clamp<Duration>(request.budget / trialsInABudget, 250ms, 1h), *trial.duration);
    for (const GroupSpec& group : trial.workload.groups) {
        const Duration ownWaits = std::min((group.transaction.hold + group.pace.gap) * 5 / 4, *trial.duration);
        length = std::max(length, hasATimetable(group) ? *trial.duration : std::max(ownWaits, timeForATurnOf(group)));
    }
    return std::chrono::round<std::chrono::milliseconds>(length);
}

Duration leastBudgetFor(Duration trialLength) {
    constexpr int leastTrials = 14;
    return leastTrials * (trialLength + trialLength / 4 + 50ms);
}

void requireTunable(const TuningRequest& request) {
    const TrialSpec trial = trialOf(request.experiment, request.experiment.settings);
    if (!trial.onSqlite()) {
        throw InputError(fmt::format("the tuner knows only SQLite's settings, and this experiment runs on {}",
                                     nameOf(trial.engine)));
    }
    const Duration length = trialLengthFor(request);
    if (request.budget >= leastBudgetFor(length)) {
        return;
    }
    const std::string message =
        fmt::format("a budget of {} is too short: a search and its confirmation take at least {} here",
                    formatDuration(request.budget),
                    formatDuration(std::chrono::ceil<std::chrono::seconds>(leastBudgetFor(length))));
    for (const GroupSpec& group : trial.workload.groups) {
        if (!hasATimetable(group) && timeForATurnOf(group) + 1ms > length) {
            throw InputError(fmt::format("{}, because a trial must last {} for the group {} to get its turn. Give a "
                                         "larger budget, or raise that group's rate",
                                         message, formatDuration(length), group.name));
        }
    }
    throw InputError(message);
}

} // namespace pragmascope
