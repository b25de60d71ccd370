#pragma once

#include "core/support/time.h"

#include <optional>
#include <string>

namespace pragmascope {

/// Carries lines of text to and from another process. Only one thread may use a pipe.
class LinePipe {
public:
    /// The caller keeps ownership of the descriptors.
    LinePipe(int input, int output) : input_(input), output_(output) {}

    /// `line` ends with its newline. If the other end is gone, the line is dropped and the pipe counts as closed.
    void send(std::string_view line);
    /// Returns the next line without its newline, or nothing if `deadline` comes first or the pipe has closed. The
    /// input is polled once even if the deadline has passed.
    std::optional<std::string> receive(TimePoint deadline = TimePoint::max());
    bool closed() const { return closed_; }

private:
    /// Returns false if no bytes came.
    bool readMore(Duration timeout);

    int input_;
    int output_;
    std::string unread_;
    bool closed_ = false;
};

} // namespace pragmascope
