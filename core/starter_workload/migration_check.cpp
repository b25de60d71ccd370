#include "core/starter_workload/migration_check.h"

#include "core/editing/editing.h"
#include "core/sql/own_sql.h"

#include <algorithm>

namespace pragmascope {

Experiment experimentThatMigrates(Experiment workload, const std::string& script, std::int64_t datasetBytes) {
    Experiment experiment = std::move(workload);
    experiment.title = "Is this migration safe?";
    experiment.question = "What does the migration do to reads and writes?";
    experiment.about =
        "The migration runs once, on a copy, a second after measuring begins. Its connection has foreign "
        "keys off, as Django and Rails have while they rebuild a table, and waits at least 5 s for a lock. The other "
        "groups go on with their old SQL, as an application does until it is restarted.";
    experiment.compareMetric.reset();

    // Threads that run flat out would take the migration's core. A rate instead could outrun slow queries.
    for (const std::string& group : experiment.groups) {
        if (experiment.settings[Key::of(Section::Group, "rate", group)] == Value(std::string(flatOut))) {
            const Key gap = Key::of(Section::Group, "gap", group);
            experiment.settings.set(gap, std::max<Duration>(std::get<Duration>(experiment.settings[gap]), 10ms));
        }
    }

    OperationSpec operation = makeScript(unusedName("migrate", operationNamesOf(experiment)), {script, {.line = 1}});
    operation.sql.front().place = {};
    const std::string group = unusedName("migration", experiment.groups);
    addGroup(experiment, group, operation.name);
    setOperation(experiment, std::move(operation));
    const auto set = [&](std::string_view name, const Value& value) {
        experiment.settings.set(Key::of(Section::Group, name, group), value);
    };
    // These say how the application is loaded, and not how its migration runs.
    for (const char* name : {"rate", "threads", "pool", "work", "pause", "hold", "batch", "stop", "connection"}) {
        if (const Key key = Key::of(Section::Group, name, group); experiment.settings[key] != key.setting->fallback) {
            set(name, key.setting->fallback);
        }
    }
    set("count", std::int64_t{1});
    set("start", Duration(1s));
    set("end_after", Duration(1500ms));
    experiment.settings.set(Key::of(Section::Pragmas, "foreign_keys", group), false);
    // A migration that met a lock and gave up at once would show nothing of what it stalls.
    constexpr std::int64_t leastTimeoutMs = 5000;
    const Key timeout = Key::of(Section::Pragmas, "busy_timeout", group);
    const Value timeoutOfTheApplication = experiment.settings[timeout];
    if (const auto* stated = std::get_if<std::int64_t>(&timeoutOfTheApplication); !stated || *stated < leastTimeoutMs) {
        experiment.settings.set(timeout, leastTimeoutMs);
    }

    constexpr std::int64_t slowestBytesASecond = 2'000'000;
    experiment.settings.set(
        Key::of(Section::Run, "duration"),
        std::clamp<Duration>(std::chrono::minutes(datasetBytes / slowestBytesASecond / 60), 2min, 24h));
    experiment.chips = {Key::of(Section::Pragmas, "journal_mode"), Key::of(Section::Pragmas, "busy_timeout"),
                        Key::of(Section::Run, "disk")};
    experiment.validate();
    return experiment;
}

} // namespace pragmascope
