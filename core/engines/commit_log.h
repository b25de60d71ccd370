#pragma once

#include "core/support/time.h"

#include <deque>
#include <mutex>
#include <string>

namespace pragmascope::engines {

/// When rows were acknowledged, to the millisecond, as far back as a million such marks reach.
class CommitLog {
public:
    /// Any thread.
    void add(TimePoint when, std::int64_t rows);
    /// When the oldest of the last `rows` rows was acknowledged. There is at least one.
    TimePoint timeOfLast(std::int64_t rows) const;

    /// For another process of this machine, once nothing more is added. One line, without its newline.
    std::string encode() const;
    void decode(const std::string& line);

private:
    struct Mark {
        TimePoint began;
        std::int64_t rows;
    };

    std::mutex adding_;
    std::deque<Mark> marks_;
};

} // namespace pragmascope::engines
