#include "core/runner/serve.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

int main(int argc, char** /*argv*/) {
    if (argc > 1 || isatty(STDIN_FILENO)) {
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
    pragmascope::ParentLink link(STDIN_FILENO, STDOUT_FILENO);
    return pragmascope::serveOneJob(link) ? 0 : 1;
}
