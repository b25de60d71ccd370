#include "core/engines/measuring.h"
#include "core/runner/startup.h"

int main(int argc, char** argv) {
    using namespace pragmascope;
    const std::span arguments(argv, argc);
    const engines::Preparation prepare = argc == 2 ? engines::preparationFor(argv[1]) : nullptr;
    if (!beginAsRunner(prepare != nullptr || areUsualArguments(arguments))) {
        return 2;
    }
    if (prepare) {
        prepare(arguments);
    }
    return serveStandardStreams(arguments, engines::measure);
}
