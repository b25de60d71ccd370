// Rails and Django both print a statement behind its time in brackets.

#include "core/sql/log_formats.h"
#include "core/sql/log_text.h"
#include "core/sql/sql_splitting.h"

#include <algorithm>

namespace pragmascope {
namespace {

using namespace logtext;

/// Django ends every logged statement with this text.
constexpr std::string_view djangoEnding = "; args=";

// Measures the time that `text` begins with: Rails's "(0.3ms)" or "(db time 0.3ms)", or Django's "(0.001)".
std::size_t lengthOfTime(std::string_view text) {
    const std::size_t digits = text.starts_with("(db time ") ? 9 : 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789.", digits), text.size());
    if (text.substr(digits, end - digits).find('.') == nowhere) {
        return 0;
    }
    if (text.substr(end).starts_with("ms)")) {
        return end + 3;
    }
    return text.substr(end).starts_with(')') ? end + 1 : 0;
}

// Finds where the SQL begins, if the line opens a log entry. The SQL may begin on a later line.
std::optional<std::size_t> startOfTimedSql(std::string_view line, std::string_view rest, LogFormat format) {
    constexpr std::size_t lookAhead = 2000;
    // A model can be named like a keyword, as in "Release Load (0.1ms)", but Rails indents its lines.
    if (const auto first = Tokenizer(line).next(); first && beginsAStatement(*first) && !line.starts_with("  ")) {
        return std::nullopt;
    }
    for (auto open = line.find('('); open < lookAhead; open = line.find('(', open + 1)) {
        std::size_t at = open + lengthOfTime(line.substr(open, 32));
        const bool isInMilliseconds = line.substr(0, at).ends_with("ms)");
        // In plain SQL, "(0.5)" is an argument.
        if (at == open || (format == LogFormat::Django ? isInMilliseconds : open > 0 && !isInMilliseconds)) {
            continue;
        }
        // Django's executemany() logs "3 times: INSERT …".
        if (const auto times = line.substr(at, 20).find(" times: "); times != nowhere) {
            at += times + 8;
        }
        if (const auto word = Tokenizer(rest.substr(at, lookAhead)).next(); word && beginsAStatement(*word)) {
            return at;
        }
    }
    return std::nullopt;
}

// Returns nothing if the ending is missing, as where the log was cut.
std::optional<std::size_t> lengthOfDjangoStatement(std::string_view entry) {
    for (std::size_t at = 0; at < entry.size();) {
        const auto [kind, length] = lexemeAt(entry.substr(at));
        if (entry.substr(at).starts_with(djangoEnding) ||
            (kind == Token::Kind::Comment && entry.substr(at, length).find(djangoEnding) != nowhere)) {
            return at;
        }
        at += length;
    }
    return std::nullopt;
}

// A text that Django logs can hold lines that look like entries. Returns the entry with those lines in its body.
LogEntry withQuotedEntries(const LogEntries& entries, std::size_t& index, int& searchesLeft) {
    constexpr std::size_t longestLookedAt = 20'000;
    LogEntry entry = entries[index];
    if (lengthOfDjangoStatement(entry.body) || hasClosedQuotes(entry.body) || searchesLeft-- <= 0) {
        return entry;
    }
    const std::string_view rest(entry.body.begin(), entries.back().body.end());
    const std::size_t length = lengthOfDjangoStatement(rest.substr(0, longestLookedAt)).value_or(0);
    while (entry.body.size() < length) {
        entry.body = {entry.body.begin(), entries[++index].body.end()};
    }
    return entry;
}

// Rails lists pairs of a name and a value, as in [["id", 7], ["LIMIT", 1]].
LoggedValue railsValuesIn(std::string_view text) {
    LoggedValue values = (text.starts_with("[[") ? takeValue(text) : std::nullopt).value_or(LoggedValue{});
    for (LoggedValue& pair : values.items) {
        pair = pair.items.size() == 2 ? LoggedValue(std::move(pair.items[1])) : LoggedValue{};
    }
    return values;
}

} // namespace

LogEntries railsEntries(std::string_view text) {
    return entriesOf(text, [](auto line, auto rest) { return startOfTimedSql(line, rest, LogFormat::Rails); });
}

void readRails(const LogEntries& entries, LogCollector& collector) {
    for (const LogEntry& entry : entries) {
        const auto sql = collector.sqlOf(entry, [](std::string_view rest) { return rest.starts_with("[["); });
        if (sql && contains(entry.prefix, "CACHE ")) {
            collector.leaveOut(entry, Omission::Cached);
        } else if (sql) {
            // A comment of query log tags can stand between the statement and its values.
            const std::string_view tail = firstLineOf(entry.body.substr(sql->size()));
            collector.add(entry, withValues(*sql, railsValuesIn(tail.substr(std::min(tail.find("[["), tail.size())))));
        }
    }
}

LogEntries djangoEntries(std::string_view text) {
    if (!contains(text, djangoEnding)) {
        return {};
    }
    return entriesOf(text, [](auto line, auto rest) { return startOfTimedSql(line, rest, LogFormat::Django); });
}

void readDjango(const LogEntries& entries, LogCollector& collector) {
    int searchesLeft = 10'000; // A log full of open quotes would otherwise take minutes.
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const LogEntry entry = withQuotedEntries(entries, index, searchesLeft);
        if (const std::optional<std::size_t> length = lengthOfDjangoStatement(entry.body)) {
            collector.add(entry, entry.body.substr(0, *length),
                          workerIn(entry.prefix.substr(0, entry.prefix.rfind('('))));
            collector.passOver(entry, *length);
        } else {
            collector.leaveOut(entry, Omission::CutShort);
        }
    }
}

} // namespace pragmascope
