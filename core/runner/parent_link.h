#pragma once

#include "core/protocol/messages.h"
#include "core/support/line_pipe.h"

#include <deque>

namespace pragmascope {

/// The runner's end of the pipe. One thread uses it, the one that samples.
class ParentLink {
public:
    /// Does not own the descriptors.
    ParentLink(int input, int output) : pipe_(input, output) {}

    /// If the parent is gone, the event is dropped and Stop follows.
    void send(const Event& event);

    /// The next command, or nothing if `deadline` comes first. Once Stop has arrived or the input has closed, it is
    /// the answer to every call.
    std::optional<Command> receive(TimePoint deadline = TimePoint::max());

    /// From now on, so long without any input counts as Stop.
    void allowSilenceOf(std::optional<Duration> longest) {
        longestSilence_ = longest;
        excuseSilence();
    }
    /// For when another process has been reading the input.
    void excuseSilence() { heardAt_ = Clock::now(); }

    /// Whether `receive` would return one at once.
    bool hasCommand();

    /// A JobMonitor: passes progress on ten times a second, and throws Cancelled once Stop has arrived.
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
