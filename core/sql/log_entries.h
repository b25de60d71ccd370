#pragma once

// A log is read in two passes: first where each entry begins, and then what it holds before the next one. An open
// quote therefore costs one entry, and no text is searched twice.

#include "core/sql/log_extent.h"
#include "core/sql/log_streams.h"
#include "core/sql/log_values.h"
#include "core/sql/query_log.h"

#include <functional>
#include <map>

namespace pragmascope {

struct LogEntry {
    std::int64_t line = 0;       ///< Lines are counted within the stream, from 0.
    std::string_view lineBefore; ///< Some loggers print a heading there.
    std::string_view prefix;     ///< This is what the entry's first line holds before the body.
    std::string_view body;       ///< It runs to the next entry, so other messages may follow the SQL.
};

using LogEntries = std::vector<LogEntry>;

/// Is given a line and the text from that line on. Returns where in the line a body begins, if one does.
using EntryStart = std::function<std::optional<std::size_t>(std::string_view line, std::string_view rest)>;

LogEntries entriesOf(std::string_view text, const EntryStart& startOfBody);

/// Finds a logger's mark in a line, unless the line is SQL that merely quotes the mark or has it in a comment.
std::optional<std::size_t> findMark(std::string_view line, std::string_view mark);

enum class Omission { CutShort, Stray, Cached };

/// Gathers the statements of a log's streams, and counts what is left out.
class LogCollector {
public:
    explicit LogCollector(LogFormat format) { log_.format = format; }

    /// The stream must live until the next one begins.
    void begin(const LogStream& stream, const LogEntries& entries);

    /// Returns the SQL that the entry's body begins with. Returns nothing, and notes so, if it is cut short.
    std::optional<std::string_view> sqlOf(const LogEntry& entry, EndOfSql isEnd = nullptr);
    /// Takes the statements in `sql`. Unless a worker is given, it is looked for in the entry's prefix.
    void add(const LogEntry& entry, std::string_view sql, const std::optional<LogWorker>& worker = {});
    void leaveOut(const LogEntry& entry, Omission reason) { count(reason, entry.line); }
    /// Looks for queries in the lines of the body that follow its first `length` characters.
    void passOver(const LogEntry& entry, std::size_t length);

    QueryLog finish();

private:
    struct Statement {
        std::int64_t line = 0;
        std::string sql;
        LogWorker worker;
    };

    struct Tally {
        std::int64_t count = 0;
        std::int64_t firstLine = 0;
    };

    std::int64_t lineInFile(std::int64_t line) const;
    void count(Omission reason, std::int64_t line);
    void lookForQueries(std::string_view lines, std::int64_t line);
    void addNote(Omission reason, std::string_view noun, std::string_view explanation);

    const LogStream* stream_ = nullptr;
    std::vector<Statement> statements_;
    std::map<Omission, Tally> omissions_;
    QueryLog log_;
};

} // namespace pragmascope
