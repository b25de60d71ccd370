#include "core/summaries/captions.h"

#include "core/settings/value_text.h"
#include "core/sql/built_in_operations.h"
#include "core/summaries/watch_summaries.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace pragmascope {
namespace {

std::string captionOf(const std::vector<std::string>& parts) {
    return joined(parts, " · ");
}

bool belongsInCaption(const Result& result, const Key& key) {
    return result.mode == Mode::Live || std::ranges::all_of(result.cells, [&](const CellResult& each) {
               return each.cell.settings[key] == result.cells.front().cell.settings[key];
           });
}

// Describes a group's threads, operations and rate, and any other setting that is not at its default.
std::string describeGroup(const Result& result, const Settings& settings, const std::string& group) {
    std::string text;
    for (const Key& key : keysOfGroup(group)) {
        const Setting& setting = *key.setting;
        const Value& value = settings[key];
        const bool basic = setting.name == "threads" || setting.kind == Kind::Mix || setting.kind == Kind::Rate;
        const Value& usual = setting.section == Section::Pragmas ? settings[Key{&setting}] : setting.fallback;
        if ((basic || value != usual) && belongsInCaption(result, key)) {
            text += text.empty() ? "" : ", ";
            text += value == Value(0.0) ? "off" : labelText(Key{&setting, groupDefaults}, value);
        }
    }
    return text.empty() ? "" : group + ": " + text;
}

std::string describeDatasets(const Result& result) {
    std::vector<std::string> datasets;
    for (const CellResult& cell : result.cells) {
        addIfNew(datasets, describeDataset(cell.spec.dataset));
    }
    return listOf(datasets, "and");
}

std::string describeSoftware(const Result& result) {
    std::vector<std::string> parts;
    for (const Software& each : softwareOf(result)) {
        addIfNew(parts, each.name + " " + each.version);
    }
    parts.push_back(result.environment.host.empty() ? "" : "on " + result.environment.host);
    return captionOf(parts);
}

std::string describeRounds(const Result& result) {
    if (result.mode == Mode::Live) {
        return "live play";
    }
    std::set<std::int64_t> completed; // The numbers of rounds that the cells completed.
    for (const CellResult& cell : result.cells) {
        completed.insert(std::ssize(cell.counted()));
    }
    completed.erase(0);
    const std::string planned = formatCount(result.experiment.rounds(), "round");
    if (completed.empty() || *completed.begin() == result.experiment.rounds()) {
        return completed.empty() || result.experiment.rounds() == 1 ? planned : "median rates of " + planned;
    }
    // Settled comparisons stop early on purpose.
    if (result.status == Status::Completed && completed.size() > 1) {
        return fmt::format("median rates of {} to {}", *completed.begin(), formatCount(*completed.rbegin(), "round"));
    }
    return formatCount(*completed.begin()) + (completed.size() > 1 ? " to " + formatCount(*completed.rbegin()) : "") +
           " of " + planned;
}

std::string describeAutomaticWarmups(const Result& result) {
    Duration longest{};
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord& trial : cell.trials) {
            longest = std::max(longest, trial.automaticWarmup.value_or(WarmedUp()).length);
        }
    }
    return longest == 0s ? "" : "warm-up of up to " + formatDuration(longest);
}

std::string describeDisk(const Environment& machine) {
    return machine.filesystem + (machine.syncTime ? ", syncs in " + formatDuration(*machine.syncTime) : "");
}

std::string describeWatching(const Result& result) {
    int retakes = 0;
    bool unseen = false;
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord& trial : cell.trials) {
            retakes += trial.retakes;
            unseen = unseen || (trial.interference.length >= 1s && trial.interference.coreTime == 0s);
        }
    }
    return captionOf({retakes == 0 ? "" : formatCount(retakes, "disturbed trial") + " measured again",
                      unseen ? "this system does not report other programs' load" : ""});
}

} // namespace

std::optional<Duration> shortenedLengthIn(const Result& result) {
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord& trial : cell.trials) {
            if (trial.shortenedTo) {
                return trial.shortenedTo;
            }
        }
    }
    return std::nullopt;
}

std::string whereToSeeEveryCase(const Result& result) {
    constexpr std::size_t mostRowsOfAHeatMap = 32;
    std::size_t across = result.cells.size();
    for (const Axis& axis : result.experiment.axes) {
        across = axis.values.size() > 1 ? axis.values.size() : across;
    }
    const bool fitsAHeatMap = result.mode == Mode::Cells && across < result.cells.size() &&
                              result.cells.size() / across <= mostRowsOfAHeatMap;
    return fitsAHeatMap ? "The heat map shows every case." : "The table and the CSV file have every case.";
}

std::string headlineOf(const Result& result) {
    if (result.watch()) {
        return describePresentOf(result);
    }
    const Experiment& experiment = result.experiment;
    if (result.mode == Mode::Live) {
        const bool disturbed = std::ranges::any_of(result.cells, [](const CellResult& cell) {
            return !cell.trials.empty() && !cell.trials.back().disturbedSpans.empty();
        });
        return result.title() + ", played live" + (disturbed ? ", but disturbed where the charts are hatched" : "");
    }
    return experiment.question.empty() || !experiment.isTitledForItsComparison() ? result.title() : experiment.question;
}

std::string_view activityOf(const Result& result, std::size_t group, std::string_view operation) {
    std::set<Activity> activities;
    std::set<OperationForm> forms;
    for (const CellResult& cell : result.cells) {
        for (const Share& share : cell.spec.workload.groups.at(group).mix) {
            if (operation.empty() || share.operation == operation) {
                activities.insert(share.activity);
                forms.insert(share.form);
            }
        }
    }
    if (forms.contains(OperationForm::Steps)) {
        return "request";
    }
    if (forms == std::set{OperationForm::Script}) {
        return "script";
    }
    static constexpr EnumNames<Activity> nouns{
        {Activity::Read, "read"}, {Activity::Write, "write"}, {Activity::Checkpoint, "checkpoint"}};
    return activities.size() == 1 ? nouns[*activities.begin()] : "operation";
}

bool runsOnce(const Result& result, std::size_t group) {
    const auto specOf = [&](const CellResult& cell) -> const GroupSpec& { return cell.spec.workload.groups.at(group); };
    return std::ranges::any_of(result.cells, &GroupSpec::runsOnce, specOf) &&
           std::ranges::all_of(
               result.cells, [](const GroupSpec& spec) { return spec.runsOnce() || spec.idle(); }, specOf);
}

bool isLength(const Result& result, const Metric& metric) {
    return metric.field == &fieldNamed("p50_ms") && runsOnce(result, result.groupIndex(metric.group));
}

Metric leadingMetricOf(const Result& result, std::size_t group) {
    return {result.experiment.groups.at(group), &fieldNamed(runsOnce(result, group) ? "p50_ms" : "ops_per_s")};
}

std::string quantityOf(const Result& result, const Metric& metric) {
    if (metric.lost) {
        return metric.lost == Lost::Rows ? "lost rows" : "lost time";
    }
    if (!metric.field) {
        return metric.wal == WalSize::Peak ? "peak WAL" : "final WAL";
    }
    if (isLength(result, metric)) {
        return "length";
    }
    const std::string_view activity = activityOf(result, result.groupIndex(metric.group), metric.operation);
    const std::string_view title = metric.field->title;
    const bool addsNothing = activity == "operation" && title.starts_with("{} ");
    return addsNothing ? std::string(title.substr(3)) : fmt::format(fmt::runtime(title), activity);
}

bool needsItsGroup(const Result& result, const Metric& metric) {
    const auto& groups = result.experiment.groups;
    if (!metric.field || groups.size() == 1) {
        return false;
    }
    const auto activityOfGroup = [&](const std::string& group) { return activityOf(result, result.groupIndex(group)); };
    return metric.field->title.find("{}") == std::string_view::npos || isLength(result, metric) ||
           std::ranges::count(groups, activityOfGroup(metric.group), activityOfGroup) > 1 ||
           std::ranges::count(groups, "operation", activityOfGroup) > 0;
}

std::string titleOf(const Result& result, const Metric& metric) {
    std::string whose = needsItsGroup(result, metric) ? metric.group : "";
    whose += (whose.empty() || metric.operation.empty() ? "" : ", ") + metric.operation;
    return whose.empty() ? capitalised(quantityOf(result, metric)) : whose + ": " + quantityOf(result, metric);
}

std::vector<Software> softwareOf(const Result& result) {
    std::vector<Software> all;
    for (const CellResult& cell : result.cells) {
        std::vector<Software> its;
        if (const EngineReport* report = cell.engineReport()) {
            its = report->software;
        } else if (cell.spec.onSqlite() && cell.spec.library == systemLibrary && !cell.watch) {
            its = {{"SQLite", result.environment.sqliteVersion, result.environment.sqliteSourceId}};
        }
        std::ranges::copy_if(its, std::back_inserter(all),
                             [&](const Software& each) { return std::ranges::count(all, each) == 0; });
    }
    return all;
}

std::string whyUnobserved(const CellResult& cell) {
    if (cell.watch) {
        return "A watch sees only the locks and the WAL.";
    }
    if (!cell.spec.onSqlite()) {
        return fmt::format("Only SQLite's file and lock calls can be observed, and this case ran on {}.",
                           nameOf(cell.spec.engine));
    }
    if (cell.spec.replica != Replica::Off) {
        return "Litestream takes its locks in another process, so the causes cannot be observed beside it.";
    }
    if (cell.spec.goesBeyondSqlite()) {
        return "Behind HTTP the server's threads call SQLite, not the clients, so the causes cannot be observed.";
    }
    if (cell.spec.workload.sharesACache()) {
        return "Connections that share a cache share their files too, so the causes cannot be told apart.";
    }
    return cell.spec.probe ? ""
                           : "SQLite's file and lock calls were not observed. Turn the setting Probe (run.probe) on to "
                             "see the causes.";
}

std::string describeModelledDisks(const Result& result) {
    std::vector<std::string> models;
    bool everyCase = true;
    for (const CellResult& cell : result.cells) {
        const DiskModel& model = cell.spec.workload.disk;
        everyCase = everyCase && model.slowsAnything();
        if (model.slowsAnything()) {
            const bool readsMiss = model.read > 0s && cell.spec.osCache != OsCache::Warm;
            addIfNew(models, joined(std::array{model.sync > 0s ? formatDuration(model.sync) + " a sync" : "",
                                               readsMiss ? formatDuration(model.read) + " a read" : ""},
                                    ", "));
        }
    }
    if (models.size() == 1 && everyCase) {
        return "modelled disk" + (models.front().empty() ? "" : ": " + models.front());
    }
    return models.empty() ? "" : "slower disks are modelled";
}

std::string describeConditions(const Result& result) {
    if (result.watch()) {
        return describeConditionsOfWatch(result);
    }
    const Environment& machine = result.environment;
    if (machine.cores == 0) {
        return captionOf({describeModelledDisks(result), describeDatasets(result), describeRounds(result)});
    }
    return captionOf({describeWatching(result), describeModelledDisks(result), describeDatasets(result),
                      describeSoftware(result), describeDisk(machine), formatCount(machine.cores, "core"),
                      result.experiment.rounds() > 1 || result.mode == Mode::Live ? describeRounds(result) : "",
                      describeAutomaticWarmups(result)});
}

std::string describeSettings(const Result& result, std::size_t firstShown) {
    if (result.watch()) {
        return describeConditionsOfWatch(result);
    }
    const CellResult& first = result.cells.at(firstShown);
    std::vector<std::string> parts{describeDatasets(result), describeModelledDisks(result)};
    for (const std::string& group : result.experiment.groups) {
        parts.push_back(describeGroup(result, first.cell.settings, group));
    }
    for (const auto& [key, value] : first.cell.settings) {
        const bool matters = (key.setting->section == Section::Pragmas && key.group.empty()) ||
                             (key.setting->section == Section::Run && key.setting->effect != Effect::Procedure);
        const bool overruled = key.setting->name == "mmap_size" && first.spec.osCache == OsCache::Bypass;
        if (matters && !overruled && value != Value() && belongsInCaption(result, key)) {
            parts.push_back(fmt::format("{}={}", key.setting->name, canonicalText(*key.setting, value)));
        }
    }
    const bool oneLength = first.spec.duration && !first.spec.workload.endsEarly() &&
                           belongsInCaption(result, Key::of(Section::Run, "duration"));
    const std::optional<Duration> shortened = shortenedLengthIn(result);
    parts.push_back(describeRounds(result) + (oneLength ? ", each trial " + formatDuration(*first.spec.duration) : "") +
                    (oneLength && shortened ? " or " + formatDuration(*shortened) : ""));
    return (result.mode == Mode::Live && result.cells.size() > 1 ? "At the left edge: " : "") + captionOf(parts);
}

std::string describeMachine(const Result& result) {
    const Environment& machine = result.environment;
    return captionOf({describeSoftware(result), machine.cpu, formatCount(machine.cores, "core"),
                      machine.memoryBytes > 0 ? formatBytes(machine.memoryBytes) + " memory" : "",
                      describeDisk(machine), machine.kernel, "Pragmascope " + machine.version});
}

} // namespace pragmascope
