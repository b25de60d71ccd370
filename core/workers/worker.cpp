#include "core/workers/worker.h"

#include "core/support/host.h"

#include <sqlite3.h>

#include <utility>

namespace pragmascope {

namespace {

std::optional<Duration> coreWaitOfThisThread() {
    const auto reading = host::ThreadMeter().read();
    return reading ? std::optional(reading->coreWait) : std::nullopt;
}

bool runsOneOperationBackToBack(const GroupPlan& plan) {
    return plan.parts.size() == 1 && !plan.parts.front().queued && plan.spec.transaction.batch == 1 &&
           plan.spec.pace.gap == 0s;
}

} // namespace

Worker::Worker(const GroupPlan& plan, Random random, bool keepsLedger)
    : plan_(plan), random_(random), parts_(plan.parts.size()) {
    if (keepsLedger) {
        ledger_.emplace();
    }
}

void Worker::work(MeasuringPeriod& period, Schedule& schedule, Executors executors) {
    thread_ = std::this_thread::get_id();
    period_ = &period;
    executors_ = executors;
    host::wakeThisThreadPunctually();
    period.arriveAndWait();
    if (ledger_) {
        ledger_->open();
    }
    try {
        takeTurns(schedule);
        now_ = std::max(now_, period.end());
        for (Request& waiting : gathered_) {
            waiting.begun = false;
            if (waiting.due < period.end()) {
                record(waiting, now_);
            }
        }
        endCoreWait();
    } catch (const std::bad_alloc&) {
        breakdown_ = sqlite::ResultCode{SQLITE_NOMEM};
    }
    if (ledger_) {
        ledger_->close();
    }
    gathered_.clear();
    inFlightSince_ = TimePoint::max();
    period.depart();
}

// Flattened, as are the two calls below it, for the reason that burst.h gives.
[[gnu::flatten]] void Worker::takeTurns(Schedule& schedule) {
    bool bursts = schedule.unbounded() && runsOneOperationBackToBack(plan_);
    now_ = Clock::now();
    while (now_ < period_->end() && breakdown_.load(std::memory_order_relaxed) == sqlite::ResultCode::Ok) {
        takeReadingsIfDue();
        const TimePoint measuringFrom = period_->measuringFrom();
        if (bursts && now_ >= measuringFrom) {
            bursts = runBurst();
            continue;
        }
        const Schedule::Turn turn = schedule.claim(now_, period_->releasedAt(), measuringFrom);
        if (measuringFrom == MeasuringPeriod::undecided && !awaitWarmupTurn(turn.due)) {
            continue;
        }
        if (!turn.granted) {
            retire(schedule, turn.due);
            return;
        }
        const std::size_t index = plan_.pick(random_);
        const GroupPlan::Part& part = plan_.parts[index];
        const Request request{index, random_.next(), part.operation->takeSerial(), turn.due, std::max(now_, turn.due)};
        const int batch = plan_.spec.transaction.batch;
        const bool alone = batch == 1 || !part.shaped || part.queued;
        if (!alone) {
            // Turns are taken ahead of time, so that a batch is a run of them and fills as fast with any threads.
            gathered_.push_back(request);
            showInFlight(TimePoint::max());
            if (std::ssize(gathered_) < batch && turn.due < period_->end()) {
                continue;
            }
        }
        if (!(alone ? runAlone(request, schedule) : runGathered())) {
            return;
        }
        if (plan_.spec.pace.gap > 0s) {
            sleepUntil(schedule.endOfGap(now_, period_->measuringFrom()), TimeUse::Idle);
            now_ = Clock::now();
        }
    }
}

void Worker::takeReadingsIfDue() {
    const bool tookAReading = ledger_ && ledger_->sampleIfDue(now_);
    if (beginCoreWait(now_) || tookAReading) {
        now_ = Clock::now();
    }
}

bool Worker::runBurst() {
    Burst burst({*plan_.parts.front().operation, random_, parts_.front(), inFlightSince_, *period_}, now_);
    if (!executors_.own->repeat(burst, *this)) {
        return false;
    }
    now_ = burst.last().taken;
    account({&burst.last(), 1});
    showInFlight(TimePoint::max());
    return true;
}

bool Worker::awaitWarmupTurn(TimePoint due) {
    if (due > now_) {
        const probe::TimeLedger::Sleep booked(TimeUse::Idle, due);
        sleeper_.sleepWhileUndecided(due, *period_);
        now_ = Clock::now();
    }
    return due < std::min(period_->measuringFrom(), period_->end());
}

bool Worker::awaitTurn(TimePoint due) {
    if (due > now_) {
        sleepUntil(due, TimeUse::Idle);
        now_ = Clock::now();
    }
    return now_ < period_->end();
}

bool Worker::runAlone(Request request, Schedule& schedule) {
    if (!awaitTurn(request.due)) {
        if (request.due >= period_->measuringFrom() && request.due < period_->end()) {
            schedule.abandon();
        }
        return false;
    }
    // Flat out, nothing is late: a sleep until the group's start is not the operation's to answer for.
    request.due = plan_.spec.pace.rate ? request.due : now_;
    request.taken = now_;
    showInFlight(request.due);
    run({&request, 1});
    showInFlight(TimePoint::max());
    return true;
}

bool Worker::runGathered() {
    if (!awaitTurn(gathered_.back().due)) {
        return false;
    }
    run(gathered_);
    gathered_.clear();
    showInFlight(TimePoint::max());
    return true;
}

// What has been gathered is in flight too, and is older.
void Worker::showInFlight(TimePoint since) {
    inFlightSince_.store(gathered_.empty() ? since : gathered_.front().due, std::memory_order_relaxed);
}

void Worker::run(std::span<Request> requests) {
    runningPart_ = requests.front().part;
    (plan_.parts[runningPart_].queued ? executors_.queue : executors_.own)->execute(requests, *this);
    account(requests);
}

// The requests' transaction began at the last reading of the clock, and has just ended.
void Worker::account(std::span<const Request> requests) {
    const TimePoint begun = std::exchange(now_, Clock::now());
    for (const Request& request : requests) {
        record(request, begun);
        if (request.outcome.succeeded()) {
            parts_[request.part].acknowledge(request);
        }
    }
    const Request& first = requests.front();
    if (!first.outcome.succeeded()) {
        if (sqlite::isBreakdown(first.outcome.code)) {
            breakdown_ = first.outcome.code;
        }
    } else if (first.transactionWrote && now_ >= period_->measuringFrom() && now_ < period_->end()) {
        ++parts_[first.part].measured.commits;
    }
}

void Worker::record(const Request& request, TimePoint begun) {
    const TimePoint end = period_->end();
    if (std::min(now_, end) < period_->measuringFrom()) {
        endedInWarmup_.add(1);
        return;
    }
    Recorder& recorder = parts_[request.part].recorder;
    // The schedule starts again when warm-up ends, and forgives how late it was by then.
    const TimePoint due = request.due < period_->measuringFrom() ? request.taken : request.due;
    if (now_ >= end) {
        const Duration inService = std::clamp<Duration>(end - begun, 0s, request.service.value_or(Duration::max()));
        recorder.recordUnfinished(end - due, request.begun ? std::optional(inService) : std::nullopt);
        return;
    }
    if (request.outcome.succeeded()) {
        parts_[request.part].recordSuccess(request, plan_.spec.mix[request.part].activity, now_ - due,
                                           request.service.value_or(now_ - begun));
    } else {
        recorder.recordFailure(request, now_ - due);
    }
}

void Worker::retire(Schedule& schedule, TimePoint throughFrom) {
    if (!gathered_.empty() && !runGathered()) {
        return;
    }
    sleepUntil(throughFrom, TimeUse::Idle);
    schedule.retire(std::max(now_, throughFrom) - period_->measuringFrom());
}

bool Worker::sleepUntil(TimePoint deadline, TimeUse use) {
    // A reading takes time too, and must not make the worker late.
    constexpr Duration worthAReading = 10us;
    std::optional<probe::TimeLedger::Sleep> booked;
    if (ledger_ && deadline > Clock::now() + worthAReading) {
        booked.emplace(use, deadline);
    }
    return sleeper_.sleepUntil(deadline, *period_);
}

bool Worker::sleepFor(Duration length, TimeUse use) {
    const TimePoint asleep = Clock::now();
    beginCoreWait(asleep);
    return sleepUntil(asleep + length, use);
}

bool Worker::sleep(Duration length) {
    return sleepFor(length, TimeUse::Idle);
}

bool Worker::waitForLock(Duration delay) {
    const TimePoint asleep = Clock::now();
    const bool carryOn = sleepFor(delay, TimeUse::LockWait);
    const Duration measured = std::min(Clock::now(), period_->end()) - std::max(asleep, period_->measuringFrom());
    if (measured > Duration::zero()) {
        parts_[runningPart_].recorder.recordBusyWait(measured);
    }
    return carryOn;
}

bool Worker::waitToRetry(Duration delay) {
    const bool carryOn = sleepFor(delay, TimeUse::LockWait);
    if (carryOn && Clock::now() >= period_->measuringFrom()) {
        parts_[runningPart_].recorder.recordRetry();
    }
    return carryOn;
}

// Also called from within an operation: a starved worker may spend the whole trial in its first.
bool Worker::beginCoreWait(TimePoint now) {
    if (firstReading_ || now < period_->measuringFrom() || std::this_thread::get_id() != thread_) {
        return false;
    }
    firstReading_ = {now, coreWaitOfThisThread()};
    return true;
}

void Worker::endCoreWait() {
    const auto first = std::exchange(firstReading_, std::nullopt);
    if (const auto waited = coreWaitOfThisThread(); waited && first && first->waited) {
        parts_.front().recorder.recordCoreWait(*waited - *first->waited, Clock::now() - first->at);
    }
}

Duration Worker::ageInFlight(TimePoint now) const {
    const TimePoint since = inFlightSince_.load(std::memory_order_relaxed);
    return since < now ? now - since : Duration::zero();
}

std::optional<Breakdown> Worker::breakdown() const {
    const sqlite::ResultCode code = breakdown_;
    // Once it is set, the worker runs nothing more.
    return code == sqlite::ResultCode::Ok ? std::nullopt
                                          : std::optional(Breakdown{code, plan_.spec.mix[runningPart_].operation});
}

WorkerCount Worker::takeCounts() {
    WorkerCount measured;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const Acknowledged ours = std::exchange(parts_[part].acknowledged, {});
        Acknowledged& total = plan_.parts[part].operation->acknowledged;
        total.successes += ours.successes;
        total.rows += ours.rows;
        const WorkerCount ofPart = std::exchange(parts_[part].measured, {});
        measured.successes += ofPart.successes;
        measured.commits += ofPart.commits;
    }
    return measured;
}

} // namespace pragmascope
