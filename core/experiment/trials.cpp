// The parts of cell.h that turn settings into what the runner is sent.

#include "core/experiment/cell.h"
#include "core/experiment/requests.h"
#include "core/settings/choice_names.h"
#include "core/settings/disks.h"
#include "core/settings/mix.h"
#include "core/sql/built_in_operations.h"
#include "core/support/lists.h"
#include "core/support/overloaded.h"
#include "core/support/random.h"

#include <algorithm>

namespace pragmascope {
namespace {

/// The settings of one section or group, by name and type.
class SectionLookup {
public:
    SectionLookup(const Settings& settings, Section section, std::string group = {})
        : settings_(settings), section_(section), group_(std::move(group)) {}

    template <class T>
    std::optional<T> optional(std::string_view name) const {
        const T* held = std::get_if<T>(&settings_[key(name)]);
        return held ? std::optional(*held) : std::nullopt;
    }

    template <class T>
    const T& get(std::string_view name) const {
        return std::get<T>(settings_[key(name)]);
    }

    int integer(std::string_view name) const { return static_cast<int>(get<std::int64_t>(name)); }

    std::optional<int> optionalInteger(std::string_view name) const {
        return optional<std::int64_t>(name) ? std::optional(integer(name)) : std::nullopt;
    }
    template <class Enum>
    Enum choice(std::string_view name, const EnumNames<Enum>& names) const {
        return names.find(get<std::string>(name)).value();
    }

    Key key(std::string_view name) const { return Key::of(section_, name, group_); }

private:
    const Settings& settings_;
    Section section_;
    std::string group_;
};

std::optional<PragmaValue> forSqlite(const Value& value) {
    using Result = std::optional<PragmaValue>;
    return std::visit(Overloaded{[](bool on) -> Result { return std::int64_t{on ? 1 : 0}; },
                                 [](std::int64_t number) -> Result { return number; },
                                 [](const std::string& word) -> Result { return word; },
                                 [](const auto&) -> Result { return std::nullopt; }},
                      value);
}

PragmaList pragmasOf(const Settings& settings, const std::string& group) {
    const bool bypass = SectionLookup(settings, Section::Run).choice("os_cache", osCacheNames) == OsCache::Bypass;
    PragmaList pragmas;
    for (const Setting& setting : allSettings()) {
        if (setting.section == Section::Pragmas) {
            // A memory map is a view of the OS cache.
            const bool forcedOff = bypass && setting.name == "mmap_size";
            pragmas.push_back({std::string(setting.name),
                               forSqlite(forcedOff ? Value(std::int64_t{0}) : settings[Key{&setting, group}])});
            // Only the runner can resolve this, since a dataset's file may be in WAL mode without being asked.
            if (setting.name == "synchronous" && !pragmas.back().value) {
                if (auto level = forSqlite(settings[Key::of(Section::Group, walSynchronous, group)])) {
                    pragmas.push_back({std::string(walSynchronous), std::move(level)});
                }
            }
        }
    }
    return pragmas;
}

GroupSpec groupOf(const Settings& settings, const std::string& name, const std::vector<OperationSpec>& operations) {
    const SectionLookup its(settings, Section::Group, name);
    GroupSpec group{.name = name,
                    .threads = its.integer("threads"),
                    .pace = {.rate = its.optional<double>("rate"),
                             .arrivals = its.choice("arrivals", arrivalsNames),
                             .start = its.optional<Duration>("start"),
                             .stop = its.optional<Duration>("stop"),
                             .count = its.optional<std::int64_t>("count"),
                             .gap = its.get<Duration>("gap"),
                             .endAfter = its.optional<Duration>("end_after")},
                    .transaction = {.begin = its.choice("begin", beginNames),
                                    .pause = its.get<Duration>("pause"),
                                    .hold = its.get<Duration>("hold"),
                                    .batch = its.integer("batch")},
                    .busy = {.handler = its.choice("busy_handler", handlerNames),
                             .interval = its.get<Duration>("busy_interval"),
                             .retries = its.integer("retries"),
                             .retryDelay = its.get<Duration>("retry_delay")},
                    .connection = its.choice("connection", connectionModeNames),
                    .pragmas = pragmasOf(settings, name),
                    .transport = its.choice("transport", transportNames),
                    .processes = its.optionalInteger("processes"),
                    .pool = its.optionalInteger("pool"),
                    .work = its.get<Duration>("work"),
                    .sharedCache = its.get<bool>("shared_cache")};
    for (const auto& [operation, weight] : parseMix(its.get<std::string>("do"))) {
        const OperationSpec& spec = *std::ranges::find(operations, operation, &OperationSpec::name);
        group.mix.push_back({operation, weight, spec.activity, spec.form});
    }
    if (group.pace.rate && (group.does(Activity::Read) || group.does(Activity::Write))) {
        *group.pace.rate *= settings.get<double>(Section::Run, "load");
    }
    // A framework that begins its transactions IMMEDIATE does not take the write lock for a plain query.
    if (!group.does(Activity::Write) && !settings.has(its.key("begin"))) {
        group.transaction.begin = BeginMode::Deferred;
    }
    return group;
}

std::vector<OperationSpec> operationsUsed(const Experiment& experiment, const Workload& workload,
                                          std::vector<OperationSpec> operations) {
    std::vector<std::string> used;
    for (const GroupSpec& group : workload.groups) {
        std::ranges::transform(group.mix, std::back_inserter(used), &Share::operation);
    }
    addStepsOf(used, operations);
    std::erase_if(operations, [&](const OperationSpec& each) { return std::ranges::count(used, each.name) == 0; });
    // The user's own SQL may add or delete rows anywhere, so the built-in count of them would mean nothing.
    const bool ownWrites = std::ranges::any_of(operations, [&](const OperationSpec& operation) {
        return operation.activity == Activity::Write && operation.steps.empty() &&
               std::ranges::count(experiment.operations, operation) > 0;
    });
    for (OperationSpec& operation : operations) {
        if (ownWrites) {
            operation.insertsInto.clear();
        }
    }
    return operations;
}

} // namespace

DatasetSpec datasetOf(const Experiment& experiment, const Settings& settings) {
    const SectionLookup its(settings, Section::Dataset);
    const SectionLookup pragmas(settings, Section::Pragmas);
    DatasetSpec dataset{.name = its.optional<std::string>("name").value_or(""),
                        .pageSize = pragmas.optional<std::int64_t>("page_size"),
                        .autoVacuum = pragmas.optional<std::string>("auto_vacuum"),
                        .sql = {its.optional<std::string>("sql").value_or("")},
                        .script = its.optional<std::string>("script").value_or(""),
                        .file = its.optional<std::string>("file").value_or("")};
    if (dataset.builtIn()) {
        dataset.scale = its.get<double>("scale");
        dataset.seed = its.get<std::int64_t>("seed");
    } else if (settings[its.key("sql")] == experiment.settings[its.key("sql")]) {
        dataset.sql.place = experiment.datasetSqlPlace;
    }
    return dataset;
}

std::vector<OperationSpec> operationsOf(const Experiment& experiment, const Settings& settings) {
    std::vector<OperationSpec> operations = experiment.operations;
    for (OperationSpec& builtIn : builtInOperations(datasetOf(experiment, settings))) {
        if (std::ranges::count(experiment.operations, builtIn.name, &OperationSpec::name) == 0) {
            operations.push_back(std::move(builtIn));
        }
    }
    resolveRequests(operations);
    return operations;
}

TrialSpec trialOf(const Experiment& experiment, const Settings& settings, int round) {
    const SectionLookup run(settings, Section::Run);
    std::vector<OperationSpec> operations = operationsOf(experiment, settings);
    const DiskModel& disk = diskWithId(run.get<std::string>("disk")).model;
    Workload workload{.keepOpen = run.get<bool>("keep_open"),
                      .disk = {run.optional<Duration>("sync_time").value_or(disk.sync),
                               run.optional<Duration>("read_time").value_or(disk.read)}};
    for (const std::string& group : experiment.groups) {
        workload.groups.push_back(groupOf(settings, group, operations));
    }
    const auto& groups = workload.groups;
    const bool nobodyWarmsUp =
        !std::ranges::all_of(groups, &GroupSpec::idle) &&
        std::ranges::all_of(groups, [](const GroupSpec& group) { return group.idle() || group.pace.skipsWarmup(); });
    const std::optional<Duration> warmup = nobodyWarmsUp ? 0s : run.optional<Duration>("warmup");
    TrialSpec trial{.dataset = datasetOf(experiment, settings),
                    .operations = operationsUsed(experiment, workload, std::move(operations)),
                    .checks = experiment.checks,
                    .workload = workload,
                    .warmup = warmup.value_or(longestAutomaticWarmup),
                    .warmsUpUntilSteady = !warmup,
                    .duration = run.get<Duration>("duration"),
                    .seed = Random(run.get<std::int64_t>("seed"), round).next(),
                    .memoryStatistics = run.get<bool>("memstatus"),
                    .osCache = run.choice("os_cache", osCacheNames),
                    .diskLimit = run.optional<std::int64_t>("disk_limit"),
                    .memoryLimit = run.optional<std::int64_t>("memory_limit"),
                    .engine = engineWithId(run.get<std::string>("engine")).value(),
                    .replica = run.choice("replica", replicaNames)};
    // What has nothing to act on is left out, so that such cells are known to run the same trial.
    trial.probe = run.get<bool>("probe") && !trial.goesBeyondSqlite() && !workload.sharesACache();
    trial.library = trial.onSqlite() ? run.get<std::string>("library") : systemLibrary;
    trial.setup = SectionLookup(settings, Section::Dataset).optional<std::string>("setup").value_or("");
    trial.crash = trial.replica == Replica::Off ? Crash::None : run.choice("crash", crashNames);
    return trial;
}

TrialSpec liveTrialOf(const Experiment& experiment, const Settings& settings) {
    TrialSpec trial = trialOf(experiment, settings);
    trial.duration.reset();
    trial.crash = Crash::None;
    for (GroupSpec& group : trial.workload.groups) {
        group.pace.stop = group.pace.endAfter = std::nullopt;
        // A migration that ran over and over would only fail.
        if (!group.has(OperationForm::Script)) {
            group.pace.start.reset();
            group.pace.count.reset();
        }
    }
    return trial;
}

std::vector<TrialSpec> trialsToVet(const Experiment& experiment) {
    std::vector<TrialSpec> trials;
    const auto lacks = [](const TrialSpec& trial, const OperationSpec& operation) {
        return std::ranges::count(trial.operations, operation.name, &OperationSpec::name) == 0;
    };
    for (const Cell& cell : cellsOf(experiment)) {
        const TrialSpec trial = trialOf(experiment, cell.settings);
        auto same = std::ranges::find(trials, trial.dataset, &TrialSpec::dataset);
        if (same == trials.end()) {
            same = trials.insert(trials.end(), trial);
        }
        // One bad library among several must cost only its own cells.
        if (same->library != trial.library) {
            same->library = systemLibrary;
        }
        for (const OperationSpec& operation : trial.operations) {
            if (lacks(*same, operation)) {
                same->operations.push_back(operation);
            }
        }
    }
    // The result's machine comes from these, so they must agree.
    if (std::ranges::adjacent_find(trials, std::not_equal_to(), &TrialSpec::library) != trials.end()) {
        std::ranges::for_each(trials, [](TrialSpec& trial) { trial.library = systemLibrary; });
    }
    // With one dataset, it is also clear what an operation that no group does yet is meant for.
    for (const OperationSpec& operation : experiment.operations) {
        if (trials.size() == 1 && operation.steps.empty() && lacks(trials.front(), operation)) {
            trials.front().operations.push_back(operation);
        }
    }
    return trials;
}

} // namespace pragmascope
