#include "core/sql/query_log.h"

#include "core/sql/log_extent.h"
#include "core/sql/log_formats.h"
#include "core/sql/log_streams.h"
#include "core/sql/sql_splitting.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/text_file.h"

#include <array>
#include <span>

namespace pragmascope {
namespace {

struct FormatReader {
    LogFormat format;
    LogEntries (*findEntries)(std::string_view text);
    void (*read)(const LogEntries& entries, LogCollector& collector);
};

/// Of two formats that find equally many entries the earlier is taken, so those with the vaguest marks come last.
constexpr std::array formatReaders{FormatReader{LogFormat::EfCore, efCoreEntries, readEfCore},
                                   FormatReader{LogFormat::Sequelize, sequelizeEntries, readSequelize},
                                   FormatReader{LogFormat::Gorm, gormEntries, readGorm},
                                   FormatReader{LogFormat::SqlAlchemy, sqlAlchemyEntries, readSqlAlchemy},
                                   FormatReader{LogFormat::Laravel, laravelEntries, readLaravel},
                                   FormatReader{LogFormat::Prisma, prismaEntries, readPrisma},
                                   FormatReader{LogFormat::Django, djangoEntries, readDjango},
                                   FormatReader{LogFormat::Rails, railsEntries, readRails}};

std::optional<QueryLog> readStreams(std::span<const LogStream> streams) {
    const FormatReader* best = nullptr;
    std::size_t most = 0;
    for (const FormatReader& reader : formatReaders) {
        std::size_t count = 0;
        for (const LogStream& stream : streams) {
            count += reader.findEntries(stream.text).size();
        }
        if (count > most) {
            best = &reader;
            most = count;
        }
    }
    if (!best) {
        return std::nullopt;
    }
    LogCollector collector(best->format);
    for (const LogStream& stream : streams) {
        const LogEntries entries = best->findEntries(stream.text);
        collector.begin(stream, entries);
        best->read(entries, collector);
    }
    return collector.finish();
}

// An application's own log has a few words, such as a date and a level, in front of each statement.
LogEntries prefixedEntries(std::string_view text) {
    return entriesOf(text, [](std::string_view line, std::string_view /*rest*/) -> std::optional<std::size_t> {
        constexpr std::size_t longestPrefix = 200;
        for (std::size_t at = line.find(' '); at < longestPrefix; at = line.find(' ', at + 1)) {
            if (startsLikeSql(line.substr(at + 1))) {
                return at + 1;
            }
        }
        return std::nullopt;
    });
}

std::optional<QueryLog> readPrefixedLines(std::span<const LogStream> streams) {
    LogCollector collector(LogFormat::Sql);
    for (const LogStream& stream : streams) {
        const LogEntries entries = prefixedEntries(stream.text);
        collector.begin(stream, entries);
        for (const LogEntry& entry : entries) {
            if (const std::optional<std::string_view> sql = collector.sqlOf(entry)) {
                collector.add(entry, *sql);
            }
        }
    }
    QueryLog log = collector.finish();
    return log.statements.empty() ? std::nullopt : std::optional(std::move(log));
}

QueryLog readPlainSql(std::span<const LogStream> streams) {
    QueryLog log;
    for (const LogStream& stream : streams) {
        const std::string sql = withPlainSpaces(replaceAll(replaceAll(stream.text, "```sql\n", "\n"), "```", ""));
        std::ranges::move(statementsInSql(sql), std::back_inserter(log.statements));
        if (streams.size() > 1) {
            log.workers.resize(log.statements.size(), {stream.source});
        }
    }
    return log;
}

} // namespace

std::string_view nameOf(LogFormat format) {
    using enum LogFormat;
    static constexpr EnumNames<LogFormat> names{
        {Sql, "SQL"},   {Rails, "Rails"},         {Django, "Django"},  {SqlAlchemy, "SQLAlchemy"}, {Prisma, "Prisma"},
        {Gorm, "GORM"}, {Sequelize, "Sequelize"}, {EfCore, "EF Core"}, {Laravel, "Laravel"}};
    return names[format];
}

std::optional<QueryLog> readFrameworkLog(std::string_view text) {
    return readStreams(streamsOf(text));
}

QueryLog readQueryLog(std::string_view bytes) {
    if (bytes.size() > largestQueryFile) {
        throw InputError("it is larger than 64 MiB, which is the limit for queries. The end of a log will do");
    }
    const std::vector<LogStream> streams = streamsOf(decodeText(bytes));
    std::optional<QueryLog> log = readStreams(streams);
    if (log) {
        return std::move(*log);
    }
    QueryLog plain = readPlainSql(streams);
    log = std::ranges::any_of(plain.statements, startsLikeSql) ? std::nullopt : readPrefixedLines(streams);
    return log ? std::move(*log) : std::move(plain);
}

} // namespace pragmascope
