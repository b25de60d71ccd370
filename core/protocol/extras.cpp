#include "core/protocol/extras.h"

#include "core/support/enum_table.h"
#include "core/support/errors.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

struct Description {
    const char* title;
    const char* variable;
    const char* file; ///< The path under a prefix such as /usr.
    const char* package;
    /// If set, `file` is a folder that must hold this program.
    const char* program = nullptr;
    /// If set, this folder holds a prefix for each major version. Debian keeps those off the PATH.
    const char* versions = nullptr;
};

constexpr EnumTable<Extra, Description> extraTable{
    {Extra::Postgres,
     {"PostgreSQL's server", "PRAGMASCOPE_POSTGRES", "bin", "the package postgresql", "initdb", "/usr/lib/postgresql"}},
    {Extra::DuckDb, {"DuckDB's library", "PRAGMASCOPE_DUCKDB", "lib/libduckdb.so", "conda-forge's libduckdb"}},
    {Extra::Litestream, {"Litestream", "PRAGMASCOPE_LITESTREAM", "bin/litestream", "conda-forge's litestream"}},
    {Extra::CurrentSqlite,
     {"conda-forge's SQLite", "PRAGMASCOPE_CURRENT_SQLITE", "lib/libsqlite3.so.0", "its libsqlite"}}};

std::string variable(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): none changes once there are threads
    return value ? value : "";
}

std::vector<fs::path> newestFirstIn(const fs::path& versions) {
    std::vector<fs::path> prefixes;
    std::error_code none;
    std::ranges::copy(fs::directory_iterator(versions, none), std::back_inserter(prefixes));
    std::ranges::sort(prefixes, std::greater(),
                      [](const fs::path& each) { return std::strtod(each.filename().c_str(), nullptr); });
    return prefixes;
}

std::vector<fs::path> prefixesFor(Extra extra) {
    std::vector<fs::path> prefixes;
    for (const fs::path& data : {fs::path(variable("XDG_DATA_HOME")), fs::path(variable("HOME")) / ".local/share"}) {
        prefixes.push_back(data / "pragmascope/extras");
    }
    if (const char* versions = extraTable[extra].versions) {
        std::ranges::move(newestFirstIn(versions), std::back_inserter(prefixes));
    }
    // Any other SQLite would not be conda-forge's.
    std::istringstream folders(extra == Extra::CurrentSqlite ? "" : variable("PATH") + ":/usr/local/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        prefixes.push_back(fs::path(folder).parent_path());
    }
    std::erase_if(prefixes, [](const fs::path& prefix) { return prefix.is_relative(); });
    return prefixes;
}

bool holds(Extra extra, const fs::path& place) {
    std::error_code unknown;
    const char* program = extraTable[extra].program;
    return fs::is_regular_file(program ? place / program : place, unknown);
}

} // namespace

std::optional<fs::path> findExtra(Extra extra) {
    const Description& description = extraTable[extra];
    if (const fs::path named = variable(description.variable); !named.empty()) {
        return holds(extra, named) ? std::optional(fs::absolute(named)) : std::nullopt;
    }
    for (const fs::path& prefix : prefixesFor(extra)) {
        if (holds(extra, prefix / description.file)) {
            return prefix / description.file;
        }
    }
    return std::nullopt;
}

fs::path requireExtra(Extra extra) {
    if (std::optional<fs::path> found = findExtra(extra)) {
        return *found;
    }
    throw InputError(describeLackOf(extra));
}

std::string describeLackOf(Extra extra) {
    const Description& description = extraTable[extra];
    if (const std::string named = variable(description.variable); !named.empty()) {
        return std::string(description.title) + " is not at " + named + ", where " + description.variable +
               " says it is";
    }
    return std::string(description.title) + " is not installed. Run ./dev extras in Pragmascope's folder, or install " +
           description.package +
           (description.program ? "" : std::string(" and name the file in ") + description.variable);
}

std::vector<Extra> extrasNeededBy(const TrialSpec& trial) {
    std::vector<Extra> extras;
    if (const std::optional<Extra> extra = descriptorOf(trial.engine).extra) {
        extras.push_back(*extra);
    }
    if (trial.replica == Replica::Litestream) {
        extras.push_back(Extra::Litestream);
    }
    if (trial.library == currentLibrary) {
        extras.push_back(Extra::CurrentSqlite);
    }
    return extras;
}

} // namespace pragmascope
