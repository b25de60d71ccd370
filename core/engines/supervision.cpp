#include "core/engines/supervision.h"

#include "core/support/errors.h"
#include "core/support/format.h"

#include <future>

namespace pragmascope::engines {

void supervise(Client& client, const JobMonitor& monitor, Progress progress, const std::function<void()>& work) {
    std::future<void> done = std::async(std::launch::async, work);
    const auto running = [&] { return done.wait_for(20ms) != std::future_status::ready; };
    try {
        while (running()) {
            monitor(progress);
        }
    } catch (...) {
        // The interrupt is repeated, since one that comes between two statements is forgotten.
        while (running()) {
            client.interrupt();
        }
        throw;
    }
    done.get();
}

JobMonitor withDeadline(const JobMonitor& monitor, const std::string& subject, const Place& place) {
    static constexpr Duration limit = 60s;
    return [&monitor, subject, place, began = Clock::now()](const Progress& progress) {
        if (Clock::now() - began > limit) {
            throw InputError(place, subject, "its query was stopped at the limit of " + formatDuration(limit));
        }
        monitor(progress);
    };
}

} // namespace pragmascope::engines
