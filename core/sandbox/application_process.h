#pragma once

#include "core/sandbox/sandbox_files.h"
#include "core/support/line_pipe.h"

#include <sys/types.h>

namespace pragmascope::sandbox {

/// An Application in a process of its own. It takes cues on the pipe, and answers each with a turn.
class ApplicationProcess {
public:
    /// It forks, so the caller must have no other thread and no connection open.
    explicit ApplicationProcess(const SandboxFiles& files);
    ApplicationProcess(const ApplicationProcess&) = delete;
    ApplicationProcess& operator=(const ApplicationProcess&) = delete;
    /// Kills it with SIGKILL, and waits until its locks are gone.
    ~ApplicationProcess();

    LinePipe& pipe() { return *pipe_; }

private:
    pid_t id_ = -1;
    int socket_ = -1;
    std::optional<LinePipe> pipe_;
};

} // namespace pragmascope::sandbox
