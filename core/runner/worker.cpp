#include "core/runner/worker.h"

#include "core/support/host.h"

#include <utility>

namespace pragmascope {

void Worker::work(Stint& stint, Schedule& schedule, Executor& executor) {
    stint_ = &stint;
    if (schedule.paced()) {
        host::wakeThisThreadPunctually();
    }
    stint.arriveAndWait();

    // One reading of the clock serves as the end of an operation and the start of the next.
    TimePoint now = Clock::now();
    while (now < stint.end()) {
        if (beginCoreWait(now)) {
            now = Clock::now();
        }
        std::optional<Timing> timing = awaitTurn(schedule, now);
        if (!timing) {
            break;
        }
        recorder_.markInFlight(timing->due);
        const Outcome outcome = executor.execute();
        now = timing->ended = Clock::now();
        recorder_.markIdle();
        record(outcome, *timing);
        if (!outcome.succeeded() && sqlite::isBreakdown(outcome.code)) {
            breakdown_ = outcome.code;
            break;
        }
    }
    endCoreWait();
}

bool Worker::beginCoreWait(TimePoint now) {
    if (firstReading_ || now < stint_->measuringFrom()) {
        return false;
    }
    firstReading_ = {now, host::coreWaitOfThisThread()};
    return true;
}

void Worker::endCoreWait() {
    const auto first = std::exchange(firstReading_, std::nullopt);
    if (const auto waited = host::coreWaitOfThisThread(); waited && first && first->waited) {
        recorder_.recordCoreWait(*waited - *first->waited, Clock::now() - first->at);
    }
}

std::optional<Worker::Timing> Worker::awaitTurn(Schedule& schedule, TimePoint now) {
    const TimePoint due = schedule.claim(now, stint_->releasedAt(), stint_->measuringFrom());
    if (due > now) {
        if (!sleeper_.sleepUntil(due, *stint_)) {
            return std::nullopt;
        }
        now = Clock::now();
    }
    if (now >= stint_->end()) {
        if (due >= stint_->measuringFrom() && due < stint_->end()) {
            schedule.abandon();
        }
        return std::nullopt;
    }
    return Timing{due, now};
}

void Worker::record(Outcome outcome, Timing timing) {
    const TimePoint end = stint_->end();
    if (std::min(timing.ended, end) < stint_->measuringFrom()) {
        return;
    }
    // The schedule starts again when warm-up ends, and forgives how late it was by then.
    const TimePoint due = timing.due < stint_->measuringFrom() ? timing.begun : timing.due;
    if (timing.ended >= end) {
        recorder_.recordUnfinished(end - due, end - timing.begun);
    } else if (outcome.succeeded()) {
        recorder_.recordSuccess(timing.ended - due, timing.ended - timing.begun);
    } else {
        recorder_.recordFailure(outcome, timing.ended - timing.begun);
    }
}

bool Worker::waitForLock(Duration delay) {
    const TimePoint asleep = Clock::now();
    beginCoreWait(asleep); // A starved worker may spend the whole trial in its first operation.
    const bool carryOn = sleeper_.sleepUntil(asleep + delay, *stint_);
    const Duration measured = std::min(Clock::now(), stint_->end()) - std::max(asleep, stint_->measuringFrom());
    if (measured > Duration::zero()) {
        recorder_.recordBusyWait(measured);
    }
    return carryOn;
}

} // namespace pragmascope
