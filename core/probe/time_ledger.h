#pragma once

// Where one thread's time goes.
//
// The kernel says how long the thread has run and how long it has waited for a core. The rest of the wall clock is
// sleep. Taking that reading before and after a call gives the sleep within it, free of the processor time that a sync
// or an unmap also burns. Sleep outside any such pair stays "other".
//
// Asking for the processor time can cost a thread its turn, and doing so around every call measurably slowed a writer.
// But a thread that has kept its core has not slept, so the reading is skipped until it has had another turn. Finding
// that out is still a system call, which is too much for every read and write. See `CallTimer` for those.

#include "core/protocol/probe_tally.h"
#include "core/support/counter.h"
#include "core/support/host.h"

namespace pragmascope::probe {

/// One thread keeps it, between `open` and `close`. One other may drain it at any time.
class TimeLedger {
public:
    /// Books the calling thread's sleep, for as long as it lives, to one use. It does nothing on a thread that keeps no
    /// ledger. One within another leaves the outer's sleep so far to "other".
    class Sleep {
    public:
        /// For a sleep until `deadline`. If that ends on time, the second reading is put off, so that it adds nothing
        /// to the latency of the operation that is then due.
        explicit Sleep(TimeUse use, TimePoint deadline = {});
        Sleep(const Sleep&) = delete;
        Sleep& operator=(const Sleep&) = delete;
        ~Sleep() { end(); }

        /// Ends it early, and gives how long the thread slept, where that is known by now.
        Duration end();

    private:
        TimeLedger* ledger_ = current;
        TimeUse use_;
        TimePoint deadline_;
        TimePoint began_;
    };

    static TimeLedger* ofThisThread() { return current; }

    void open();
    void close();
    /// Call it between operations, so that a thread that never sleeps still reports in every sample. True if it took a
    /// reading.
    bool sampleIfDue(TimePoint now) {
        if (now < nextRoutine_) [[likely]] {
            return false;
        }
        takeRoutineReading();
        return true;
    }
    /// For a call that has just taken `length` with no reading before it. Books only the sleep that must have lain
    /// within it, and says whether more may have.
    bool bookSlowCall(TimeUse use, Duration length);
    /// It changes at least every few hundredths of a second while operations run.
    TimePoint lastRead() const { return last_.wall; }

    /// The time and the page faults since the last drain, including a sleep that is still going on.
    ProbeTally drain(TimePoint now);

private:
    struct Reading {
        TimePoint wall;
        Duration cpu{};
        Duration coreWait{};
        std::int64_t turns = 0;
    };

    struct Settlement {
        Duration awake;    ///< Since the reading before.
        Duration claimed;  ///< Of the sleep since then, by the last Sleep.
        Duration leftOver; ///< Of it, as "other".
    };

    Reading read() const;
    /// Since the last reading. True where the system does not tell.
    bool mayHaveLeftItsCore() const;
    Settlement settle();
    void takeRoutineReading();
    void book(TimeUse use, Duration length) { booked_[use].add(length.count()); }

    static inline thread_local TimeLedger* current = nullptr;

    std::optional<host::ThreadMeter> meter_;
    Reading last_;
    host::PageFaults lastFaults_;
    TimePoint nextRoutine_ = TimePoint::max();
    /// The last Sleep takes up to this much of the sleep that the next reading finds.
    Duration claim_{};
    std::atomic<TimeUse> claimant_{TimeUse::Other};
    std::atomic<TimePoint> asleepSince_{TimePoint::max()};
    EnumArray<TimeUse::Other, Counter<std::int64_t>> booked_;
    Counter<std::int64_t> faults_;
    Counter<std::int64_t> majorFaults_;
    TimeSpent advanced_{}; ///< What the last drain gave for a sleep that had not been booked.
};

/// Times calls that are frequent and seldom sleep, such as reads. It uses only the wall clock until one is seen to have
/// slept, and then takes readings around each for as long as they go on sleeping. One thread at a time uses it.
class CallTimer {
public:
    /// Gives how long `call` took.
    template <class Call>
    Duration time(TimeUse use, const Call& call) {
        const TimePoint began = Clock::now();
        if (wary()) [[unlikely]] {
            TimeLedger::Sleep sleep(use);
            call();
            waryFor_ = sleep.end() > shortestSleep ? patience : waryFor_ - 1;
            return Clock::now() - began;
        }
        call();
        const Duration length = Clock::now() - began;
        TimeLedger* ledger = length > slow ? TimeLedger::ofThisThread() : nullptr;
        if (ledger && ledger->bookSlowCall(use, length)) {
            waryFor_ = patience;
        }
        return length;
    }

    bool wary() const { return waryFor_ > 0; }

private:
    static constexpr Duration slow = 25us;
    static constexpr Duration shortestSleep = 5us;
    static constexpr int patience = 32;

    int waryFor_ = 0;
};

} // namespace pragmascope::probe
