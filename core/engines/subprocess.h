#pragma once

#include "core/datasets/job_monitor.h"

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pragmascope::engines {

struct Account {
    uid_t user;
    gid_t group;
};

struct Launch {
    std::string title; ///< The program's name in messages: "PostgreSQL".
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path log; ///< This file takes all that the program prints.
    std::optional<Account> account{};
    int inherited = -1; ///< The one descriptor that the program inherits, under the same number.
    int endingSignal = SIGKILL;
};

/// Runs another program, with none of this process's environment. The program is sent its ending signal when this
/// object is destroyed, or when the thread that made the object ends in any way. Only that thread may use the object.
class Subprocess {
public:
    explicit Subprocess(Launch launch);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    bool running();
    void send(int signal);
    /// Reports `phase` to `monitor` until the program has ended. Throws as `fail` does, unless the program succeeded.
    void awaitSuccess(const JobMonitor& monitor, Phase phase);
    /// Throws std::runtime_error with the program's title, `what`, how it ended if it has, and the end of its log.
    [[noreturn]] void fail(const std::string& what);
    /// Calls `fail` if the program has ended.
    void failIfEnded(const std::string& what);
    std::string log() const;

private:
    Launch launch_;
    pid_t id_ = -1;
    std::optional<int> status_;
};

} // namespace pragmascope::engines
