#include "core/starter_workload/statement_shape.h"

#include "core/support/spelling.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

using enum Token::Kind;

bool isName(const Token& token) {
    return token.kind == Word || token.kind == QuotedName;
}

bool isLiteral(const Token& token) {
    return token.kind == Text || token.kind == Number || token.kind == Blob || token.kind == Parameter;
}

// Whether the token is a minus that belongs to the number behind it.
bool isSignAt(std::span<const Token> tokens, std::size_t at) {
    return at > 0 && at + 1 < tokens.size() && tokens[at].text == "-" && tokens[at + 1].kind == Number &&
           ((tokens[at - 1].kind == Sign && tokens[at - 1].text != ")") || tokens[at - 1].isOneOf({"between", "and"}));
}

// Whether the text instructs a function or LIKE, as '$.name', 'now', '-7 days' and '%' do, and is no row's data.
bool isAnInstruction(const std::string& text) {
    const std::string rest = text.substr(std::min(text.find_first_not_of("+-0123456789. "), text.size()));
    const std::string unit = rest.ends_with('s') ? rest.substr(0, rest.size() - 1) : rest;
    const auto isOneOf = [](const std::string& word, std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, word) > 0;
    };
    return text.find_first_not_of("%_\\, ") == std::string::npos || text.starts_with("$.") || text.starts_with("$[") ||
           isOneOf(text, {"now", "localtime", "utc", "unixepoch", "start of day", "start of month", "start of year"}) ||
           (rest != text && isOneOf(unit, {"second", "minute", "hour", "day", "month", "year"}));
}

} // namespace

std::vector<Token> valueTokensOf(std::string_view sql) {
    std::vector<Token> tokens;
    for (Tokenizer tokenizer(sql); std::optional<Token> token = tokenizer.next();) {
        if (token->text == "s" && token->offset > 0 && sql[token->offset - 1] == '%') {
            tokens.back().kind = Parameter;
            tokens.back().spelling = sql.substr(token->offset - 1, 2);
        } else {
            tokens.push_back(std::move(*token));
        }
    }
    return tokens;
}

std::string shapeOf(std::span<const Token> statement) {
    std::string shape;
    for (std::size_t at = 0; at < statement.size(); ++at) {
        const Token& token = statement[at];
        if (isSignAt(statement, at)) {
            continue;
        }
        if (!isLiteral(token)) {
            shape += lowercase(token.content()) + ' ';
        } else if (shape.ends_with("in ( ? , ")) {
            shape.resize(shape.size() - 2);
        } else {
            shape += "? ";
        }
    }
    return shape;
}

std::string Generalizer::generalize(const std::string& statement) {
    tokens_ = valueTokensOf(statement);
    findTables();
    findInsertedColumns();
    clause_.clear();
    std::string sql;
    std::size_t end = 0;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        const Token& token = tokens_[at];
        if (token.isOneOf({"select", "from", "where", "set", "by", "having", "limit", "offset", "values", "on"})) {
            clause_ = token.text;
        }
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

void Generalizer::findTables() {
    tables_.clear();
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
        const Table* table = isName(tokens_[at]) ? schema_.table(tokens_[at].content()) : nullptr;
        const bool qualifies = at + 1 < tokens_.size() && tokens_[at + 1].text == ".";
        if (!table || qualifies ||
            !tokens_[at - 1].isOneOf({"from", "join", "into", "update", "ignore", "replace", ",", "."})) {
            continue;
        }
        subject_ = subject_.empty() ? table->name : subject_;
        tables_.emplace_back(table->name, table);
        const std::size_t alias = at + 1 < tokens_.size() && tokens_[at + 1].text == "as" ? at + 2 : at + 1;
        if (alias < tokens_.size() && isName(tokens_[alias])) {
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
        if (token.depth > 0 && isName(token)) {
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
    return isLiteral(token) || standsForAText;
}

bool Generalizer::staysAsItIs(std::size_t at) const {
    const Token& token = tokens_[at];
    if (token.kind == Number) {
        const bool isPosition = clause_ == "by" && tokens_[at - 1].isOneOf({"by", ","});
        return clause_ == "limit" || clause_ == "offset" || isPosition ||
               (token.isOneOf({"0", "1"}) && !targetOf(at).column);
    }
    if (isJsonOperand(tokens_, at)) {
        return true;
    }
    const bool isFormat = at > 1 && tokens_[at - 2].isOneOf({"strftime", "printf", "format"}) &&
                          token.text.find('%') != std::string::npos;
    return token.kind == Text && !targetOf(at).column && (isFormat || isAnInstruction(lowercase(token.content())));
}

Generalizer::Target Generalizer::targetOf(std::size_t at) const {
    if (const auto inserted = inserted_.find(at); inserted != inserted_.end()) {
        return {tables_.front().second, inserted->second, true};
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
    const auto isPartOfValue = [&](std::size_t index) { return isLiteral(tokens_[index]) || isSignAt(tokens_, index); };
    back([&](std::size_t index) { return isSignAt(tokens_, index); });
    const std::size_t value = before;
    back([&](std::size_t index) { return isPartOfValue(index) || tokens_[index].isOneOf({",", "and"}); });
    if (before > 1 && tokens_[before - 1].text == "(" && tokens_[before - 2].text == "in") {
        --before;
    } else if (before == 0 || tokens_[before - 1].text != "between") {
        before = value;
    }
    const bool compared = back([&](std::size_t index) {
        return tokens_[index].isOneOf({"=", "<", ">", "!", "in", "is", "not", "like", "glob", "between"});
    });
    Target target = compared && before > 0 ? columnEndingAt(before - 1) : Target();
    target.written = clause_ == "set";
    return target;
}

Generalizer::Target Generalizer::columnEndingAt(std::size_t at) const {
    static const Column rowid{.name = "rowid", .hasValues = true};
    const bool qualified = at > 1 && tokens_[at - 1].text == ".";
    for (const auto& [name, table] : tables_) {
        if (!isName(tokens_[at]) || (qualified && !isSameName(name, tokens_[at - 2].content()))) {
            continue;
        }
        if (const Column* column = table->column(tokens_[at].content())) {
            return {table, column};
        }
        if (tokens_[at].text == "rowid" && table->rowsAbout > 0) {
            return {table, &rowid};
        }
    }
    return {};
}

std::string Generalizer::replacementFor(std::size_t at) {
    const Token& value = tokens_[at];
    if (clause_ == "limit" || clause_ == "offset") {
        return clause_ == "limit" ? "20" : "0";
    }
    const Target target = targetOf(at);
    // Nameless placeholders are taken for the same row, unless they are a list, a range or a new value.
    const bool isLookUp =
        !target.written && at > 0 && tokens_[at - 1].text == "=" && (at < 2 || tokens_[at - 2].kind != Sign);
    const bool nameless = value.kind == Parameter && !value.spelling.starts_with(':');
    const std::string identity = nameless && !isLookUp ? std::to_string(parameters_.size()) + "?" : value.text;
    std::string& name = shared_[{value.spelling.starts_with(':') ? nullptr : target.column, identity}];
    if (name.empty()) {
        std::string stem = lowercase(target.column ? target.column->name : "value");
        std::ranges::replace_if(stem, [](unsigned char each) { return !std::isalnum(each); }, '_');
        name = value.spelling.starts_with(':') ? value.text.substr(1) : stem;
        for (int count = 2; std::ranges::count(parameters_, name, &ParameterSpec::name) > 0; ++count) {
            name = stem + "_" + std::to_string(count);
        }
        parameters_.push_back(generatorFor(value, target, name));
    }
    return ":" + name;
}

ParameterSpec Generalizer::generatorFor(const Token& value, const Target& target, std::string name) const {
    constexpr std::size_t seriesOfAnOperation = 8;
    if (!target.column) {
        const auto length = std::ssize(value.content());
        if (value.kind == Number || value.kind == Parameter) {
            // Only the number's order of magnitude is kept.
            const std::size_t digits = value.kind == Number ? std::min(value.text.find('.'), value.text.size()) : 2;
            return {std::move(name), Generator::Uniform, 1,
                    std::llround(std::pow(10, std::clamp<std::size_t>(digits, 1, 15)))};
        }
        return madeUpValueFor({.storage = value.kind == Blob ? Storage::Bytes : Storage::Text, .length = length},
                              std::move(name));
    }
    if (target.written && std::ranges::count(uniquenessOf(*target.table).fresh, target.column) > 0) {
        return freshValueFor(*target.column, std::move(name),
                             series_ * seriesOfAnOperation + parameters_.size() % seriesOfAnOperation);
    }
    const Table* parent =
        target.written || !target.column->hasValues ? schema_.table(target.column->parentTable) : nullptr;
    if (const Column* key = parent ? parent->column(target.column->parentColumn) : nullptr; key && key->hasValues) {
        return storedValueOf(*parent, *key, std::move(name));
    }
    return target.column->hasValues ? storedValueOf(*target.table, *target.column, std::move(name))
                                    : madeUpValueFor(*target.column, std::move(name));
}

} // namespace pragmascope
