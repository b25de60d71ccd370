// Prisma prints "prisma:query SELECT …" by itself. Its query events, which have the values, are printed by the
// application: as lines that begin with "Query:" and "Params:", or as whole objects.

#include "core/sql/log_formats.h"
#include "core/sql/log_objects.h"
#include "core/sql/log_text.h"

#include <cstdlib>

namespace pragmascope {
namespace {

using namespace logtext;

bool startsPrismaTail(std::string_view rest) {
    skip(rest, ", ");
    return startsWithAny(rest, {"Params:", "params:", "Duration:"});
}

LoggedValue prismaValuesIn(std::string_view tail) {
    for (const std::string_view label : {"Params:", "params:"}) {
        if (const std::size_t at = tail.find(label); at != nowhere) {
            tail.remove_prefix(at + label.size());
            return takeValue(tail).value_or(LoggedValue{});
        }
    }
    return {};
}

} // namespace

LogEntries prismaEntries(std::string_view text) {
    const bool hasEvents = has(text, "Params:") || has(text, "params") || has(text, "`main`.");
    if (!hasEvents && !has(text, "prisma:query")) {
        return {};
    }
    return entriesOf(text, [&](std::string_view line, std::string_view rest) -> std::optional<std::size_t> {
        for (const std::string_view mark : {"prisma:query", "Query:"}) {
            if (const auto at = findMark(line, mark); at && startsLikeSql(rest.substr(*at + mark.size()))) {
                return *at + mark.size();
            }
        }
        return hasEvents ? startOfQueryKey(line) : std::nullopt;
    });
}

void readPrisma(const LogEntries& entries, LogCollector& collector) {
    // An application that has turned on both forms logs each statement twice.
    const auto isBuiltIn = [](const LogEntry& entry) { return entry.prefix.ends_with("prisma:query"); };
    const bool hasBoth = std::abs(2 * std::ranges::count_if(entries, isBuiltIn) - std::ssize(entries)) <= 1 &&
                         entries.size() > 1;
    for (const LogEntry& entry : entries) {
        if ((hasBoth && isBuiltIn(entry)) || readQueryObjects(entry, collector)) {
            continue;
        }
        if (const std::optional<std::string_view> sql = collector.sqlOf(entry, startsPrismaTail)) {
            collector.add(entry, withValues(*sql, prismaValuesIn(entry.body.substr(sql->size()))));
        }
    }
}

} // namespace pragmascope
