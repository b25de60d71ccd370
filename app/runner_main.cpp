#include "core/protocol/sandbox_messages.h"
#include "core/runner/startup.h"
#include "core/sandbox/sandbox_host.h"

#include <unistd.h>

int main(int argc, char** argv) {
    using namespace pragmascope;
    const std::span arguments(argv, argc);
    const bool forTheSandbox = argc == 2 && std::string_view(argv[1]) == sandbox::runnerArgument;
    if (!beginAsRunner(forTheSandbox || areUsualArguments(arguments))) {
        return 2;
    }
    if (forTheSandbox) {
        LinePipe parent(STDIN_FILENO, STDOUT_FILENO);
        return sandbox::serveSandbox(parent) ? 0 : 1;
    }
    return serveStandardStreams(arguments, [](const TrialContext& site) { return measureOnSqlite(site); });
}
