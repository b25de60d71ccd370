#include "core/runner/parent_link.h"

#include "core/datasets/job_monitor.h"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace pragmascope {

void ParentLink::send(const Event& event) {
    const std::string line = encode(event);
    for (std::string_view rest = line; !rest.empty();) {
        const ssize_t written = write(output_, rest.data(), rest.size());
        if (written >= 0) {
            rest.remove_prefix(written);
        } else if (errno != EINTR) {
            stopped_ = true;
            return;
        }
    }
}

std::optional<Command> ParentLink::receive(TimePoint deadline) {
    while (!hasCommand() && Clock::now() < deadline) {
        readInput(std::clamp<Duration>(deadline - Clock::now(), 0ms, 1h));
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
    readInput(0ms);
    return stopped_ || !commands_.empty();
}

void ParentLink::reportProgress(const Progress& progress) {
    readInput(0ms);
    if (stopped_) {
        throw Cancelled();
    }
    if (const TimePoint now = Clock::now(); progress.phase != reportedPhase_ || now - reportedAt_ >= 100ms) {
        reportedPhase_ = progress.phase;
        reportedAt_ = now;
        send(progress);
    }
}

void ParentLink::readInput(Duration timeout) {
    pollfd watched{.fd = input_, .events = POLLIN};
    if (stopped_ ||
        poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count())) <= 0) {
        return;
    }
    std::array<char, 4096> buffer{};
    const ssize_t length = read(input_, buffer.data(), buffer.size());
    if (length <= 0) {
        stopped_ = length == 0 || errno != EINTR;
        return;
    }
    partialLine_.append(buffer.data(), length);
    for (auto end = partialLine_.find('\n'); end != std::string::npos; end = partialLine_.find('\n')) {
        commands_.push_back(decodeCommand(std::string_view(partialLine_).substr(0, end)));
        partialLine_.erase(0, end + 1);
        stopped_ = stopped_ || commands_.back() == Command(Control::Stop);
    }
}

} // namespace pragmascope
