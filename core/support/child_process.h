#pragma once

#include "core/support/line_pipe.h"

#include <sys/types.h>

#include <functional>

namespace pragmascope {

/// Work in a process of its own, which ends with this one and can be killed whatever it is doing.
class ChildProcess {
public:
    /// It forks, so the caller must have no other thread and no connection open. `work` gets the pipe's other end.
    explicit ChildProcess(const std::function<void(LinePipe&)>& work);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills it with SIGKILL, and waits until its locks are gone.
    ~ChildProcess();

    LinePipe& pipe() { return *pipe_; }

private:
    pid_t id_ = -1;
    int socket_ = -1;
    std::optional<LinePipe> pipe_;
};

} // namespace pragmascope
