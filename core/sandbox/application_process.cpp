#include "core/sandbox/application_process.h"

#include "core/sandbox/application.h"
#include "core/support/host.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace pragmascope::sandbox {
namespace {

// It never returns or unwinds, since everything up its stack is the parent's.
[[noreturn]] void live(const SandboxFiles& files, int socket) {
    try {
        host::dieWithParent();
        host::limitMemory(mostMemory, mostConnections);
        sqlite3_temp_directory = sqlite3_mprintf("%s", files.folder.c_str());
        LinePipe parent(socket, socket);
        static Application application(files); // Static, so that it is never destroyed.
        while (const std::optional<std::string> line = parent.receive()) {
            parent.send(encode(application.follow(decodeCue(*line))));
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    _exit(0);
}

} // namespace

ApplicationProcess::ApplicationProcess(const SandboxFiles& files) {
    std::array<int, 2> ends{};
    id_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? fork() : -1;
    if (id_ < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process for the connections");
    }
    close(ends[id_ == 0 ? 0 : 1]);
    if (id_ == 0) {
        live(files, ends[1]);
    }
    socket_ = ends[0];
    pipe_.emplace(socket_, socket_);
}

ApplicationProcess::~ApplicationProcess() {
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
    close(socket_);
}

} // namespace pragmascope::sandbox
