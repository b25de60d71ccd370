#include "core/starter_workload/linked_values.h"

#include "core/starter_workload/proposals.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

namespace pragmascope {
namespace {

using Role = ValueUse::Role;

bool needsAFreshValue(const ValueUse& use) {
    return use.column && std::ranges::count(uniquenessOf(*use.table).fresh, use.column) > 0;
}

bool isInsertedAsNew(const ValueUse& use) {
    return use.role == Role::Inserted && needsAFreshValue(use);
}

// A unique column that is saved with its whole row gets its own value back, so that others still find the row.
bool picksARow(const ValueUse& use) {
    return use.column && use.column->hasValues &&
           (use.role == Role::Found || (use.role == Role::Rewritten && needsAFreshValue(use)));
}

// Small numbers are equal by chance all the time.
bool isDistinctive(const Token& value) {
    return value.content().size() >= (value.kind == Token::Kind::Number ? 4 : 2);
}

ParameterSpec likeTheValue(Token::Kind kind, const std::string& content, std::string name) {
    if (kind == Token::Kind::Number || kind == Token::Kind::Parameter) {
        // Only the number's order of magnitude is kept.
        const std::size_t digits = kind == Token::Kind::Number ? std::min(content.find('.'), content.size()) : 2;
        return {std::move(name), Generator::Uniform, 1,
                std::llround(std::pow(10, std::clamp<std::size_t>(digits, 1, 15)))};
    }
    return madeUpValueFor(
        {.storage = kind == Token::Kind::Blob ? Storage::Bytes : Storage::Text, .length = std::ssize(content)},
        std::move(name));
}

} // namespace

// Follows a foreign key to the column that it refers to.
const Column* LinkedValues::keyBehind(const ValueUse& use) const {
    const Table* parent = use.column ? schema_.table(use.column->parentTable) : nullptr;
    const Column* key = parent ? parent->column(use.column->parentColumn) : nullptr;
    return key ? key : use.column;
}

bool LinkedValues::isTheSame(const Value& known, const Token& value, const ValueUse& use) const {
    const auto anyUse = [&](const auto& test) { return std::ranges::any_of(known.uses, test); };
    const auto isOfTheSameKey = [&](const ValueUse& each) { return keyBehind(each) == keyBehind(use); };
    if (known.kind != value.kind || known.uses.front().pattern != use.pattern) {
        return false;
    }
    if (value.kind == Token::Kind::Parameter) {
        const bool hasAName = value.text != "?" && value.text != "s";
        const bool inThisStatement = anyUse([&](const ValueUse& each) { return each.statement == use.statement; });
        if (value.spelling.starts_with(':') || known.content.starts_with(':') || inThisStatement) {
            return hasAName && known.content == value.content();
        }
        // The log has no values, so statements that look for the same key are taken to mean the same row.
        return use.role == Role::Found && use.column &&
               anyUse([&](const ValueUse& each) { return each.role == Role::Found && isOfTheSameKey(each); });
    }
    // Two columns that one row must match are equal only by chance.
    const bool findsTheSameRow = anyUse([&](const ValueUse& each) {
        return each.statement == use.statement && !use.besideAnOr && each.role == Role::Found &&
               use.role == Role::Found && each.table == use.table && each.column != use.column;
    });
    return known.content == value.content() && !findsTheSameRow && (anyUse(isOfTheSameKey) || isDistinctive(value));
}

std::string LinkedValues::add(const Token& value, const ValueUse& use) {
    const auto known = std::ranges::find_if(values_, [&](const Value& each) { return isTheSame(each, value, use); });
    if (known != values_.end()) {
        known->uses.push_back(use);
        return known->name;
    }
    std::string stem = lowercase(use.column ? use.column->name : "value");
    std::ranges::replace_if(stem, [](unsigned char each) { return !std::isalnum(each); }, '_');
    std::string name = value.spelling.starts_with(':') ? value.text.substr(1) : stem;
    for (int count = 2; std::ranges::count(values_, name, &Value::name) > 0; ++count) {
        name = stem + "_" + std::to_string(count);
    }
    return values_.emplace_back(name, value.kind, value.content(), std::vector{use}).name;
}

// A value joins the latest row of its table, unless that row has another value for the column.
std::vector<LinkedValues::Row> LinkedValues::rowsThatAreFound() const {
    std::vector<std::pair<const ValueUse*, std::size_t>> picks;
    for (std::size_t index = 0; index < values_.size(); ++index) {
        for (const ValueUse& use : values_[index].uses) {
            if (picksARow(use) && std::ranges::none_of(values_[index].uses, isInsertedAsNew)) {
                picks.emplace_back(&use, index);
            }
        }
    }
    std::ranges::stable_sort(picks, {}, [](const auto& pick) { return pick.first->statement; });
    std::vector<Row> rows;
    for (const auto& [use, index] : picks) {
        const std::pair pick(use->column, index);
        if (std::ranges::any_of(rows, [&](const Row& row) { return std::ranges::count(row.values, pick) > 0; })) {
            continue;
        }
        const auto latest = std::ranges::find(rows.rbegin(), rows.rend(), use->table, &Row::table);
        const bool joins = latest != rows.rend() && std::ranges::none_of(latest->values, [&](const auto& each) {
                               return each.first == pick.first || each.second == pick.second;
                           });
        (joins ? *latest : rows.emplace_back(use->table)).values.push_back(pick);
    }
    return rows;
}

ParameterSpec LinkedValues::generatorFor(std::size_t index) const {
    constexpr std::size_t seriesOfAnOperation = 8;
    const auto& [name, kind, content, uses] = values_[index];
    const auto rank = [](const ValueUse& each) {
        return std::tuple(isInsertedAsNew(each), picksARow(each), each.column != nullptr);
    };
    const ValueUse& use = *std::ranges::max_element(uses, {}, rank);
    if (!use.column) {
        return likeTheValue(kind, content, name);
    }
    if (use.role == Role::Searched && use.column->hasValues && use.column->storage != Storage::Bytes) {
        return storedWordOf(*use.table, *use.column, name, use.pattern);
    }
    const bool isWritten = use.role >= Role::Inserted;
    if (isWritten && needsAFreshValue(use)) {
        return freshValueFor(*use.column, name, series_ * seriesOfAnOperation + index % seriesOfAnOperation);
    }
    if (const Column* key = keyBehind(use);
        key != use.column && key->hasValues && (isWritten || !use.column->hasValues)) {
        return storedValueOf(*schema_.table(use.column->parentTable), *key, name);
    }
    if (use.role == Role::Updated) {
        return updatedValueFor(*use.table, *use.column, name);
    }
    return use.column->hasValues ? storedValueOf(*use.table, *use.column, name) : madeUpValueFor(*use.column, name);
}

std::vector<ParameterSpec> LinkedValues::parameters() const {
    std::vector<ParameterSpec> parameters;
    parameters.reserve(values_.size());
    for (std::size_t index = 0; index < values_.size(); ++index) {
        parameters.push_back(generatorFor(index));
    }
    std::map<const Table*, int> rowsOfEachTable;
    for (Row& row : rowsThatAreFound()) {
        std::erase_if(row.values,
                      [&](const auto& each) { return parameters[each.second].generator == Generator::Row; });
        if (row.values.size() < 2) {
            continue;
        }
        const int number = ++rowsOfEachTable[row.table];
        for (const auto& [column, index] : row.values) {
            parameters[index] = valueOfOneRow(*row.table, *column, values_[index].name, number);
        }
    }
    return parameters;
}

} // namespace pragmascope
