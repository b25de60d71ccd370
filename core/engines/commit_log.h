#pragma once

#include "core/support/time.h"

#include <deque>
#include <mutex>
#include <string>

namespace pragmascope::engines {

/// Records when rows were acknowledged, to the millisecond. Only the last million entries are kept.
class CommitLog {
public:
    /// Any thread may call this.
    void add(TimePoint when, std::int64_t rows);
    /// Returns when the oldest of the last `rows` rows was acknowledged. The log must not be empty.
    TimePoint timeOfLast(std::int64_t rows) const;

    /// Returns one line without a newline, for another process on the same host. Nothing may be added meanwhile.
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
