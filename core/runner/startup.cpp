#include "core/runner/startup.h"

#include "core/protocol/extras.h"
#include "core/protocol/runner_arguments.h"
#include "core/support/errors.h"
#include "core/support/host.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr auto restarted = "PRAGMASCOPE_RESTARTED";
constexpr int oldestSqlite = 3'040'000;
constexpr unsigned secondsToTidyUp = 10;

// The loader splits its variables at spaces and colons, and a descriptor's path has neither.
std::string inheritablePathTo(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) {
        throw InputError("cannot open the library " + file.string() + ": " + std::generic_category().message(errno));
    }
    return host::pathThrough(descriptor);
}

// The loader skips what it cannot load, and a library without SQLite's functions leaves them to the system's.
void requireLoaded(const fs::path& library) {
    Dl_info origin{};
    std::error_code unknown;
    if (dladdr(dlsym(RTLD_DEFAULT, "sqlite3_libversion"), &origin) == 0 ||
        !fs::equivalent(origin.dli_fname, library, unknown)) {
        throw InputError(library.string() + " is not a SQLite library that this machine can load. Name a shared "
                                            "library such as libsqlite3.so");
    }
    if (sqlite3_libversion_number() < oldestSqlite) {
        throw InputError(library.string() + " is SQLite " + sqlite3_libversion() +
                         ", which is too old: Pragmascope needs 3.40.0 or later");
    }
    if (sqlite3_threadsafe() == 0) {
        throw InputError(library.string() + " was built with SQLITE_THREADSAFE=0, so workers cannot share it");
    }
}

} // namespace

bool beginAsRunner(bool argumentsUnderstood) {
    if (!argumentsUnderstood || isatty(STDIN_FILENO)) {
        std::cerr << "This program is started by pragmascope and takes its work on standard input.\n"
                     "Try: pragmascope --help\n";
        return false;
    }
    // A terminal signals the whole process group. The parent decides what that means, and the runner then stops in
    // good order, by command or because its input closes. Being suspended would ruin a trial whose clock runs on.
    // A file past the size limit should fail as a full disk does.
    for (const int signal : {SIGINT, SIGHUP, SIGTSTP, SIGPIPE, SIGXFSZ}) {
        std::signal(signal, SIG_IGN);
    }
    // A runner that is stuck in a single SQLite call would never see its input close, and would keep its locks.
    std::signal(SIGUSR1, [](int) { alarm(secondsToTidyUp); });
    host::dieWithParent(SIGUSR1);
    return true;
}

// NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet
void restartWith(const std::vector<fs::path>& libraries, std::span<char*> arguments) {
    if (std::getenv(restarted)) {
        for (const char* variable : {restarted, "LD_PRELOAD", "LD_LIBRARY_PATH"}) {
            unsetenv(variable);
        }
        return;
    }
    std::string preloaded;
    for (const fs::path& library : libraries) {
        preloaded.append(inheritablePathTo(library)).append(" ");
    }
    const char* searched = std::getenv("LD_LIBRARY_PATH");
    const std::string beside = inheritablePathTo(fs::canonical(libraries.at(0)).parent_path());
    setenv("LD_LIBRARY_PATH", (searched && *searched ? beside + ":" + searched : beside).c_str(), 1);
    setenv("LD_PRELOAD", preloaded.c_str(), 1);
    setenv(restarted, "1", 1);
    execv(host::ownExecutable().c_str(), arguments.data());
    throw std::system_error(errno, std::generic_category(), "the runner cannot restart itself");
}
// NOLINTEND(concurrency-mt-unsafe)

bool areUsualArguments(std::span<char*> arguments) {
    return arguments.size() == 1 || (arguments.size() == 3 && arguments[1] == sqliteArgument);
}

int serveStandardStreams(std::span<char*> arguments, const Measurer& measure) {
    std::string refusal;
    try {
        if (arguments.size() == 3) {
            const fs::path library = arguments[2] == currentLibrary ? requireExtra(Extra::CurrentSqlite) : arguments[2];
            restartWith({library}, arguments);
            requireLoaded(library);
        }
    } catch (const std::runtime_error& error) {
        refusal = error.what();
    }
    ParentLink link(STDIN_FILENO, STDOUT_FILENO);
    return serveOneJob(link, measure, refusal) ? 0 : 1;
}

} // namespace pragmascope
