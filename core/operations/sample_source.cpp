#include "core/operations/sample_source.h"

#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>
#include <cctype>

namespace pragmascope {
namespace {

// Only letters and digits make a word, so that none has a meaning to MATCH or LIKE.
std::vector<std::string_view> wordsIn(std::string_view text) {
    const auto isOfAWord = [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) != 0; };
    std::vector<std::string_view> words;
    for (const auto* begin = std::ranges::find_if(text, isOfAWord); begin != text.end();) {
        const auto* end = std::find_if_not(begin, text.end(), isOfAWord);
        if (const std::string_view word(begin, end); word != "AND" && word != "OR" && word != "NOT" && word != "NEAR") {
            words.push_back(word);
        }
        begin = std::find_if(end, text.end(), isOfAWord);
    }
    return words;
}

} // namespace

SampleSource SampleSource::of(const OperationSpec& operation, const ParameterSpec& parameter) {
    if (parameter.generator != Generator::Row) {
        return {parameter.table, {parameter.column}, parameter.pattern};
    }
    SampleSource source{lowercase(parameter.table)};
    for (const ParameterSpec& each : operation.parameters) {
        if (each.generator == Generator::Row && each.low == parameter.low && lowercase(each.table) == source.table) {
            addIfNew(source.columns, each.column);
        }
    }
    return source;
}

std::string SampleSource::query() const {
    // On its own, a quoted name that is no column would be taken for a text.
    const auto names =
        mapped(columns, [&](const std::string& column) { return sqlName(table) + "." + sqlName(column); });
    return "SELECT " + joined(names, ", ") + " FROM " + sqlName(table) + " WHERE " +
           joined(names, " IS NOT NULL AND ") + " IS NOT NULL";
}

void SampleSource::offer(std::span<const sqlite::ValueView> row, ColumnSample& sample, Random& random) const {
    if (wordPattern.empty()) {
        sample.offer(row, random);
        return;
    }
    const auto* whole = std::get_if<std::int64_t>(row.data());
    const auto* text = std::get_if<std::string_view>(row.data());
    const std::string digits = whole ? std::to_string(*whole) : "";
    const std::vector<std::string_view> words = wordsIn(text ? *text : digits);
    if (words.empty()) {
        return;
    }
    // A pattern with a wildcard on one side alone can match only at the text's other end.
    std::string_view word = words[random.next() % words.size()];
    if (wordPattern != "{}" && (wordPattern.starts_with("{}") || wordPattern.ends_with("{}"))) {
        word = wordPattern.starts_with("{}") ? words.front() : words.back();
    }
    const std::string value = replaceAll(wordPattern, "{}", word);
    sample.offer(std::array{sqlite::ValueView(std::string_view(value))}, random);
}

std::size_t SampleSource::positionOf(const ParameterSpec& parameter) const {
    return std::ranges::find(columns, parameter.column) - columns.begin();
}

} // namespace pragmascope
