#include "core/engines/subprocess.h"

#include "core/datasets/files.h"
#include "core/support/host.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <thread>

namespace pragmascope::engines {
namespace {

[[noreturn]] void giveUp(std::string_view why) {
    std::ignore = write(STDERR_FILENO, why.data(), why.size());
    _exit(127);
}

// This runs between fork and exec, so it allocates nothing.
[[noreturn]] void execProgram(const Launch& launch, char* const* words, int log, pid_t parent) {
    setpgid(0, 0); // A terminal's Ctrl+C is for the runner's parent to act on.
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    host::liftMemoryLimit();
    host::closeOnExecFrom(STDERR_FILENO + 1);
    fcntl(launch.inherited, F_SETFD, 0);
    for (int signal = 1; signal < NSIG; ++signal) {
        std::signal(signal, SIG_DFL);
    }
    if (const auto& account = launch.account;
        account && (setgroups(0, nullptr) != 0 || setgid(account->group) != 0 || setuid(account->user) != 0)) {
        giveUp("cannot change to an unprivileged user");
    }
    host::dieWithParent(launch.endingSignal);
    if (getppid() != parent || chdir("/") != 0) {
        _exit(1);
    }
    const std::array<const char*, 3> environment{"PATH=/usr/bin:/bin", "LC_ALL=C", nullptr};
    execve(words[0], words, const_cast<char* const*>(environment.data()));
    giveUp(errno == EACCES ? "its user may not run the program" : "the file is not a program that can run here");
}

std::string lastLinesOf(std::string text) {
    constexpr int lines = 3;
    text.erase(text.find_last_not_of(" \n") + 1);
    std::size_t from = text.size();
    for (int line = 0; line < lines && from != std::string::npos && from > 0; ++line) {
        from = text.rfind('\n', from - 1);
    }
    text.erase(0, from + 1);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

} // namespace

Subprocess::Subprocess(Launch launch) : launch_(std::move(launch)) {
    std::string program = launch_.program;
    std::vector<char*> words{program.data()};
    std::ranges::transform(launch_.arguments, std::back_inserter(words), [](std::string& word) { return word.data(); });
    words.push_back(nullptr);
    const FileDescriptor log(launch_.log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ == 0) {
        execProgram(launch_, words.data(), log.number(), parent);
    }
    if (id_ < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start " + launch_.title);
    }
}

Subprocess::~Subprocess() {
    send(launch_.endingSignal);
    for (const TimePoint deadline = Clock::now() + 2s; running(); std::this_thread::sleep_for(1ms)) {
        if (Clock::now() > deadline) {
            send(SIGKILL);
        }
    }
}

bool Subprocess::running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) != 0) {
        status_ = status;
    }
    return !status_;
}

void Subprocess::send(int signal) {
    // Until the program has been waited for, no other can have its id. It may not have made its process group yet.
    if (running() && kill(-id_, signal) != 0) {
        kill(id_, signal);
    }
}

void Subprocess::awaitSuccess(const JobMonitor& monitor, Phase phase) {
    while (running()) {
        monitor({phase});
        std::this_thread::sleep_for(5ms);
    }
    if (status_ != 0) {
        fail("failed");
    }
}

void Subprocess::fail(const std::string& what) {
    std::string message = launch_.title + " " + what;
    if (!running()) {
        message += WIFSIGNALED(*status_) ? ", killed by signal " + std::to_string(WTERMSIG(*status_))
                                         : ", with exit code " + std::to_string(WEXITSTATUS(*status_));
    }
    const std::string said = lastLinesOf(log());
    throw std::runtime_error(said.empty() ? message : message + ". Its log ends: " + said);
}

void Subprocess::failIfEnded(const std::string& what) {
    if (!running()) {
        fail(what);
    }
}

std::string Subprocess::log() const {
    constexpr std::int64_t most = 1000;
    std::array<char, most> buffer{};
    const std::span<char> end =
        FileDescriptor(launch_.log, O_RDONLY).readAt(std::max<std::int64_t>(0, sizeOf(launch_.log) - most), buffer);
    return {end.begin(), end.end()};
}

} // namespace pragmascope::engines
