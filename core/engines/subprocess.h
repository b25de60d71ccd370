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
    std::string title; ///< For messages: "PostgreSQL".
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path log; ///< Takes all that it prints.
    std::optional<Account> account{};
    int inherited = -1; ///< The one descriptor that it gets, under the same number.
    int endingSignal = SIGKILL;
};

/// Another program, with none of this one's environment. It is sent its ending signal when this object goes, or when
/// the thread that made it ends in any way. That thread alone uses it.
class Subprocess {
public:
    explicit Subprocess(Launch launch);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    bool running();
    void send(int signal);
    /// Tells `monitor` of `phase` until it has ended. Throws as `fail` does, unless it succeeded.
    void awaitSuccess(const JobMonitor& monitor, Phase phase);
    /// Throws std::runtime_error: its title, `what`, how it ended if it has, and the end of its log.
    [[noreturn]] void fail(const std::string& what);
    std::string log() const;

private:
    Launch launch_;
    pid_t id_ = -1;
    std::optional<int> status_;
};

} // namespace pragmascope::engines
