#include "core/engines/duckdb_library.h"

#include "core/protocol/extras.h"
#include "core/runner/startup.h"
#include "core/support/errors.h"

#include <dlfcn.h>

#include <string>

namespace fs = std::filesystem;

namespace pragmascope::engines {
namespace {

// 1.2 is the first that can add a primary key to a table that has been loaded.
void requireKnownVersion(const fs::path& file, const std::string& version) {
    if (!version.starts_with("v1.") || version.starts_with("v1.0.") || version.starts_with("v1.1.")) {
        throw InputError(file.string() + " is DuckDB " + version + ", and Pragmascope needs 1.2 or a later 1.x");
    }
}

DuckDbLibrary load(const fs::path& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW);
    if (!library) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
        throw InputError(std::string("DuckDB's library cannot be loaded: ") + dlerror());
    }
    const auto find = [library, file](const std::string& name) {
        const DuckDbLibrary::Symbol symbol{dlsym(library, ("duckdb_" + name).c_str())};
        if (!symbol.address) {
            throw InputError(file.string() + " is not DuckDB's library: it lacks duckdb_" + name);
        }
        return symbol;
    };
    const decltype(DuckDbLibrary::libraryVersion) version = find("library_version");
    requireKnownVersion(file, version());
    return {find};
}

} // namespace

const DuckDbLibrary& DuckDbLibrary::loaded() {
    static const DuckDbLibrary library = load(requireExtra(Extra::DuckDb));
    return library;
}

void makeDuckDbLoadable(std::span<char*> arguments) {
    const std::optional<fs::path> file = findExtra(Extra::DuckDb);
    if (!file || dlopen(file->c_str(), RTLD_NOW)) {
        return;
    }
    if (const fs::path runtime = fs::canonical(*file).replace_filename("libstdc++.so.6"); fs::exists(runtime)) {
        restartWith({runtime}, arguments);
    }
}

} // namespace pragmascope::engines
