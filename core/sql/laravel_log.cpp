// Laravel has no query log of its own. Applications write one from DB::listen or DB::getQueryLog, so a line of
// laravel.log has a label of their choice, the SQL, and then the bindings and the time in some form.

#include "core/sql/log_formats.h"
#include "core/sql/log_objects.h"
#include "core/sql/log_text.h"
#include "core/support/spelling.h"

namespace pragmascope {
namespace {

using namespace logtext;

std::optional<std::size_t> startOfLaravelSql(std::string_view line, std::string_view rest) {
    constexpr std::size_t longestLabel = 60;
    for (const std::string_view level : {".DEBUG: ", ".INFO: ", ".NOTICE: ", ".WARNING: "}) {
        const std::optional<std::size_t> mark = findMark(line, level);
        const std::size_t from = mark ? *mark + level.size() : line.size();
        for (std::size_t at = from; at < std::min(line.size(), from + longestLabel) && line[at] != '{'; ++at) {
            // A label ends with a sign, so that the last words of a sentence are not taken for SQL.
            const bool followsALabel = line[at - 1] == ' ' && contains(":])|>-", line.substr(at - 2, 1));
            if (followsALabel && startsLikeSql(rest.substr(at))) {
                return at;
            }
        }
    }
    return std::nullopt;
}

// Laravel quotes names with double quotes, so a square bracket begins the bindings or the time.
bool startsLaravelTail(std::string_view rest) {
    if (startsWithAny(rest, {"[", "{"})) {
        return true;
    }
    const std::string label = lowercase(past(rest.substr(0, 24), " ,;|-("));
    const std::string_view unit = past(label, "0123456789. ");
    return startsWithAny(label, {"bindings:", "params:", "time:", "duration:", "bindings="}) ||
           (unit.size() < label.size() && startsWithAny(unit, {"ms)", "ms ", "ms\n"}));
}

LoggedValue laravelValuesIn(std::string_view tail) {
    // The bindings may span lines, since Laravel's formatter turns an escaped newline into a real one.
    tail.remove_prefix(std::min(firstLineOf(tail).find_first_of("[{"), tail.size()));
    const LoggedValue values = takeValue(tail).value_or(LoggedValue{});
    const LoggedValue* bindings = values.member({"bindings", "params"});
    return bindings ? *bindings : values;
}

} // namespace

LogEntries laravelEntries(std::string_view text) {
    const bool hasObjects = contains(text, "bindings\"") || contains(text, "bindings'") || contains(text, ".INFO: ") ||
                            contains(text, ".DEBUG: ");
    if (!hasObjects && !contains(text, ".NOTICE: ") && !contains(text, ".WARNING: ")) {
        return {};
    }
    return entriesOf(text, [&](std::string_view line, std::string_view rest) {
        const std::optional<std::size_t> at = startOfLaravelSql(line, rest);
        return at || !hasObjects ? at : startOfQueryKey(line);
    });
}

void readLaravel(const LogEntries& entries, LogCollector& collector) {
    for (const LogEntry& entry : entries) {
        if (readQueryObjects(entry, collector)) {
            continue;
        }
        if (const std::optional<std::string_view> sql = collector.sqlOf(entry, startsLaravelTail)) {
            // A label may hold a number, such as the query's time, which names no worker.
            collector.add(entry, withValues(*sql, laravelValuesIn(entry.body.substr(sql->size()))),
                          workerIn(entry.prefix.substr(0, entry.prefix.find(": "))));
        }
    }
}

} // namespace pragmascope
