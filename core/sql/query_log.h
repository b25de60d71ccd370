#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmascope {

constexpr std::size_t largestQueryFile = std::size_t{64} << 20;

enum class LogFormat { Sql, Rails, Django, SqlAlchemy, Prisma, Gorm, Sequelize, EfCore, Laravel };

/// Returns the name as its makers write it, such as "EF Core".
std::string_view nameOf(LogFormat format);

/// Stands for SQLAlchemy's "BEGIN (implicit)", which Python's sqlite3 module puts off until the first write.
constexpr std::string_view implicitBegin = "BEGIN /* implicit */ TRANSACTION";

/// Whatever a log says about who ran a statement: a container, a process, a thread, a request or a transaction.
struct LogWorker {
    std::string name;      ///< This is empty where the log does not say.
    bool isSerial = false; ///< A thread or a request does one thing at a time, while a process may have threads.
};

struct QueryLog {
    std::vector<std::string> statements; ///< Values that the log lists apart are written in as literals.
    std::vector<std::string> notes; ///< Each sentence gives a reason why statements were left out, and quotes no value.
    std::vector<std::int64_t>
        lines{};         ///< The line on which each statement begins, from 1. Only a framework's log has these.
    bool isWhole = true; ///< This is false if some SQL of a framework's log was cut short or not understood.
    LogFormat format = LogFormat::Sql;
    std::vector<LogWorker> workers{}; ///< There is one for each statement, or none at all.
};

/// Reads a file of SQL, a trace with one statement a line, or a framework's log, from its bytes. A statement is given
/// whole or is left out with a note. Throws InputError past the limit, or if the bytes are not text.
QueryLog readQueryLog(std::string_view bytes);

/// Returns nothing unless the text is the log of one of the frameworks in LogFormat.
std::optional<QueryLog> readFrameworkLog(std::string_view text);

} // namespace pragmascope
