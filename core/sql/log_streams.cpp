#include "core/sql/log_streams.h"

#include "core/sql/log_text.h"
#include "core/sql/log_values.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <cctype>
#include <unordered_map>

namespace pragmascope {
namespace {

using namespace logtext;

constexpr std::size_t longestPrefix = 300;

std::string withoutColours(std::string_view text) {
    std::string plain;
    for (auto at = text.find("\x1b["); at != nowhere; at = text.find("\x1b[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

// In the pattern, 9 stands for a digit and _ for any character.
bool startsLike(std::string_view text, std::string_view pattern) {
    return text.size() >= pattern.size() &&
           std::ranges::equal(text.substr(0, pattern.size()), pattern, [](unsigned char found, unsigned char wanted) {
               return wanted == '9' ? std::isdigit(found) != 0 : wanted == '_' || found == wanted;
           });
}

// Only one space goes with the time, because Rails's indentation has a meaning.
std::string_view pastTimestamp(std::string_view line) {
    std::string_view rest = line;
    const bool isBracketed = skip(rest, "[");
    for (const std::string_view pattern : {"9999_99_99_99:99:99", "___ _9 99:99:99", "99:99:99"}) {
        if (startsLike(rest, pattern)) {
            rest = past(rest.substr(pattern.size()), "0123456789.,:+-Z");
            return (!isBracketed || skip(rest, "]")) && (rest.empty() || skip(rest, " ")) ? rest : line;
        }
    }
    return line;
}

struct WrappedLine {
    std::string_view source;
    std::string_view message;
};

// The forms are compose's and foreman's "web-1  | ", journald's "host app[12]: " and kubectl's "[pod/web/app] ".
WrappedLine withoutSource(std::string_view text, bool followsATime) {
    const std::string_view head = text.substr(0, longestPrefix);
    const std::string_view word = head.substr(0, head.find(' '));
    std::string_view rest = past(text.substr(word.size()), " ");
    if (!word.empty() && word.find_first_of("'\"`(") == nowhere && skip(rest, "|") &&
        (rest.empty() || skip(rest, " "))) {
        return {word, rest};
    }
    std::size_t end = word.size();
    if (followsATime && !word.ends_with("]:")) {
        end = std::min(head.find(' ', end + 1), head.size());
    }
    const std::string_view source = head.substr(0, end);
    if ((followsATime && source.ends_with("]:") && !contains(source, " [") && !source.starts_with('[')) ||
        word.starts_with("[pod/")) {
        return {source, text.substr(std::min(source.size() + 1, text.size()))};
    }
    return {{}, text};
}

WrappedLine unwrapped(std::string_view line) {
    const std::string_view rest = pastTimestamp(line);
    WrappedLine wrapped = withoutSource(rest, rest.size() < line.size());
    // This is the time that Docker adds. Any other is the program's own.
    if (!wrapped.source.empty() && startsLike(wrapped.message, "9999-99-99T99:99:99")) {
        wrapped.message = pastTimestamp(wrapped.message);
    }
    return wrapped;
}

enum class Wrapping { None, Time, Source };

// A line of SQL or of a value can look wrapped, so the whole text decides.
Wrapping wrappingOf(std::string_view text) {
    std::size_t lines = 0;
    std::size_t timed = 0;
    std::size_t named = 0;
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        const auto [source, message] = unwrapped(line);
        lines += line.empty() ? 0 : 1;
        timed += message.size() < line.size() ? 1 : 0;
        named += source.empty() ? 0 : 1;
    }
    if (named * 2 > lines) {
        return Wrapping::Source;
    }
    return timed * 50 > lines * 49 ? Wrapping::Time : Wrapping::None;
}

struct JsonRecord {
    std::string source;
    std::string message;
};

// A record with a field for the query is left for the reader of its framework.
std::optional<JsonRecord> jsonRecordIn(std::string_view line) {
    if (!line.starts_with("{\"") || contains(line, "\"query\":") || contains(line, "\"sql\":")) {
        return std::nullopt;
    }
    const std::optional<LoggedValue> record = takeValue(line);
    const LoggedValue* message =
        record ? record->member({"message", "Message", "msg", "log", "@m", "RenderedMessage"}) : nullptr;
    if (!message) {
        return std::nullopt;
    }
    JsonRecord result{.message = withoutColours(message->text)};
    for (const LoggedValue* part : {record->member({"pid", "process"}), record->member({"thread", "threadName"}),
                                    record->member({"request_id", "RequestId"})}) {
        result.source += part ? " " + part->text : "";
    }
    return result;
}

// Says whether a word holds a time of day or a time zone, whose parts would pass for process numbers.
bool holdsATime(std::string_view word) {
    for (auto at = word.find(':', 1); at != nowhere; at = word.find(':', at + 1)) {
        if (startsLike(word.substr(at - 1), "9:99") && !startsLike(word.substr(at), ":999")) {
            return true;
        }
    }
    return false;
}

enum class IdKind { None, Process, Serial };

IdKind kindOfId(std::string_view word, std::string_view wordBefore) {
    if (word.empty() || wordBefore.ends_with(".py")) {
        return IdKind::None;
    }
    const std::string key = lowercase(wordBefore);
    if (startsWithAny(key, {"requestid", "request_id", "threadid", "thread_id"}) || key == "tid" ||
        word == "MainThread" || (word.size() >= 12 && consistsOf(word, "0123456789abcdef-"))) {
        return IdKind::Serial;
    }
    if (consistsOf(word, digits)) {
        return key == "thread" ? IdKind::Serial : IdKind::Process;
    }
    // These are names like Thread-3, ThreadPoolExecutor-0_1 and ForkPoolWorker-2.
    if (std::isalpha(static_cast<unsigned char>(word.front())) && contains(digits, word.substr(word.size() - 1)) &&
        word.find_first_of("-_") != nowhere) {
        return contains(word, "Process") ? IdKind::Process : IdKind::Serial;
    }
    return IdKind::None;
}

std::string_view takeWord(std::string_view& text, std::string_view separators) {
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text = past(text.substr(word.size()), separators);
    return word;
}

} // namespace

std::vector<LogStream> streamsOf(std::string_view text) {
    std::string plain = withPlainSpaces(withoutColours(text));
    const Wrapping wrapping = wrappingOf(plain);
    std::vector<LogStream> streams;
    if (wrapping == Wrapping::None && !plain.starts_with("{\"") && !contains(plain, "\n{\"")) {
        streams.push_back({.text = std::move(plain)});
        return streams;
    }
    std::unordered_map<std::string, std::size_t> places;
    std::int32_t number = 0;
    for (std::string_view rest = plain; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const std::string_view untimed = wrapping == Wrapping::Time ? pastTimestamp(line) : line;
        auto [name, message] = wrapping == Wrapping::Source ? unwrapped(line) : WrappedLine{{}, untimed};
        const std::optional<JsonRecord> record = jsonRecordIn(message);
        const std::string source = std::string(name) + (record ? record->source : "");
        const auto [place, isNew] = places.try_emplace(source, streams.size());
        LogStream& stream = isNew ? streams.emplace_back(LogStream{source}) : streams[place->second];
        message = record ? record->message : message;
        ++number;
        do {
            stream.text.append(takeLine(message)) += '\n';
            stream.fileLines.push_back(number);
        } while (!message.empty());
    }
    return streams;
}

LogWorker workerIn(std::string_view prefix) {
    LogWorker worker;
    std::string_view before;
    for (prefix = prefix.substr(0, longestPrefix); !prefix.empty();) {
        std::string_view word = takeWord(prefix, " \t[]()<>{}|#=\"");
        for (word = holdsATime(word) ? "" : word; !word.empty();) {
            const std::string_view part = takeWord(word, ":,");
            if (const IdKind kind = kindOfId(part, before); kind != IdKind::None) {
                // A second number is that of a thread within the process.
                worker.isSerial = worker.isSerial || kind == IdKind::Serial || !worker.name.empty();
                worker.name.append(worker.name.empty() ? "" : " ").append(part);
            }
            before = part;
        }
    }
    return worker;
}

} // namespace pragmascope
