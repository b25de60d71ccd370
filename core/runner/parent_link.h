#pragma once

#include "core/protocol/messages.h"
#include "core/support/line_pipe.h"

#include <deque>

namespace pragmascope {

/// The runner's end of the pipe to the process that started it. Only the sampling thread uses it.
class ParentLink {
public:
    /// The caller keeps ownership of the descriptors.
    ParentLink(int input, int output) : pipe_(input, output) {}

    /// If the parent is gone, the event is dropped and Stop follows.
    void send(const Event& event);

    /// Returns the next command, or nothing if `deadline` comes first. Once Stop has arrived or the input has closed,
    /// every call returns Stop.
    std::optional<Command> receive(TimePoint deadline = TimePoint::max());

    /// From now on, going for `longest` without any input counts as Stop.
    void allowSilenceOf(std::optional<Duration> longest) {
        longestSilence_ = longest;
        excuseSilence();
    }
    /// Restarts the clock of `allowSilenceOf`. Call this after another process has been reading the input.
    void excuseSilence() { heardAt_ = Clock::now(); }

    /// Says whether `receive` would return a command at once.
    bool hasCommand();

    /// Serves as a JobMonitor. Sends progress ten times a second, and throws Cancelled once Stop has arrived.
    void reportProgress(const Progress& progress);

private:
    /// Waits until `deadline` for one command, and takes all that have come.
    void readInput(TimePoint deadline = {});

    LinePipe pipe_;
    std::deque<Command> commands_;
    bool stopped_ = false;
    std::optional<Duration> longestSilence_;
    TimePoint heardAt_;
    std::optional<Phase> reportedPhase_;
    TimePoint reportedAt_;
};

} // namespace pragmascope
