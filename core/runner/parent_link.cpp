#include "core/runner/parent_link.h"

#include "core/datasets/job_monitor.h"

namespace pragmascope {

void ParentLink::send(const Event& event) {
    pipe_.send(encode(event));
}

std::optional<Command> ParentLink::receive(TimePoint deadline) {
    while (!hasCommand() && Clock::now() < deadline) {
        readInput(deadline);
    }
    if (stopped_) {
        return Control::Stop;
    }
    if (commands_.empty()) {
        return std::nullopt;
    }
    Command next = std::move(commands_.front());
    commands_.pop_front();
    return next;
}

bool ParentLink::hasCommand() {
    readInput();
    return stopped_ || !commands_.empty();
}

void ParentLink::reportProgress(const Progress& progress) {
    readInput();
    if (stopped_) {
        throw Cancelled();
    }
    if (const TimePoint now = Clock::now(); progress.phase != reportedPhase_ || now - reportedAt_ >= 100ms) {
        reportedPhase_ = progress.phase;
        reportedAt_ = now;
        send(progress);
    }
}

void ParentLink::readInput(TimePoint deadline) {
    for (auto line = pipe_.receive(deadline); line && !stopped_; line = pipe_.receive({})) {
        commands_.push_back(decodeCommand(*line));
        stopped_ = commands_.back() == Command(Control::Stop);
    }
    stopped_ = stopped_ || pipe_.closed();
}

} // namespace pragmascope
