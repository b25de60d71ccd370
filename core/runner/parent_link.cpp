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
    const auto givingUpAt = [this] { return longestSilence_ ? heardAt_ + *longestSilence_ : TimePoint::max(); };
    for (auto line = pipe_.receive(std::min(deadline, givingUpAt())); line && !stopped_; line = pipe_.receive({})) {
        heardAt_ = Clock::now();
        if (Command command = decodeCommand(*line); command != Command(Control::Heartbeat)) {
            stopped_ = command == Command(Control::Stop);
            commands_.push_back(std::move(command));
        }
    }
    stopped_ = stopped_ || pipe_.closed() || Clock::now() >= givingUpAt();
}

} // namespace pragmascope
