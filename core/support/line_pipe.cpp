#include "core/support/line_pipe.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace pragmascope {

void LinePipe::send(std::string_view line) {
    while (!line.empty()) {
        if (const ssize_t written = write(output_, line.data(), line.size()); written >= 0) {
            line.remove_prefix(written);
        } else if (errno != EINTR) {
            closed_ = true;
            return;
        }
    }
}

std::optional<std::string> LinePipe::receive(TimePoint deadline) {
    std::size_t end = unread_.find('\n');
    while (end == std::string::npos) {
        const std::size_t searched = unread_.size();
        const TimePoint now = Clock::now();
        const Duration timeout = std::min<Duration>(std::max(deadline, now) - now, 1h);
        if (closed_ || (!readMore(timeout) && Clock::now() >= deadline)) {
            return std::nullopt;
        }
        end = unread_.find('\n', searched);
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    return line;
}

bool LinePipe::readMore(Duration timeout) {
    pollfd watched{.fd = input_, .events = POLLIN};
    if (poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count())) <= 0) {
        return false;
    }
    std::array<char, 4096> buffer{};
    const ssize_t length = read(input_, buffer.data(), buffer.size());
    if (length <= 0) {
        closed_ = length == 0 || errno != EINTR;
        return false;
    }
    unread_.append(buffer.data(), length);
    return true;
}

} // namespace pragmascope
