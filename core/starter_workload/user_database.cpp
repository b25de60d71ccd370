#include "core/starter_workload/user_database.h"

#include "core/editing/editing.h"

#include <utility>

namespace pragmascope {

UserDatabase::UserDatabase(const std::filesystem::path& file, RunnerOptions options, QObject* parent)
    : QObject(parent), options_(std::move(options)),
      source_{datasetKeyFor(file), std::filesystem::absolute(file).lexically_normal().string()} {
    (source_.key.setting->name == "file" ? dataset_.file : dataset_.script) = std::get<std::string>(source_.value);
}

RunnerOptions UserDatabase::options() const {
    RunnerOptions options = options_;
    if (!dataset_.snapshot.empty()) {
        options.snapshots[dataset_.file] = dataset_.snapshot;
    }
    return options;
}

bool UserDatabase::busy() const {
    return !runners_.empty();
}

void UserDatabase::describe(std::function<void()> then) {
    const auto onEvent = [this](const Event& event) {
        if (const auto* schema = std::get_if<Schema>(&event); schema && ready_) {
            outdated_ = !isDump() && schema->currentSnapshot != dataset_.snapshot;
        } else if (schema) {
            schema_ = *schema;
        }
    };
    launch(Task::Describe, {{.script = dataset_.script, .file = dataset_.file}}, onEvent, std::move(then));
}

void UserDatabase::survey(std::function<void()> onReady, Blocking blocking) {
    auto onEvent = [this, next = std::move(onReady)](const Event& event) mutable {
        if (const auto* dataset = std::get_if<DatasetReady>(&event)) {
            dataset_.snapshot = dataset->snapshot;
        } else if (const auto* schema = std::get_if<Schema>(&event)) {
            schema_ = *schema;
            ready_ = true;
            if (next) {
                outdated_ = false;
                std::exchange(next, {})();
            }
            emit changed();
        }
    };
    launch(Task::Survey, {{.script = dataset_.script, .file = dataset_.file}}, onEvent, {}, blocking);
}

void UserDatabase::attempt(Task task, std::vector<OperationSpec> operations, std::string setup,
                           std::function<void(std::vector<Attempt>)> then) {
    const auto attempts = std::make_shared<std::vector<Attempt>>();
    const auto onEvent = [attempts](const Event& event) {
        if (const auto* attempt = std::get_if<Attempt>(&event)) {
            attempts->push_back(*attempt);
        }
    };
    launch(task, {.dataset = dataset_, .operations = std::move(operations), .setup = std::move(setup)}, onEvent,
           [attempts, use = std::move(then)] { use(std::move(*attempts)); });
}

void UserDatabase::stop() {
    std::ranges::for_each(runners_, &RunnerProcess::stop);
}

void UserDatabase::abandon() {
    for (RunnerProcess* runner : runners_) {
        runner->disconnect(this);
        connect(runner, &RunnerProcess::ended, this, [this, runner] {
            if (std::erase(runners_, runner); runners_.empty()) {
                deleteLater();
            }
        });
    }
    stop();
    if (runners_.empty()) {
        deleteLater();
    }
}

void UserDatabase::launch(Task task, TrialSpec trial, std::function<void(const Event&)> onEvent,
                          std::function<void()> then, Blocking blocking) {
    RunnerOptions options = options_;
    options.blocking = blocking;
    auto* runner = runners_.emplace_back(new RunnerProcess(options, task, std::move(trial), this));
    connect(runner, &RunnerProcess::received, this, [this, take = std::move(onEvent)](const Event& event) {
        const auto* progress = std::get_if<Progress>(&event);
        if (const std::optional<RunProgress> shown = progress ? datasetProgressOf(*progress) : std::nullopt) {
            emit progressed(*shown);
        }
        if (const auto* machine = std::get_if<Environment>(&event)) {
            sqliteVersion_ = machine->sqliteVersion;
        }
        take(event);
    });
    connect(runner, &RunnerProcess::ended, this,
            [this, runner, next = std::move(then)](const RunnerProcess::Outcome& outcome) {
                std::erase(runners_, runner);
                runner->deleteLater();
                if (const auto* failure = std::get_if<Failed>(&outcome)) {
                    emit failed(*failure);
                } else if (std::get<Done>(outcome).ending == Ending::Completed && next) {
                    next();
                }
                emit changed();
            });
    runner->start();
    emit changed();
}

} // namespace pragmascope
