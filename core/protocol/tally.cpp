#include "core/protocol/tally.h"

#include <algorithm>

namespace pragmascope {
namespace {

std::int64_t countWithPrefix(const std::vector<Failures>& failures, std::string_view codePrefix) {
    std::int64_t total = 0;
    for (const Failures& kind : failures) {
        total += kind.code.starts_with(codePrefix) ? kind.count : 0;
    }
    return total;
}

} // namespace

Tally& Tally::operator+=(const Tally& other) {
    successes += other.successes;
    unfinished += other.unfinished;
    backlog += other.backlog;
    latency += other.latency;
    service += other.service;
    busyWaits += other.busyWaits;
    busyWaitTime += other.busyWaitTime;
    coreWait += other.coreWait;
    coreWaitSpan += other.coreWaitSpan;
    oldestUnfinished = std::max(oldestUnfinished, other.oldestUnfinished);
    for (const Failures& theirs : other.failures) {
        const auto ours = std::ranges::find_if(
            failures, [&](const Failures& kind) { return kind.code == theirs.code && kind.step == theirs.step; });
        if (ours == failures.end()) {
            failures.push_back(theirs);
        } else {
            ours->count += theirs.count;
            ours->waited += theirs.waited;
        }
    }
    return *this;
}

std::int64_t Tally::errors() const {
    return countWithPrefix(failures, "");
}

std::int64_t Tally::busyErrors() const {
    return countWithPrefix(failures, "SQLITE_BUSY");
}

} // namespace pragmascope
