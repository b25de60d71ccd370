#include "core/workers/application_work.h"

#include <utility>

namespace pragmascope {

// Asking the system for the processor time can cost a thread its turn. So the clock is read in a loop, and a jump,
// which means that the thread was off its core, is left out.
void keepACoreBusy(Duration length, Waiter& waiter) {
    constexpr Duration jump = 20us;
    constexpr Duration betweenLooksAtThePeriod = 1ms;
    Duration lookAt = betweenLooksAtThePeriod;
    TimePoint last = Clock::now();
    for (Duration spent{}; spent < length;) {
        const TimePoint now = Clock::now();
        const Duration passed = now - std::exchange(last, now);
        spent += passed < jump ? passed : 0s;
        if (spent >= lookAt) {
            lookAt += betweenLooksAtThePeriod;
            if (!waiter.sleep(0s)) {
                return;
            }
        }
    }
}

} // namespace pragmascope
