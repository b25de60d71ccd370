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
            return prismaValuesOf(tail.substr(at + label.size()));
        }
    }
    return {};
}

// With a driver adapter, Prisma logs `-- Implicit "COMMIT" query via underlying driver`. Returns the quoted word.
std::string_view implicitQueryIn(std::string_view text) {
    text = past(text, " ");
    return skip(text, "-- Implicit \"") ? text.substr(0, text.find_first_of("\"\n")) : "";
}

} // namespace

LogEntries prismaEntries(std::string_view text) {
    const bool hasEvents = contains(text, "Params:") || contains(text, "params") || contains(text, "`main`.");
    if (!hasEvents && !contains(text, "prisma:query")) {
        return {};
    }
    return entriesOf(text, [&](std::string_view line, std::string_view rest) -> std::optional<std::size_t> {
        for (const std::string_view mark : {"prisma:query", "Query:"}) {
            const std::optional<std::size_t> at = findMark(line, mark);
            const std::string_view body = at ? rest.substr(*at + mark.size()) : "";
            if (!implicitQueryIn(body).empty() || startsLikeSql(body)) {
                return *at + mark.size();
            }
        }
        return hasEvents ? startOfQueryKey(line) : std::nullopt;
    });
}

void readPrisma(const LogEntries& entries, LogCollector& collector) {
    // An application that has turned on both forms logs each statement twice.
    const auto isBuiltIn = [](const LogEntry& entry) { return entry.prefix.ends_with("prisma:query"); };
    const bool hasBoth =
        std::abs(2 * std::ranges::count_if(entries, isBuiltIn) - std::ssize(entries)) <= 1 && entries.size() > 1;
    for (const LogEntry& entry : entries) {
        if ((hasBoth && isBuiltIn(entry)) || readQueryObjects(entry, collector)) {
            continue;
        }
        if (const std::string_view implicit = implicitQueryIn(entry.body); !implicit.empty()) {
            collector.add(entry, implicit);
            collector.passOver(entry, 0);
        } else if (const std::optional<std::string_view> sql = collector.sqlOf(entry, startsPrismaTail)) {
            collector.add(entry, withValues(*sql, prismaValuesIn(entry.body.substr(sql->size()))));
        }
    }
}

} // namespace pragmascope
