#include "core/runner/worker_group.h"

#include <algorithm>
#include <utility>

namespace pragmascope {

std::vector<PragmaList> WorkerGroup::configure(const GroupSpec& spec, const PragmaList& pragmas) {
    spec_ = spec;
    members_.resize(spec.threads);
    std::vector<PragmaList> answers;
    for (auto& member : members_) {
        if (!member) {
            member = std::make_unique<Member>(database_, spec.operation, Random(seeds_.next()));
        }
        PragmaList answer = member->executor.configure(pragmas);
        if (std::ranges::find(answers, answer) == answers.end()) {
            answers.push_back(std::move(answer));
        }
    }
    return answers;
}

void WorkerGroup::skipCheckpointOnClose() {
    for (const auto& member : members_) {
        if (member) { // Missing where opening a connection failed.
            member->executor.connection().skipCheckpointOnClose();
        }
    }
}

int WorkerGroup::start(Stint& stint) {
    if (spec_.idle()) {
        return 0;
    }
    schedule_ = std::make_unique<Schedule>(spec_.rate);
    for (const auto& member : members_) {
        threads_.emplace_back([&stint, &schedule = *schedule_, &worker = member->worker, &executor = member->executor] {
            worker.work(stint, schedule, executor);
        });
    }
    return spec_.threads;
}

void WorkerGroup::wake() {
    for (const auto& member : members_) {
        member->worker.wake();
    }
}

void WorkerGroup::join(Duration measured) {
    threads_.clear();
    for (const auto& member : members_) {
        acknowledgedRows_ += member->executor.takeAcknowledgedRows();
    }
    if (const auto schedule = std::move(schedule_)) {
        undrainedBacklog_ += schedule->backlog(measured);
    }
}

GroupSample WorkerGroup::drain(TimePoint now) {
    GroupSample sample;
    sample.tally.backlog = std::exchange(undrainedBacklog_, 0);
    for (const auto& member : members_) {
        Recorder& recorder = member->worker.recorder();
        sample.tally += recorder.drain();
        sample.oldestInFlight = std::max(sample.oldestInFlight, recorder.ageInFlight(now));
    }
    return sample;
}

sqlite::ResultCode WorkerGroup::breakdown() const {
    for (const auto& member : members_) {
        if (const auto code = member->worker.breakdown(); code != sqlite::ResultCode::Ok) {
            return code;
        }
    }
    return sqlite::ResultCode::Ok;
}

} // namespace pragmascope
