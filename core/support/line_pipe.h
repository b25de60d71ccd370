#pragma once

#include "core/support/time.h"

#include <optional>
#include <string>

namespace pragmascope {

/// Lines of text to and from another process. One thread uses it.
class LinePipe {
public:
    /// Does not own the descriptors.
    LinePipe(int input, int output) : input_(input), output_(output) {}

    /// `line` ends with its newline. If the other end is gone, the line is dropped and the pipe counts as closed.
    void send(std::string_view line);
    /// The next line, without its newline. Nothing if `deadline` comes first or the pipe has closed. It looks once even
    /// if the deadline has passed.
    std::optional<std::string> receive(TimePoint deadline = TimePoint::max());
    bool closed() const { return closed_; }

private:
    /// False if nothing came.
    bool readMore(Duration timeout);

    int input_;
    int output_;
    std::string unread_;
    bool closed_ = false;
};

} // namespace pragmascope
