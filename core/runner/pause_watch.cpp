#include "core/runner/pause_watch.h"

#include "core/support/host.h"
#include "core/support/host_load.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace pragmascope {
namespace {

constexpr Duration watchStep = 25ms;
/// A control group's quota holds a process back for less than this.
constexpr Duration shortestPause = 100ms;

} // namespace

PauseWatch::PauseWatch()
    : lastAwake_(host::timeSinceBoot()), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

Duration PauseWatch::take() {
    // After a pause both threads wake at once, and the watching one must have booked it first.
    const Duration asked = host::timeSinceBoot();
    while (asked - lastAwake_.load() > watchStep + shortestPause) {
        std::this_thread::sleep_for(1ms);
    }
    return Duration(paused_.exchange(0));
}

void PauseWatch::watch(const std::stop_token& stop) {
    const host::ThreadMeter meter;
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    Duration coreWait{};
    // Where the system does not tell the wait for a core, a crowd of workers could explain a short delay.
    const Duration shortest = meter.read() ? shortestPause : 20 * shortestPause;
    while (!stopped.wait_for(lock, stop, watchStep, [&] { return stop.stop_requested(); })) {
        const Duration now = host::timeSinceBoot();
        const Duration before = std::exchange(coreWait, meter.read().value_or(host::ThreadMeter::Reading()).coreWait);
        if (const Duration overslept = now - lastAwake_.load() - watchStep - (coreWait - before);
            overslept >= shortest) {
            paused_ += overslept.count();
        }
        // The clock is read after the meter here and before it above, so that no wait for a core falls between them.
        lastAwake_ = host::timeSinceBoot();
    }
}

} // namespace pragmascope
