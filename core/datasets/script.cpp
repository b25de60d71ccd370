#include "core/datasets/script.h"

#include "core/datasets/dump.h"
#include "core/sqlite/guard.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/text_file.h"

#include <sqlite3.h>

namespace pragmascope {
namespace {

constexpr std::size_t largestScript = std::size_t{256} << 20;

// What is typed for the sqlite3 shell, or saved by it, and means nothing to the library.
std::string_view adviceOn(std::string_view message, std::string_view rest) {
    if (message.find("generate_series") != std::string_view::npos) {
        return ". Only the sqlite3 shell has it: count with WITH RECURSIVE instead";
    }
    if (message.find("writable_schema") != std::string_view::npos) {
        return ". A dump uses it for virtual tables: create those with CREATE VIRTUAL TABLE, and insert their rows";
    }
    if (rest.starts_with('.') && rest.size() > 1) {
        return ". Dot commands belong to the sqlite3 shell";
    }
    const bool isAFileName = rest.ends_with(".sql") && rest.find(' ') == std::string_view::npos;
    return isAFileName ? ". For a file of SQL, use dataset.script" : "";
}

class ScriptRun {
public:
    ScriptRun(const Sql& script, const DiskWatch& disk, const JobMonitor& monitor, Duration patience)
        : script_(script), disk_(disk), monitor_(monitor), patience_(patience) {}

    void runOn(sqlite::Connection& connection) {
        sqlite::Guard guard(connection, sqlite::SqlSource::Script);
        sqlite3_db_config(connection.handle(), SQLITE_DBCONFIG_DEFENSIVE,
                          hasRestoredVirtualTables(script_.text) ? 0 : 1, nullptr);
        const auto runEach = [&](sqlite::Statement statement) {
            if (statement.parameterCount() > 0) {
                refuse("parameters have no values here. They are for operations");
            }
            statement.run();
            advancedAt_ = Clock::now();
            look();
        };
        try {
            connection.supervise([&] { look(); }, [&] { connection.forEachStatement(script_.text, at_, runEach); });
            if (!sqlite3_get_autocommit(connection.handle())) {
                connection.execute("COMMIT");
            }
        } catch (const sqlite::Error& error) {
            if (sqlite::isOutOfMemory(error.code())) {
                refuse("it needs more memory than run.memory_limit allows");
            }
            if (sqlite::isBreakdown(error.code())) {
                throw;
            }
            const std::string reason = guard.explain(error);
            refuse(reason + std::string(adviceOn(reason, std::string_view(script_.text).substr(at_))));
        }
    }

private:
    void look() {
        const TimePoint now = Clock::now();
        if (now - lookedAt_ < 20ms) {
            return;
        }
        lookedAt_ = now;
        monitor_({Phase::Building, static_cast<double>(at_) / static_cast<double>(script_.text.size())});
        if (const std::int64_t grown = disk_.growth(); grown != std::exchange(grown_, grown)) {
            advancedAt_ = now;
        }
        if (grown_ >= disk_.limit()) {
            refuse("the data passed the disk limit of " + formatBytes(disk_.limit()) +
                   ". If it is meant to be that large, raise run.disk_limit");
        }
        if (now - advancedAt_ > patience_) {
            refuse("this statement added no data for " + formatDuration(patience_) + ", and was stopped");
        }
    }

    [[noreturn]] void refuse(const std::string& reason) const {
        throw InputError(script_.place.prefixFor(script_.text, at_) + "the dataset's SQL: " + reason);
    }

    const Sql& script_;
    const DiskWatch& disk_;
    const JobMonitor& monitor_;
    Duration patience_;
    std::size_t at_ = 0;
    std::int64_t grown_ = 0;
    TimePoint lookedAt_;
    TimePoint advancedAt_ = Clock::now();
};

} // namespace

Sql scriptOf(const DatasetSpec& spec) {
    if (spec.script.empty()) {
        return {withoutInternalTables(spec.sql.text), spec.sql.place};
    }
    try {
        requireRegularFile(spec.script);
    } catch (const InputError& error) {
        throw InputError(std::string("dataset.script: ") + error.what());
    }
    if (sizeOf(spec.script) > static_cast<std::int64_t>(largestScript)) {
        throw InputError(spec.script + ": the file is larger than the limit of 256 MiB for a script");
    }
    Sql script{withVirtualTablesCreated(
                   withoutInternalTables(withPlainSpaces(plainUtf8(readAtMost(spec.script, largestScript))))),
               {spec.script, 1}};
    if (script.text.find('\0') != std::string::npos) {
        throw InputError(spec.script + ": this is not a text file. A script is SQL, such as the output of .dump. For a "
                                       "database, use dataset.file");
    }
    return script;
}

void runScript(sqlite::Connection& connection, const Sql& script, const DiskWatch& disk, const JobMonitor& monitor,
               Duration patience) {
    // With no journal at all, a ROLLBACK in the script would corrupt the file.
    connection.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    ScriptRun(script, disk, monitor, patience).runOn(connection);
    if (connection.pragma("page_count") == PragmaValue(0)) {
        connection.setPragma("user_version", 0); // A database without tables still needs its header.
    }
}

} // namespace pragmascope
