#include "core/sql/log_entries.h"

#include "core/sql/log_text.h"
#include "core/sql/sql_splitting.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {

LogEntries entriesOf(std::string_view text, const EntryStart& startOfBody) {
    LogEntries entries;
    std::string_view lineBefore;
    for (std::int64_t number = 0; !text.empty(); ++number) {
        const std::string_view rest = text;
        const std::string_view line = logtext::takeLine(text);
        if (const std::optional<std::size_t> start = line.empty() ? std::nullopt : startOfBody(line, rest)) {
            if (!entries.empty()) {
                entries.back().body.remove_suffix(rest.size());
            }
            entries.push_back({number, lineBefore, line.substr(0, *start), rest.substr(*start)});
        }
        lineBefore = line;
    }
    return entries;
}

std::optional<std::size_t> findMark(std::string_view line, std::string_view mark) {
    const std::size_t at = line.find(mark);
    if (at == logtext::nowhere) {
        return std::nullopt;
    }
    const std::string_view before = logtext::past(line.substr(0, at));
    const bool isInSql = std::ranges::count(before, '\'') % 2 == 1 || logtext::startsWithAny(before, {"--", "/*"}) ||
                         startsLikeSql(before);
    return isInSql ? std::nullopt : std::optional(at);
}

void LogCollector::begin(const LogStream& stream, const LogEntries& entries) {
    stream_ = &stream;
    const std::string_view text = stream.text;
    lookForQueries(entries.empty() ? text : text.substr(0, entries.front().prefix.data() - text.data()), 0);
}

std::optional<std::string_view> LogCollector::sqlOf(const LogEntry& entry, EndOfSql isEnd) {
    const std::optional<std::size_t> length = lengthOfLoggedSql(entry.body, isEnd);
    if (!length) {
        leaveOut(entry, Omission::CutShort);
        return std::nullopt;
    }
    passOver(entry, *length);
    return entry.body.substr(0, *length);
}

void LogCollector::add(const LogEntry& entry, std::string_view sql, const std::optional<LogWorker>& worker) {
    LogWorker whose = worker ? *worker : workerIn(entry.prefix);
    if (!stream_->source.empty()) {
        whose.name = stream_->source + (whose.name.empty() ? "" : " ") + whose.name;
    }
    // A name is kept for each statement, so a huge one would multiply.
    whose.name.resize(std::min<std::size_t>(whose.name.size(), 200));
    for (std::string& statement : statementsInSql(sql)) {
        statements_.push_back({lineInFile(entry.line), std::move(statement), whose});
    }
}

void LogCollector::passOver(const LogEntry& entry, std::size_t length) {
    const std::size_t end = length + logtext::firstLineOf(entry.body.substr(length)).size();
    lookForQueries(entry.body.substr(end), entry.line + std::ranges::count(entry.body.substr(0, end), '\n'));
}

QueryLog LogCollector::finish() {
    if (!std::ranges::is_sorted(statements_, {}, &Statement::line)) {
        std::ranges::stable_sort(statements_, {}, &Statement::line);
    }
    for (Statement& statement : statements_) {
        log_.statements.push_back(std::move(statement.sql));
        log_.lines.push_back(statement.line);
        log_.workers.push_back(std::move(statement.worker));
    }
    addNote(Omission::CutShort, "statement", "the log does not hold to its end");
    addNote(Omission::Stray, "line", fmt::format("may hold SQL, but not in a form that {} logs", nameOf(log_.format)));
    log_.isWhole = log_.notes.empty();
    addNote(Omission::Cached, "read", "Rails answered from its own cache");
    return std::move(log_);
}

std::int64_t LogCollector::lineInFile(std::int64_t line) const {
    return line < std::ssize(stream_->fileLines) ? stream_->fileLines[line] : line + 1;
}

void LogCollector::count(Omission reason, std::int64_t line) {
    Tally& tally = omissions_[reason];
    tally.firstLine = tally.count++ == 0 ? lineInFile(line) : std::min(tally.firstLine, lineInFile(line));
}

void LogCollector::lookForQueries(std::string_view lines, std::int64_t line) {
    for (; !lines.empty(); ++line) {
        if (mentionsAQuery(logtext::takeLine(lines))) {
            count(Omission::Stray, line);
        }
    }
}

void LogCollector::addNote(Omission reason, std::string_view noun, std::string_view explanation) {
    if (const Tally& tally = omissions_[reason]; tally.count > 0) {
        log_.notes.push_back(fmt::format("Left out: {} that {} ({}line {}).", formatCount(tally.count, noun),
                                         explanation, tally.count > 1 ? "the first is on " : "", tally.firstLine));
    }
}

} // namespace pragmascope
