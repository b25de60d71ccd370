// Sequelize prints "Executing (ID): SELECT …; VALUES", where ID is "default" or that of a transaction. With
// `benchmark` it prints "Executed (ID): … Elapsed time: 2ms".

#include "core/sql/log_formats.h"
#include "core/sql/log_text.h"

namespace pragmascope {
namespace {

using namespace logtext;

constexpr std::string_view elapsedTime = "Elapsed time: ";

// Given console.log as its logger, Sequelize also prints an object of options.
bool startsSequelizeTail(std::string_view rest) {
    return startsWithAny(rest, {elapsedTime, "{", "with parameters "});
}

// The values are JSON: either one object, or the items of an array without its brackets.
LoggedValue sequelizeValuesIn(std::string_view tail) {
    tail = past(firstLineOf(tail), "; ");
    tail = tail.substr(0, tail.rfind(elapsedTime));
    skip(tail, "with parameters ");
    if (tail.ends_with(" {")) {
        tail.remove_suffix(2);
    }
    const bool isObject = tail.starts_with("{") && !tail.starts_with(R"({"type":"Buffer")");
    return (isObject ? takeValue(tail) : takeItems(tail)).value_or(LoggedValue{});
}

} // namespace

LogEntries sequelizeEntries(std::string_view text) {
    return entriesOf(text, [](std::string_view line, std::string_view) -> std::optional<std::size_t> {
        const std::optional<std::size_t> executing = findMark(line, "Executing (");
        const std::optional<std::size_t> at = executing ? executing : findMark(line, "Executed (");
        const std::size_t end = at ? line.find(')', *at) : nowhere;
        if (end == nowhere || !line.substr(end).starts_with("):")) {
            return std::nullopt;
        }
        const std::string_view id = line.substr(0, end).substr(line.find('(', *at) + 1);
        return id == "default" || id.size() >= 16 ? std::optional(end + 2) : std::nullopt;
    });
}

void readSequelize(const LogEntries& entries, LogCollector& collector) {
    for (const LogEntry& entry : entries) {
        if (const std::optional<std::string_view> sql = collector.sqlOf(entry, startsSequelizeTail)) {
            std::string_view id = entry.prefix.substr(entry.prefix.rfind('(') + 1);
            id.remove_suffix(2);
            collector.add(entry, withValues(*sql, sequelizeValuesIn(entry.body.substr(sql->size()))),
                          id == "default" ? LogWorker{} : LogWorker{std::string(id), true});
        }
    }
}

} // namespace pragmascope
