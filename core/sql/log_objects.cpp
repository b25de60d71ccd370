#include "core/sql/log_objects.h"

#include "core/sql/log_text.h"
#include "core/support/parse_number.h"

namespace pragmascope {
namespace {

using namespace logtext;

bool startsWithAQueryKey(std::string_view text) {
    for (const std::string_view key : {"\"query\":", "\"sql\":", "query: ", "'query' =>", "'sql' =>"}) {
        if (skip(text, key)) {
            text = past(text.substr(0, 200), " ");
            if (!startsWithAny(text, {"\"", "'", "`"})) {
                return false;
            }
            const char quote = text.front();
            for (text.remove_prefix(1); skip(text, "\\n") || skip(text, " ");) {
            }
            // The escapes in the text are still there, so only its first words can be judged.
            return startsLikeSql(text.substr(0, std::min(text.find('\\'), text.find(quote)))) ||
                   startsWithAny(text, {"select", "update ", "UPDATE ", "with ", "WITH "});
        }
    }
    return false;
}

std::size_t findQueryKey(std::string_view text, std::size_t from) {
    for (auto at = text.find_first_of("\"'q", from); at != nowhere; at = text.find_first_of("\"'q", at + 1)) {
        if ((at == 0 || contains(" {,\t\n", text.substr(at - 1, 1))) && startsWithAQueryKey(text.substr(at))) {
            return at;
        }
    }
    return nowhere;
}

// Prisma's values are a text that holds JSON.
LoggedValue valuesOfQueryObject(const LoggedValue& object) {
    const LoggedValue* values = object.member({"bindings", "params"});
    if (!values || values->kind != LoggedValue::Kind::Text) {
        return values ? *values : LoggedValue{};
    }
    return prismaValuesOf(values->text);
}

} // namespace

LoggedValue prismaValuesOf(std::string_view json) {
    LoggedValue values = takeValue(json).value_or(LoggedValue{});
    for (LoggedValue& item : values.items) {
        if (const auto number = parseNumber<std::int64_t>(item.text); number && std::to_string(*number) == item.text) {
            item.kind = LoggedValue::Kind::Constant;
        }
    }
    return values;
}

std::optional<std::size_t> startOfQueryKey(std::string_view line) {
    const std::size_t at = contains(line, "query") || contains(line, "sql") ? findQueryKey(line, 0) : nowhere;
    return at == nowhere ? std::nullopt : findMark(line.substr(0, at + 7), line.substr(at, 7));
}

bool readQueryObjects(const LogEntry& entry, LogCollector& collector) {
    if (!startsWithAQueryKey(entry.body)) {
        return false;
    }
    // The object's own numbers, such as a time, name no worker.
    const std::string_view prefix = entry.prefix.substr(0, entry.prefix.find('{'));
    const LogWorker worker = workerIn(prefix.substr(0, prefix.find(": ")));
    std::size_t end = 0;
    for (std::size_t at = 0; at != nowhere; at = findQueryKey(entry.body, end)) {
        std::string_view rest = entry.body.substr(at);
        const std::optional<LoggedValue> object = takeItems(rest);
        end = std::max(entry.body.size() - rest.size(), at + 1);
        if (object && !object->items.empty() && object->items.front().kind == LoggedValue::Kind::Text) {
            collector.add(entry, withValues(object->items.front().text, valuesOfQueryObject(*object)), worker);
        } else {
            collector.leaveOut(entry, Omission::CutShort);
        }
    }
    collector.passOver(entry, end);
    return true;
}

} // namespace pragmascope
