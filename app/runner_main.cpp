#include "core/protocol/sandbox_messages.h"
#include "core/runner/serve.h"
#include "core/sandbox/stage.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

int main(int argc, char** argv) {
    const bool sandbox = argc == 2 && std::string_view(argv[1]) == pragmascope::sandbox::runnerArgument;
    if ((argc > 1 && !sandbox) || isatty(STDIN_FILENO)) {
        std::cerr << "pragmascope-runner is started by pragmascope and takes its work on standard input.\n"
                     "Try: pragmascope --help\n";
        return 2;
    }
    // A terminal signals the whole process group. The parent decides what that means, and the runner then stops in
    // good order, by command or because its input closes. Being suspended would ruin a trial whose clock runs on.
    // A file past the size limit should fail as a full disk does.
    for (const int signal : {SIGINT, SIGHUP, SIGTSTP, SIGPIPE, SIGXFSZ}) {
        std::signal(signal, SIG_IGN);
    }
    if (sandbox) {
        pragmascope::LinePipe parent(STDIN_FILENO, STDOUT_FILENO);
        return pragmascope::sandbox::serveSandbox(parent) ? 0 : 1;
    }
    pragmascope::ParentLink link(STDIN_FILENO, STDOUT_FILENO);
    return pragmascope::serveOneJob(link) ? 0 : 1;
}
