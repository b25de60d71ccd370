#include "core/starter_workload/generalizer.h"

#include "core/starter_workload/proposals.h"
#include "core/starter_workload/statement_shape.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <algorithm>

namespace pragmascope {
namespace {

using enum Token::Kind;

// Whether the text instructs a function or LIKE, as 'now', '-7 days' and '%' do, and is no row's data.
bool isAnInstruction(const std::string& text) {
    const std::string rest = text.substr(std::min(text.find_first_not_of("+-0123456789. "), text.size()));
    const std::string unit = rest.ends_with('s') ? rest.substr(0, rest.size() - 1) : rest;
    const auto isOneOf = [](const std::string& word, std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, word) > 0;
    };
    return text.find_first_not_of("%_\\, ") == std::string::npos ||
           isOneOf(text, {"now", "localtime", "utc", "unixepoch", "start of day", "start of month", "start of year"}) ||
           (rest != text && text.size() - rest.size() <= 5 &&
            isOneOf(unit, {"second", "minute", "hour", "day", "month", "year"}));
}

// A key with other signs than a column's name has, such as an address, is probably data.
bool isAPlainJsonPath(const std::string& path) {
    return std::ranges::all_of(path, [](unsigned char each) {
        return std::isalnum(each) ||
               std::string_view("$._[]#-\"").find(static_cast<char>(each)) != std::string_view::npos;
    });
}

// Whether the text has nothing but conversions such as %Y, and the signs between them.
bool isOnlyAFormat(const std::string& text) {
    bool converts = false;
    for (const unsigned char each : text) {
        if (std::isalnum(each) && !converts && each != 'T' && each != 'Z') {
            return false;
        }
        converts = each == '%' || (converts && !std::isalpha(each));
    }
    return true;
}

// Keeps the wildcards at the ends of a pattern. The result is empty if the pattern has none.
std::string wildcardsAround(const std::string& text, std::string_view verb) {
    const char wildcard = verb == "like" ? '%' : '*';
    const bool leads = beginsWithAWildcard(text, verb);
    const bool trails = text.find(wildcard, 1) != std::string::npos;
    return leads || trails ? std::string(leads ? 1 : 0, wildcard) + "{}" + std::string(trails ? 1 : 0, wildcard) : "";
}

std::ptrdiff_t assignmentsIn(std::span<const Token> tokens) {
    const auto set = std::ranges::find(tokens, "set", &Token::text);
    const auto where = std::ranges::find(set, tokens.end(), "where", &Token::text);
    return std::count_if(set, where, [](const Token& each) { return each.depth == 0 && each.text == "="; });
}

} // namespace

std::string Generalizer::generalize(const std::string& statement) {
    tokens_ = valueTokensOf(statement);
    findTables();
    findInsertedColumns();
    levels_ = {{}};
    ++statement_;
    hasAnOr_ = std::ranges::count(tokens_, "or", &Token::text) > 0;
    savesAWholeRow_ = assignmentsIn(tokens_) > 2;
    std::string sql;
    std::size_t end = 0;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        const Token& token = tokens_[at];
        followClause(at);
        // Comments go, since they can hold anything.
        sql += token.offset > end && !sql.empty() ? " " : "";
        end = token.offset + token.spelling.size();
        if (isSignAt(tokens_, at) && !staysAsItIs(at + 1)) {
            continue;
        }
        sql += isValue(at) && !staysAsItIs(at) ? replacementFor(at) : std::string(token.spelling);
        // Foreign keys are drawn independently, so now and then they make a pair that already exists.
        if (at == 0 && token.text == "insert" && tokens_.size() > 1 && tokens_[1].text == "into" && !tables_.empty() &&
            uniquenessOf(*tables_.front().second).canStillCollide &&
            shapeOf(tokens_).find(" conflict ") == std::string::npos) {
            sql += " OR IGNORE";
        }
    }
    return sql;
}

void Generalizer::followClause(std::size_t at) {
    const Token& token = tokens_[at];
    if (token.text == "(") {
        levels_.push_back({clause() == "set" ? "set" : "", at > 0 ? tokens_[at - 1].text : ""});
    } else if (token.text == ",") {
        ++levels_.back().argument;
    } else if (token.text == ")" && levels_.size() > 1) {
        levels_.pop_back();
    } else if (token.isOneOf({"select", "from", "where", "set", "by", "having", "limit", "offset", "values", "on",
                              "returning"})) {
        levels_.back().clause = token.text;
    }
}

void Generalizer::findTables() {
    tables_.clear();
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
        const Table* table = isAName(tokens_[at]) ? schema_.table(tokens_[at].content()) : nullptr;
        const bool qualifies = at + 1 < tokens_.size() && tokens_[at + 1].text == ".";
        if (!table || qualifies ||
            !tokens_[at - 1].isOneOf({"from", "join", "into", "update", "ignore", "replace", ",", "."})) {
            continue;
        }
        addIfNew(tablesNamed_, table);
        tables_.emplace_back(table->name, table);
        const std::size_t alias = at + 1 < tokens_.size() && tokens_[at + 1].text == "as" ? at + 2 : at + 1;
        if (alias < tokens_.size() && isAName(tokens_[alias])) {
            tables_.emplace_back(tokens_[alias].content(), table); // A keyword here does no harm.
        }
    }
}

void Generalizer::findInsertedColumns() {
    inserted_.clear();
    const auto into = std::ranges::find(tokens_, "into", &Token::text);
    const auto values = std::ranges::find(into, tokens_.end(), "values", &Token::text);
    if (values == tokens_.end() || tables_.empty()) {
        return;
    }
    const Table& table = *tables_.front().second;
    std::vector<const Column*> columns;
    for (const Token& token : std::span(into, values)) {
        if (token.depth > 0 && isAName(token)) {
            columns.push_back(table.column(token.content()));
        }
    }
    for (const Column& column : columns.empty() ? std::span(table.columns) : std::span<const Column>()) {
        if (!column.generated) {
            columns.push_back(&column);
        }
    }
    std::size_t place = 0;
    for (std::size_t at = values - tokens_.begin() + 1;
         at < tokens_.size() && (tokens_[at].depth > 0 || tokens_[at].kind == Sign); ++at) {
        if (tokens_[at].depth == 0) {
            place = 0;
        } else if (tokens_[at].depth == 1 && tokens_[at].text == ",") {
            ++place;
        } else if (tokens_[at].depth == 1 && place < columns.size()) {
            inserted_[at] = columns[place];
        }
    }
}

// SQLite takes a double-quoted word that names nothing for a text.
bool Generalizer::isValue(std::size_t at) const {
    const Token& token = tokens_[at];
    const bool standsForAText = token.spelling.starts_with('"') && at > 0 &&
                                (tokens_[at - 1].isOneOf({"=", "like"}) || inserted_.contains(at)) &&
                                (at + 1 == tokens_.size() || tokens_[at + 1].text != ".") && !columnEndingAt(at).column;
    return isALiteral(token) || standsForAText;
}

bool Generalizer::staysAsItIs(std::size_t at) const {
    const Token& token = tokens_[at];
    if (token.kind == Number) {
        const bool isPosition = clause() == "by" && tokens_[at - 1].isOneOf({"by", ","});
        const bool isAPageSize = clause() == "limit" && token.text.size() <= 3;
        return isAPageSize || isPosition || (token.isOneOf({"0", "1"}) && !useOf(at).column);
    }
    const bool isOnlyWildcards = token.kind == Text && token.content().find_first_not_of("%_*") == std::string::npos;
    if (isOnlyWildcards && searchWith(at)) {
        return true;
    }
    if (isWhereAJsonPathGoes(at)) {
        return token.kind == Text && isAPlainJsonPath(token.content());
    }
    const bool isFormat =
        at > 1 && tokens_[at - 2].isOneOf({"strftime", "printf", "format"}) && isOnlyAFormat(token.content());
    return token.kind == Text && !useOf(at).column && (isFormat || isAnInstruction(lowercase(token.content())));
}

bool Generalizer::isWhereAJsonPathGoes(std::size_t at) const {
    const auto& [clause, function, argument] = levels_.back();
    const bool followsAnArrow = at > 2 && tokens_[at - 1].text == ">" && tokens_[at - 2].isOneOf({">", "-"}) &&
                                (tokens_[at - 2].text == "-" || tokens_[at - 3].text == "-");
    const std::string verb = function.starts_with("json") ? function.substr(function.find('_') + 1) : "";
    const auto isOneOf = [&](std::initializer_list<std::string_view> verbs) {
        return std::ranges::count(verbs, verb) > 0;
    };
    return followsAnArrow || (argument > 0 && isOneOf({"extract", "type", "remove", "array_length", "each", "tree"})) ||
           (argument % 2 == 1 && isOneOf({"set", "insert", "replace"}));
}

// The pattern may be put together, as in LIKE '%' || ? || '%', and either side may be inside LOWER() or UPPER().
std::optional<ValueUse> Generalizer::searchWith(std::size_t at) const {
    std::size_t before = at;
    while (before > 0 &&
           (isALiteral(tokens_[before - 1]) || tokens_[before - 1].isOneOf({"|", "(", "lower", "upper"}))) {
        --before;
    }
    if (before < 2 || !tokens_[before - 1].isOneOf({"like", "glob", "match"})) {
        return std::nullopt;
    }
    const std::string& verb = tokens_[--before].text;
    while (before > 1 && tokens_[before - 1].isOneOf({"not", ")"})) {
        --before;
    }
    ValueUse use = columnEndingAt(before - 1);
    if (const Table* whole = use.column ? nullptr : schema_.table(tokens_[before - 1].content())) {
        const auto first = std::ranges::find_if(
            whole->columns, [](const Column& each) { return each.hasValues && each.storage == Storage::Text; });
        use = first == whole->columns.end() ? use : ValueUse{.table = whole, .column = &*first};
    }
    const Token& value = tokens_[at];
    const int joinedSides = static_cast<int>(tokens_[at - 1].text == "|") +
                            static_cast<int>(at + 1 < tokens_.size() && tokens_[at + 1].text == "|");
    const char wildcard = verb == "like" ? '%' : '*';
    if (verb == "match") {
        use.pattern = value.content().ends_with('*') ? "{}*" : "{}";
    } else if (joinedSides > 0) {
        use.pattern = joinedSides == 2 ? "{}" : "";
    } else {
        use.pattern = wildcardsAround(value.kind == Parameter ? std::string(2, wildcard) : value.content(), verb);
    }
    use.role = use.pattern.empty() ? ValueUse::Role::Compared : ValueUse::Role::Searched;
    return use;
}

ValueUse Generalizer::useOf(std::size_t at) const {
    if (std::optional<ValueUse> search = searchWith(at)) {
        return *search;
    }
    if (const auto inserted = inserted_.find(at); inserted != inserted_.end()) {
        return {ValueUse::Role::Inserted, inserted->second ? tables_.front().second : nullptr, inserted->second};
    }
    // Step back over the rest of a list or a range, and then over the comparison.
    std::size_t before = at;
    const auto back = [&](auto test) {
        const std::size_t from = before;
        while (before > 0 && test(before - 1)) {
            --before;
        }
        return before < from;
    };
    const auto isPartOfValue = [&](std::size_t index) {
        return isALiteral(tokens_[index]) || isSignAt(tokens_, index);
    };
    back([&](std::size_t index) { return isSignAt(tokens_, index); });
    const std::size_t value = before;
    back([&](std::size_t index) { return isPartOfValue(index) || tokens_[index].isOneOf({",", "and"}); });
    if (before > 1 && tokens_[before - 1].text == "(" && tokens_[before - 2].text == "in") {
        --before;
    } else if (before == 0 || tokens_[before - 1].text != "between") {
        before = value;
    }
    const std::size_t comparisonEnd = before;
    const bool compared = back(
        [&](std::size_t index) { return tokens_[index].isOneOf({"=", "<", ">", "!", "in", "is", "not", "between"}); });
    ValueUse use = compared && before > 0 ? columnEndingAt(before - 1) : ValueUse();
    if (use.column && clause() == "set") {
        use.role = savesAWholeRow_ ? ValueUse::Role::Rewritten : ValueUse::Role::Updated;
    } else if (use.column) {
        const bool isEquality = std::ranges::all_of(std::span(tokens_).subspan(before, comparisonEnd - before),
                                                    [](const Token& each) { return each.isOneOf({"=", "in", "is"}); });
        use.role = isEquality ? ValueUse::Role::Found : ValueUse::Role::Compared;
    }
    return use;
}

ValueUse Generalizer::columnEndingAt(std::size_t at) const {
    static const Column rowid{.name = "rowid", .hasValues = true};
    const bool qualified = at > 1 && tokens_[at - 1].text == ".";
    for (const auto& [name, table] : tables_) {
        if (!isAName(tokens_[at]) || (qualified && !isSameName(name, tokens_[at - 2].content()))) {
            continue;
        }
        if (const Column* column = table->column(tokens_[at].content())) {
            return {.table = table, .column = column};
        }
        if (tokens_[at].text == "rowid" && table->rowsAbout > 0) {
            return {.table = table, .column = &rowid};
        }
    }
    return {};
}

std::string Generalizer::replacementFor(std::size_t at) {
    if (clause() == "limit" || clause() == "offset") {
        // Only the order of magnitude is kept, since an offset can be a user's own number.
        const std::string& written = tokens_[at].text;
        const bool isWhole = written.find_first_not_of("0123456789") == std::string::npos;
        const char* usual = clause() == "limit" ? "20" : "0";
        return isWhole ? "1" + std::string(written.size() - 1, '0') : usual;
    }
    if (isWhereAJsonPathGoes(at)) {
        return "'$.key'";
    }
    if (const Level& level = levels_.back(); level.argument == 0 && level.function.starts_with("json") &&
                                             !level.function.ends_with("_object") && tokens_[at - 1].text == "(") {
        return "'[1, 2, 3]'"; // Most JSON functions refuse any other text.
    }
    ValueUse use = useOf(at);
    use.statement = statement_;
    use.besideAnOr = hasAnOr_;
    return ":" + values_.add(tokens_[at], use);
}

} // namespace pragmascope
