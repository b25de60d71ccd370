#include "core/driver/runner_launcher.h"

#include <QCoreApplication>

#include <atomic>

namespace pragmascope {

RunnerLauncher::RunnerLauncher(RunnerOptions options) : options_(std::move(options)) {
    static std::atomic<int> runs = 0;
    options_.token = std::to_string(QCoreApplication::applicationPid()) + "." + std::to_string(++runs);
}

RunnerProcess* RunnerLauncher::newRunner(Task task, TrialSpec trial, QObject* parent) {
    const std::string file = trial.dataset.file.empty() ? trial.dataset.script : trial.dataset.file;
    if (const auto pinned = options_.snapshots.find(file); pinned != options_.snapshots.end()) {
        trial.dataset.snapshot = pinned->second;
    }
    auto* runner = new RunnerProcess(options_, task, std::move(trial), parent);
    QObject::connect(runner, &RunnerProcess::received, runner, [this, file](const Event& event) {
        if (std::holds_alternative<Environment>(event)) {
            scratchLeft_ = false; // A runner sweeps before it describes the machine.
        } else if (const auto* ready = std::get_if<DatasetReady>(&event); ready && !file.empty()) {
            options_.snapshots[file] = ready->snapshot;
        }
    });
    QObject::connect(runner, &RunnerProcess::ended, runner, [this, runner](const RunnerProcess::Outcome& outcome) {
        const auto* done = std::get_if<Done>(&outcome);
        scratchLeft_ = scratchLeft_ || runner->leftScratchBehind();
        sparesLeft_ = sparesLeft_ || (done && done->leftSpare);
    });
    return runner;
}

} // namespace pragmascope
