#pragma once

#include "core/probe/probe.h"
#include "core/sandbox/client.h"
#include "core/support/line_pipe.h"

#include <list>

namespace pragmascope::sandbox {

/// Stands in for the user's program. It holds a sandbox's connections, in the process that Action::Kill kills.
///
/// Connections take turns, one for each StepCommand, and nothing runs between commands. So the same steps give the same
/// states, and the files can be read whole. The object is never destroyed: its process ends with statements half run.
class ConnectionProcess {
public:
    /// Answers each StepCommand with a Turn until the pipe closes. A connection whose step has not ended accepts only
    /// an interrupt. Call this once in a process.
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
    Outcome runWithoutClient(Action action, std::size_t number) const;
    Member& memberNamed(const std::string& name);
    /// Returns the member whose turn is next, or null if no step is in progress.
    Member* nextUp();
    std::optional<Outcome> giveTurn(Member& member);
    std::vector<Locks> allLocks() const;

    SandboxFiles files_;
    probe::Probe probe_;
    SandboxVfs vfs_;
    std::list<Member> members_;
};

} // namespace pragmascope::sandbox
