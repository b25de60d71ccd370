#include "core/runner/recorder.h"

#include <span>

namespace pragmascope {

Histogram LiveHistogram::drain() {
    std::vector<Histogram::Bucket> used;
    for (int index = 0; index < Histogram::bucketCount; ++index) {
        if (const std::uint32_t count = buckets_[index].drain()) {
            used.push_back({index, count});
        }
    }
    return {std::move(used), longest_.exchange(Duration::zero(), std::memory_order_relaxed)};
}

void Recorder::recordUnfinished(Duration age, Duration serviceAge) {
    latency_.record(age);
    service_.record(serviceAge);
    unfinished_.add(1);
    unfinishedNanoseconds_.add(age.count());
}

void Recorder::recordFailure(Outcome outcome, Duration waited) {
    const std::size_t kinds = failureKinds_.load(std::memory_order_relaxed);
    std::size_t index = 0;
    while (index < kinds &&
           (failures_[index].outcome.code != outcome.code || failures_[index].outcome.step != outcome.step)) {
        ++index;
    }
    if (index == failures_.size()) {
        --index;
    } else if (index == kinds) {
        failures_[index].outcome = outcome;
        failureKinds_.store(kinds + 1, std::memory_order_release);
    }
    failures_[index].waitedNanoseconds.add(waited.count());
    failures_[index].count.add(1);
}

void Recorder::recordBusyWait(Duration slept) {
    busyWaits_.add(1);
    busyNanoseconds_.add(slept.count());
}

void Recorder::recordCoreWait(Duration waited, Duration span) {
    coreWaitNanoseconds_.add(waited.count());
    coreWaitSpanNanoseconds_.add(span.count());
}

Tally Recorder::drain() {
    Tally tally{.successes = successes_.drain(),
                .unfinished = unfinished_.drain(),
                .latency = latency_.drain(),
                .service = service_.drain(),
                .busyWaits = busyWaits_.drain(),
                .busyWaitTime = Duration(busyNanoseconds_.drain()),
                .coreWait = Duration(coreWaitNanoseconds_.drain()),
                .coreWaitSpan = Duration(coreWaitSpanNanoseconds_.drain()),
                .oldestUnfinished = Duration(unfinishedNanoseconds_.drain())};
    for (FailureSlot& slot : std::span(failures_).first(failureKinds_.load(std::memory_order_acquire))) {
        if (const std::int64_t count = slot.count.drain()) {
            tally.failures.push_back({sqlite::nameOf(slot.outcome.code), slot.outcome.step, count,
                                      Duration(slot.waitedNanoseconds.drain())});
        }
    }
    return tally;
}

Duration Recorder::ageInFlight(TimePoint now) const {
    const TimePoint since = inFlightSince_.load(std::memory_order_relaxed);
    return since < now ? now - since : Duration::zero();
}

} // namespace pragmascope
