#pragma once

#include "core/probe/probe.h"
#include "core/sandbox/client.h"
#include "core/support/line_pipe.h"

#include <list>

namespace pragmascope::sandbox {

/// What stands for the user's program: the connections of a sandbox, in the process that Kill kills.
///
/// Connections take turns, one for each cue, and nothing runs between cues. So the same steps give the same states, and
/// the files can be read whole. It is never destroyed: its process ends, with statements half run.
class ConnectionProcess {
public:
    /// Answers each cue with a turn until the pipe closes. A step for a connection that has one in hand must be an
    /// interrupt. Once in a process.
    static void serve(const SandboxFiles& files, LinePipe& runner);

private:
    struct Member {
        Member(const std::string& name, const SandboxFiles& files, probe::Probe& probe)
            : client(name, files.database(), probe) {}

        Client client;
        std::vector<Locks> locksAtLastTry;
    };

    explicit ConnectionProcess(SandboxFiles files);

    Turn follow(const StepCommand& command);
    std::optional<Outcome> take(const Step& step, std::size_t number);
    Outcome doChore(Action action, std::size_t number) const;
    Member& memberNamed(const std::string& name);
    /// Null if none has a step in hand.
    Member* nextUp();
    std::optional<Outcome> giveTurn(Member& member);
    std::vector<Locks> allLocks() const;

    SandboxFiles files_;
    probe::Probe probe_;
    SandboxVfs vfs_;
    std::list<Member> members_;
};

} // namespace pragmascope::sandbox
