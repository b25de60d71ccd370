#include "core/engines/duckdb_library.h"
#include "core/engines/measuring.h"
#include "core/protocol/runner_arguments.h"
#include "core/runner/startup.h"

int main(int argc, char** argv) {
    using namespace pragmascope;
    const std::span arguments(argv, argc);
    const bool forDuckDb = argc == 2 && std::string_view(argv[1]) == duckdbArgument;
    if (!beginAsRunner(forDuckDb || areUsualArguments(arguments))) {
        return 2;
    }
    if (forDuckDb) {
        engines::makeDuckDbLoadable(arguments);
    }
    return serveStandardStreams(arguments, engines::measure);
}
