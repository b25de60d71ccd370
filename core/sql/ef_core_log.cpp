// EF Core prints "Executed DbCommand (1ms) [Parameters=[…], CommandType='Text', CommandTimeout='30']", and the
// command below it. Transactions show only at the debug level, as sentences.

#include "core/sql/log_formats.h"
#include "core/sql/log_text.h"
#include "core/support/text_file.h"

#include <array>
#include <unordered_map>

namespace pragmascope {
namespace {

using namespace logtext;

enum class EfEvent { Command, Announcement, Began, Committed, RolledBack, Disposing };

struct EfMessage {
    std::string_view start;
    EfEvent event;
};

constexpr std::array efMessages{EfMessage{"Executed DbCommand (", EfEvent::Command},
                                EfMessage{"Failed executing DbCommand (", EfEvent::Command},
                                EfMessage{"Executing DbCommand [", EfEvent::Announcement},
                                EfMessage{"Began transaction with isolation level", EfEvent::Began},
                                EfMessage{"Committed transaction.", EfEvent::Committed},
                                EfMessage{"Rolled back transaction.", EfEvent::RolledBack},
                                EfMessage{"Disposing transaction.", EfEvent::Disposing}};

EfEvent efEventOf(const LogEntry& entry) {
    return std::ranges::find_if(efMessages, [&](const auto& each) { return entry.body.starts_with(each.start); })
        ->event;
}

// A request keeps its id when it moves to another thread. The console prints it among the scopes, on the line above.
LogWorker efWorkerOf(const LogEntry& entry) {
    const std::string_view scopes = past(entry.lineBefore).starts_with("=> ") ? entry.lineBefore : entry.prefix;
    for (const std::string_view key : {"RequestId:", "TraceId:"}) {
        if (const std::size_t at = scopes.find(key); at != nowhere) {
            const std::string_view id = past(scopes.substr(at + key.size()));
            return {std::string(id.substr(0, id.find_first_of(" ,"))), true};
        }
    }
    // The number behind the logger's name is that of the event.
    const std::size_t event = std::min(entry.prefix.find("Microsoft."), entry.prefix.find("RelationalEventId"));
    return workerIn(entry.prefix.substr(0, event));
}

// Every value is in quotes, but only texts and blobs have a size.
LoggedValue efValueOf(std::string_view text, std::string_view facets) {
    if (text == "?" || text.ends_with("...")) {
        return {};
    }
    if (!contains(facets, "(Size = ")) {
        LoggedValue value = valueOfWord(text);
        return value.kind == LoggedValue::Kind::Constant ? value : LoggedValue{LoggedValue::Kind::Text, value.text};
    }
    if (text.starts_with("0x") && text.size() % 2 == 0 && consistsOf(text.substr(2), "0123456789ABCDEF")) {
        return {LoggedValue::Kind::Constant, "x'" + std::string(text.substr(2)) + "'"};
    }
    return {LoggedValue::Kind::Text, std::string(text)};
}

// Quotes within a value are not escaped, so it ends at the first quote that a facet or the next name follows.
std::size_t endOfEfValue(std::string_view text) {
    std::size_t at = text.find('\'');
    while (at != nowhere && at + 1 < text.size() &&
           !startsWithAny(text.substr(at + 1), {" (Nullable = ", " (Size = ", " (Precision = ", " (Scale = ",
                                                " (DbType = ", ", @", ", $", ", :", ", p"})) {
        at = text.find('\'', at + 1);
    }
    return at;
}

// The list looks like @p0='a' (Size = 1), @p1=NULL (DbType = Int32).
LoggedValue efValuesIn(std::string_view list) {
    LoggedValue values;
    for (std::size_t equals = list.find('='); equals != nowhere; equals = list.find('=')) {
        const std::string_view name = list.substr(0, equals);
        list.remove_prefix(equals + 1);
        const bool isNull = skip(list, "NULL");
        const std::size_t end = !isNull && skip(list, "'") ? endOfEfValue(list) : nowhere;
        if (!isNull && end == nowhere) {
            break;
        }
        const std::string_view text = isNull ? "NULL" : list.substr(0, end);
        list.remove_prefix(isNull ? 0 : end + 1);
        const std::string_view facets = list.substr(0, list.find(", "));
        list = past(list.substr(facets.size()), ", ");
        values.items.push_back(efValueOf(text, isNull ? "" : facets));
        values.items.back().key = name;
    }
    return values;
}

// Returns the command with its values. Without the format ":lj", Serilog puts each part of a message in quotes.
std::optional<std::string> efCommandOf(const LogEntry& entry, LogCollector& collector) {
    const std::size_t listEnd = entry.body.find("], CommandType=");
    const std::size_t end = listEnd == nowhere ? nowhere : entry.body.find("']", listEnd);
    if (end == nowhere) {
        collector.leaveOut(entry, Omission::CutShort);
        return std::nullopt;
    }
    std::string_view list = entry.body.substr(0, listEnd);
    list.remove_prefix(std::min(list.find("=["), list.size() - 2) + 2);
    std::string_view command = entry.body.substr(end + 2);
    if (skip(command, "\"\n\"")) {
        const std::optional<LoggedValue> quoted = takeValue(command);
        if (!quoted) {
            collector.leaveOut(entry, Omission::CutShort);
            return std::nullopt;
        }
        return withValues(quoted->text, efValuesIn(takeValue(list).value_or(LoggedValue{}).text));
    }
    const std::int64_t line = entry.line + std::ranges::count(entry.body.substr(0, end), '\n');
    // Serilog's templates often end with the message's other properties.
    const auto sql = collector.sqlOf({.line = line, .body = command}, [](auto rest) { return rest.starts_with('{'); });
    // The console indents every line of a message, also within a value.
    const std::string indent = consistsOf(entry.prefix, " ") ? "\n      " : "\n";
    return sql ? std::optional(withValues(*sql, efValuesIn(replaceAll(list, indent, "\n")))) : std::nullopt;
}

/// Disposing of a transaction that has not ended rolls it back, with no other message.
struct EfTransactions {
    int open = 0;
    int ended = 0; ///< These have yet to be disposed of.

    std::string_view sqlFor(EfEvent event) {
        if (event == EfEvent::Began) {
            ++open;
            return "BEGIN IMMEDIATE"; // Microsoft.Data.Sqlite sends this unless it is asked to defer.
        }
        if (event == EfEvent::Disposing && (ended > 0 || open == 0)) {
            ended = std::max(ended - 1, 0);
            return "";
        }
        open = std::max(open - 1, 0);
        ended += event == EfEvent::Disposing ? 0 : 1;
        return event == EfEvent::Committed ? "COMMIT" : "ROLLBACK";
    }
};

} // namespace

LogEntries efCoreEntries(std::string_view text) {
    if (!contains(text, " DbCommand (")) {
        return {};
    }
    return entriesOf(text, [](std::string_view line, std::string_view) {
        std::optional<std::size_t> at;
        for (const EfMessage& message : efMessages) {
            at = at ? at : findMark(line, message.start);
        }
        return at;
    });
}

void readEfCore(const LogEntries& entries, LogCollector& collector) {
    const bool showsTransactions = std::ranges::count(entries, EfEvent::Began, efEventOf) > 0;
    std::unordered_map<std::string, EfTransactions> transactions;
    for (const LogEntry& entry : entries) {
        const EfEvent event = efEventOf(entry);
        const LogWorker worker = efWorkerOf(entry);
        if (event == EfEvent::Command) {
            const std::string sql = efCommandOf(entry, collector).value_or("");
            // Before version 7, SaveChanges reads back what it wrote, and always does so in a transaction.
            const bool isWrapped = !showsTransactions && contains(sql, "changes()");
            collector.add(entry, isWrapped ? "BEGIN IMMEDIATE;" + sql + ";COMMIT" : sql, worker);
        } else if (event != EfEvent::Announcement) {
            collector.add(entry, transactions[worker.name].sqlFor(event), worker);
        }
    }
}

} // namespace pragmascope
