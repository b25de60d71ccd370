#include "core/datasets/script.h"

#include "core/datasets/dump.h"
#include "core/datasets/script_reader.h"
#include "core/support/errors.h"
#include "core/support/format.h"

namespace pragmascope {
namespace {

// Gives advice on input that only the sqlite3 shell understands.
std::string_view adviceOn(std::string_view message, std::string_view rest) {
    if (message.find("generate_series") != std::string_view::npos) {
        return ". Only the sqlite3 shell has it: count with WITH RECURSIVE instead";
    }
    if (message.find("writable_schema") != std::string_view::npos) {
        return ". For the output of .dump, save it as a file and use dataset.script";
    }
    if (rest.starts_with('.') && rest.size() > 1) {
        return ". Dot commands belong to the sqlite3 shell";
    }
    const bool isAFileName = rest.ends_with(".sql") && rest.find(' ') == std::string_view::npos;
    return isAFileName ? ". For a file of SQL, use dataset.script" : "";
}

class ScriptRun {
public:
    ScriptRun(const DatasetSpec& spec, const DiskWatch& disk, const JobMonitor& monitor, Duration stallLimit)
        : reader_(spec), isAFile_(!spec.script.empty()), disk_(disk), monitor_(monitor), stallLimit_(stallLimit) {}

    void runOn(sqlite::Connection& connection) {
        // SQL that is written into an experiment was meant for this SQLite, so all of it must work.
        DumpLoader loader(connection, isAFile_ ? DumpLoader::Unsupported::LeaveOut : DumpLoader::Unsupported::Refuse);
        const auto runAll = [&] {
            while (std::optional<Sql> next = reader_.next()) {
                statement_ = std::move(*next);
                at_ = 0;
                loader.run(statement_.text, at_);
                advancedAt_ = Clock::now();
                at_ = 0;
                checkProgress();
            }
        };
        try {
            connection.supervise([&] { checkProgress(); }, runAll);
            loader.finish();
        } catch (const sqlite::Error& error) {
            if (sqlite::isOutOfMemory(error.code())) {
                refuse("it needs more memory than run.memory_limit allows");
            }
            if (sqlite::isBreakdown(error.code())) {
                throw;
            }
            const std::string reason = withVersionNeeded(loader.explain(error));
            const std::string_view text = statement_.text;
            refuse(reason + std::string(adviceOn(reason, text.substr(std::min(at_, text.size())))));
        }
    }

private:
    void checkProgress() {
        const TimePoint now = Clock::now();
        if (now - lookedAt_ < 20ms) {
            return;
        }
        lookedAt_ = now;
        monitor_({Phase::Building, reader_.fractionDone()});
        if (const std::int64_t grown = disk_.growth(); grown != std::exchange(grown_, grown)) {
            advancedAt_ = now;
        }
        if (grown_ >= disk_.limit()) {
            refuse("the data passed the disk limit of " + formatBytes(disk_.limit()) +
                   ". If it is meant to be that large, raise run.disk_limit");
        }
        if (now - advancedAt_ > stallLimit_) {
            refuse("this statement added no data for " + formatDuration(stallLimit_) + ", and was stopped");
        }
    }

    [[noreturn]] void refuse(const std::string& reason) const {
        throw InputError(statement_.place.within(statement_.text, at_), "the dataset's SQL", reason);
    }

    ScriptReader reader_;
    bool isAFile_;
    const DiskWatch& disk_;
    const JobMonitor& monitor_;
    Duration stallLimit_;
    Sql statement_;
    std::size_t at_ = 0; ///< An offset in the statement's text.
    std::int64_t grown_ = 0;
    TimePoint lookedAt_;
    TimePoint advancedAt_ = Clock::now();
};

} // namespace

void runScript(sqlite::Connection& connection, const DatasetSpec& spec, const DiskWatch& disk,
               const JobMonitor& monitor, Duration stallLimit) {
    // With no journal at all, a ROLLBACK in the script would corrupt the file.
    connection.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    ScriptRun(spec, disk, monitor, stallLimit).runOn(connection);
    if (connection.pragma("page_count") == PragmaValue(0)) {
        connection.setPragma("user_version", 0); // A database without tables still needs its header.
    }
}

} // namespace pragmascope
