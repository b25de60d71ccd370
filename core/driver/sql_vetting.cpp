#include "core/driver/sql_vetting.h"

#include "core/experiment/cell.h"

namespace pragmascope {

SqlVetting::SqlVetting(const Experiment& experiment, RunnerOptions options, QObject* parent)
    : QObject(parent), options_(std::move(options)), remaining_(trialsToVet(experiment)) {
    vetNext();
}

void SqlVetting::abandon() {
    remaining_.clear();
    disconnect(this, &SqlVetting::ended, nullptr, nullptr);
    connect(this, &SqlVetting::ended, this, &QObject::deleteLater);
    runner_->stop();
}

void SqlVetting::vetNext() {
    runner_ = new RunnerProcess(options_, Task::Vet, std::move(remaining_.back()), this);
    remaining_.pop_back();
    connect(runner_, &RunnerProcess::ended, this, [this](const RunnerProcess::Outcome& outcome) {
        if (remaining_.empty() || std::holds_alternative<Failed>(outcome)) {
            emit ended(outcome);
        } else {
            vetNext();
        }
    });
    runner_->start();
}

} // namespace pragmascope
