#include "core/engines/commit_log.h"

#include <sstream>

namespace pragmascope::engines {

void CommitLog::add(TimePoint when, std::int64_t rows) {
    constexpr std::size_t mostMarks = 1'000'000;
    const std::scoped_lock lock(adding_);
    if (marks_.empty() || when - marks_.back().began >= 1ms) {
        marks_.push_back({when, 0});
    }
    marks_.back().rows += rows;
    if (marks_.size() > mostMarks) {
        marks_.pop_front();
    }
}

TimePoint CommitLog::timeOfLast(std::int64_t rows) const {
    std::size_t index = marks_.size();
    while (rows > 0 && index > 0) {
        rows -= marks_[--index].rows;
    }
    return marks_.at(index).began;
}

std::string CommitLog::encode() const {
    std::ostringstream line;
    for (const Mark& mark : marks_) {
        line << mark.began.time_since_epoch().count() << ' ' << mark.rows << ' ';
    }
    return line.str();
}

void CommitLog::decode(const std::string& line) {
    std::istringstream numbers(line);
    for (std::int64_t ticks = 0, rows = 0; numbers >> ticks >> rows;) {
        marks_.push_back({TimePoint(Clock::duration(ticks)), rows});
    }
}

} // namespace pragmascope::engines
