#include "core/driver/live_run.h"

#include "core/settings/value_text.h"
#include "core/support/errors.h"
#include "core/support/lists.h"

#include <algorithm>
#include <ranges>

namespace pragmascope {

LiveRun::LiveRun(const Experiment& experiment, const Cell& first, RunnerOptions options, QObject* parent)
    : Run({.experiment = experiment, .mode = Mode::Live}, std::move(options), parent), asked_(first.settings),
      original_(experiment) {
    for (const Axis& axis : experiment.axes) {
        varied_.push_back(axis.key);
    }
    beginCell(asked_);
}

void LiveRun::start() {
    launch(Task::Prepare, openEndedTrial(asked_));
}

void LiveRun::change(const Key& key, const Value& value) {
    if (key.setting->effect != Effect::Live) {
        throw InputError(titleOf(key) + " cannot change during live play. Stop, change it and play again");
    }
    if (asked_[key] == value) {
        return;
    }
    Experiment pinned = result().experiment.pinnedTo(asked_);
    pinned.settings.set(key, value);
    pinned.validate();
    asked_ = pinned.settings;
    std::erase(changed_, key);
    changed_.push_back(key);
    if (std::ranges::count(varied_, key) == 0) {
        varied_.push_back(key);
        for (CellResult& earlier : mutableResult().cells) {
            earlier.cell.varied.set(key, earlier.cell.settings[key]);
            earlier.cell.label = labelOf(earlier.cell.varied);
        }
    }
    if (measuring_ && runner()) {
        unconfirmed_.push_back(asked_);
        runner()->send(Change{openEndedTrial(asked_).workload});
    }
}

void LiveRun::setPaused(bool paused) {
    paused_ = paused;
    if (measuring_ && runner()) {
        runner()->send(paused ? Control::Pause : Control::Resume);
    }
}

void LiveRun::onEvent(const Event& event) {
    if (std::holds_alternative<Configured>(event)) {
        beginCell(unconfirmed_.front());
        unconfirmed_.pop_front();
        currentTrial().take(event);
        saveThen([] {});
        emit cellsChanged();
    } else if (event == Event(Progress{Phase::Paused})) {
        emit cellsChanged();
    } else {
        currentTrial().take(event);
        thinOldSamples();
    }
}

void LiveRun::onEnded(Task task, const RunnerProcess::Outcome& outcome) {
    if (const auto* failure = std::get_if<Failed>(&outcome)) {
        closeTrial(currentTrial(), outcome, result().experiment, result().cells.back().spec.engine);
        giveUp(*failure);
    } else if (task == Task::Measure) {
        closeTrial(currentTrial(), outcome, result().experiment, result().cells.back().spec.engine);
        // Stop is how live play is meant to end.
        if (currentTrial().status == Status::Cancelled && currentTrial().measured > 0s) {
            currentTrial().status = Status::Completed;
        }
        conclude(result().cells.front().counted().empty() ? Status::Cancelled : Status::Completed);
    } else if (stopping()) {
        conclude(Status::Cancelled);
    } else {
        measuring_ = true;
        unconfirmed_.push_back(asked_);
        launch(Task::Measure, openEndedTrial(asked_));
        if (paused_) {
            setPaused(true);
        }
    }
}

void LiveRun::beginCell(const Settings& settings) {
    std::vector<CellResult>& cells = mutableResult().cells;
    // Settings that were replaced before any sample leave no cell: several changes during a pause make one marker.
    if (!cells.empty() && currentTrial().measured == 0s) {
        cells.pop_back();
    }
    Cell cell{.settings = settings};
    for (const Key& key : varied_) {
        cell.varied.set(key, settings[key]);
    }
    cell.label = labelOf(cell.varied);
    cell.series = seriesOf(settings);
    if (!cells.empty()) {
        cells.back().status = currentTrial().status = Status::Completed;
    }
    cells.push_back({std::move(cell), openEndedTrial(settings), Status::Running});
    cells.back().trials.emplace_back(0, result().experiment.groups.size(), std::nullopt);
    setCurrentCell(cells.size() - 1);
    recordChangesInTheExperiment();
}

// A stretch has the colour that its compared value would have in a run. The journal mode changes the picture so much
// that it gets a new colour even where something else is compared.
int LiveRun::seriesOf(const Settings& settings) const {
    const Axis* compared = original_.comparedAxis();
    std::vector keys{Key::of(Section::Pragmas, "journal_mode")};
    if (compared) {
        keys.push_back(compared->key);
    }
    int next = compared ? static_cast<int>(compared->values.size()) : 0;
    for (const CellResult& earlier : result().cells) {
        if (std::ranges::all_of(keys, [&](const Key& key) { return earlier.cell.settings[key] == settings[key]; })) {
            return earlier.cell.series;
        }
        next = std::max(next, earlier.cell.series + 1);
    }
    if (compared) {
        const auto own =
            static_cast<int>(std::ranges::find(compared->values, settings[compared->key]) - compared->values.begin());
        const auto hasIt = [&](const CellResult& earlier) { return earlier.cell.series == own; };
        return own < std::ssize(compared->values) && std::ranges::none_of(result().cells, hasIt) ? own : next;
    }
    return next;
}

void LiveRun::recordChangesInTheExperiment() {
    const std::vector<CellResult>& cells = result().cells;
    Experiment played = original_;
    for (const Key& key : varied_) {
        played.assign(key, {cells.back().cell.settings[key]});
    }
    // The latest changes are varied first. One that would pass a limit keeps only its last value.
    for (const Key& key : changed_ | std::views::reverse) {
        Values values;
        for (const CellResult& cell : cells) {
            addIfNew(values, cell.cell.settings[key]);
        }
        try {
            Experiment wider = played;
            wider.assign(key, values);
            if (values.size() > 1 && !played.comparedAxis()) {
                wider.compareAgainst(key, std::nullopt);
            }
            wider.validate();
            played = std::move(wider);
        } catch (const InputError&) {
            continue;
        }
    }
    played.retitleAfter(original_);
    mutableResult().experiment = std::move(played);
}

void LiveRun::thinOldSamples() {
    Duration later{}; // This is the time measured in the cells after the current one.
    std::vector<CellResult>& cells = mutableResult().cells;
    for (CellResult& cell : cells | std::views::reverse) {
        TrialRecord& trial = cell.trials.back();
        trial.thinBefore(later + trial.measured - samplesKeptWhole);
        while (!trial.points.empty() && later + trial.measured - trial.points.front().end > samplesKept) {
            trial.points.pop_front();
        }
        later += trial.measured;
    }
}

RunProgress LiveRun::progress() const {
    if (stopping()) {
        return {"Stopping"};
    }
    switch (phase().phase) {
    case Phase::WarmingUp:
        return {"Warming up"};
    case Phase::Measuring:
        return {"Playing live"};
    case Phase::StartingServer:
        return {"Starting up"};
    case Phase::Loading:
        return {"Loading the rows", phase().fraction};
    case Phase::Paused:
        return {"Paused"};
    case Phase::Reconfiguring:
        return {"Applying the change"};
    default:
        return datasetProgressOf(phase()).value_or(RunProgress{"Getting ready"});
    }
}

} // namespace pragmascope
