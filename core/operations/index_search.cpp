#include "core/operations/index_search.h"

#include "core/operations/query_plan.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <sqlite3.h>

#include <algorithm>
#include <set>

namespace pragmascope {
namespace {

constexpr std::size_t mostTermsOfAnIndex = 4;
constexpr std::size_t mostIndexesOfAStatement = 6;
constexpr int fewestRowsWorthIndexing = 200;
constexpr std::string_view nameOnTrial = "pragmascope_candidate";

struct ColumnRead {
    std::string table;
    std::string column;
    bool inTriggerOrView = false;

    auto operator<=>(const ColumnRead&) const = default;
};

std::set<ColumnRead> columnsReadBy(sqlite::Connection& connection, const std::string& sql) {
    std::set<ColumnRead> reads;
    const auto note = [](void* all, int action, const char* table, const char* column, const char*,
                         const char* within) noexcept {
        if (action == SQLITE_READ && column && *column != '\0') {
            static_cast<std::set<ColumnRead>*>(all)->insert({table, column, within != nullptr});
        }
        // Some pragmas act as they are prepared.
        return action == SQLITE_PRAGMA || action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
    };
    sqlite3_set_authorizer(connection.handle(), note, &reads);
    sqlite3_stmt* statement = nullptr;
    const bool prepares = sqlite3_prepare_v2(connection.handle(), sql.c_str(), -1, &statement, nullptr) == SQLITE_OK;
    sqlite3_finalize(statement);
    sqlite3_set_authorizer(connection.handle(), nullptr, nullptr);
    return prepares ? reads : std::set<ColumnRead>();
}

// Lists the ways in which the clauses of a statement name a column. The columns that it only returns or sets are no
// use.
std::vector<std::string> termsOfColumn(const std::string& column, std::span<const Token> tokens) {
    const std::string name = sqlNameIfNeeded(column);
    const auto has = [&](std::string_view word) { return std::ranges::count(tokens, word, &Token::text) > 0; };
    const auto clauses =
        std::ranges::find_if(tokens, [](const Token& token) { return token.isOneOf({"from", "where"}); });
    std::vector<std::string> terms;
    for (auto token = clauses; token != tokens.end(); ++token) {
        if (!isSameName(token->content(), column) || token->kind == Token::Kind::Text) {
            continue;
        }
        addIfNew(terms, name);
        const auto bracket = token - (token - clauses >= 4 && (token - 1)->text == "." ? 3 : 1);
        if (bracket > clauses && bracket->text == "(" && (bracket - 1)->isOneOf({"lower", "upper", "trim", "date"})) {
            addIfNew(terms, (bracket - 1)->text + "(" + name + ")");
        }
        // LIKE ignores case, so only an index that does too can serve it.
        if (has("nocase") || (token + 1 != tokens.end() && (token + 1)->isOneOf({"like"}))) {
            addIfNew(terms, name + " COLLATE NOCASE");
        }
        if (token + 1 != tokens.end() && (token + 1)->text == "desc") {
            addIfNew(terms, name + " DESC");
        }
    }
    return terms;
}

std::vector<IndexProposal> eachWithOneMoreOf(const std::vector<std::string>& terms,
                                             const std::vector<IndexProposal>& stems) {
    std::vector<IndexProposal> longer;
    for (const IndexProposal& stem : stems) {
        for (const std::string& term : terms) {
            if (std::ranges::count(stem.terms, term) == 0) {
                longer.emplace_back(stem).terms.push_back(term);
            }
        }
    }
    return longer;
}

} // namespace

bool IndexSearch::PlanCost::isLowerThan(const PlanCost& other) const {
    return std::pair(scansAndSorts, -constraintsUsed) < std::pair(other.scansAndSorts, -other.constraintsUsed);
}

IndexSearch::IndexSearch(sqlite::Connection& database) : database_(database) {}

std::vector<IndexProposal> IndexSearch::indexesFor(const std::string& sql, bool foreignKeys) {
    if (!schema_) {
        schema_ = emptyCopyOf(database_);
    }
    schema_->execute("DROP INDEX IF EXISTS " + std::string(nameOnTrial));
    schema_->setPragma("foreign_keys", std::int64_t{foreignKeys ? 1 : 0});
    std::vector<IndexProposal> found;
    const std::map<std::string, std::vector<std::string>> terms = termsFor(sql);
    // Each index that is found stays in the copy, so that the next is judged beside it.
    for (std::optional<PlanCost> cost = terms.empty() ? std::nullopt : costOf(sql, nullptr);
         cost && found.size() < mostIndexesOfAStatement;) {
        std::optional<IndexProposal> best;
        for (const auto& [table, its] : terms) {
            if (std::optional<IndexProposal> better = bestIndexOn(table, its, sql, *cost)) {
                best = std::move(better);
            }
        }
        if (!best) {
            break;
        }
        best->name = unusedNameFor(*best);
        schema_->execute("DROP INDEX IF EXISTS " + sqlName(best->name) + "; " + best->createSql());
        found.push_back(std::move(*best));
    }
    for (const IndexProposal& index : found) {
        schema_->execute("DROP INDEX IF EXISTS " + sqlName(index.name));
    }
    return found;
}

std::map<std::string, std::vector<std::string>> IndexSearch::termsFor(const std::string& sql) {
    const std::vector<Token> tokens = tokensOf(sql);
    std::map<std::string, std::vector<std::string>> terms;
    for (const auto& [table, column, inTriggerOrView] : columnsReadBy(*schema_, sql)) {
        if (!isWorthIndexing(table) || isTheRowid(table, column)) {
            continue;
        }
        std::vector<std::string> its = termsOfColumn(column, tokens);
        if (inTriggerOrView || isForeignKey(table, sqlNameIfNeeded(column))) {
            addIfNew(its, sqlNameIfNeeded(column));
        }
        for (std::string& term : its) {
            addIfNew(terms[table], std::move(term));
        }
    }
    return terms;
}

bool IndexSearch::isWorthIndexing(const std::string& table) {
    const auto [known, isNew] = worthIndexing_.try_emplace(table, false);
    if (isNew && schema_->queryInteger("SELECT count(*) FROM sqlite_schema WHERE rootpage > 0 AND name = " +
                                       sqlText(table)) > 0) {
        const std::string limit = std::to_string(fewestRowsWorthIndexing);
        known->second = database_.queryInteger("SELECT count(*) FROM (SELECT 1 FROM " + sqlName(table) + " LIMIT " +
                                               limit + ")") == fewestRowsWorthIndexing;
    }
    return known->second;
}

bool IndexSearch::isTheRowid(const std::string& table, const std::string& column) {
    return schema_->queryInteger("SELECT count(*) = 1 AND min(name = " + sqlText(column) +
                                 " AND upper(type) = 'INTEGER') FROM pragma_table_info(" + sqlText(table) +
                                 ") WHERE pk") == 1;
}

bool IndexSearch::isForeignKey(const std::string& table, const std::string& term) {
    for (sqlite::Statement keys =
             schema_->prepare("SELECT \"from\" FROM pragma_foreign_key_list(" + sqlText(table) + ")");
         keys.nextRow();) {
        if (isSameName(sqlNameIfNeeded(keys.textAt(0)), term)) {
            return true;
        }
    }
    return false;
}

std::optional<IndexSearch::PlanCost> IndexSearch::costOf(const std::string& sql, const IndexProposal* index) {
    if (--plansLeft_ < 0) {
        return std::nullopt;
    }
    std::vector<Attempt::PlanLine> lines;
    try {
        schema_->execute("DROP INDEX IF EXISTS " + std::string(nameOnTrial) + "; " + (index ? index->createSql() : ""));
        lines = planOf(*schema_, sql);
    } catch (const sqlite::Error&) {
        return std::nullopt;
    }
    PlanCost cost;
    bool usesIt = !index;
    for (const auto& [depth, text, fullScan] : lines) {
        const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
        usesIt = usesIt || has(nameOnTrial);
        // A scan outweighs a sort, and a sort of only the last part of an ordering is the least of the three.
        cost.scansAndSorts +=
            (fullScan ? 4 : 0) + (has("TEMP B-TREE") ? 2 : 0) - (has("RIGHT PART") || has("LAST ") ? 1 : 0);
        cost.constraintsUsed +=
            text.starts_with("SEARCH") && !fullScan ? static_cast<int>(std::ranges::count(text, '?')) : 0;
    }
    return usesIt ? std::optional(cost) : std::nullopt;
}

// An index may pay only with its second column, as where another index already has the first.
std::optional<IndexProposal> IndexSearch::bestIndexOn(const std::string& table, const std::vector<std::string>& terms,
                                                      const std::string& sql, PlanCost& lowest) {
    std::optional<IndexProposal> best;
    const auto keepIfBetter = [&](const IndexProposal& index) {
        if (const std::optional<PlanCost> cost = costOf(sql, &index); cost && cost->isLowerThan(lowest)) {
            lowest = *cost;
            best = index;
        }
    };
    std::vector<IndexProposal> stems{{table, {}, std::string(nameOnTrial)}};
    for (std::size_t length = 1; length <= mostTermsOfAnIndex; ++length) {
        std::vector<IndexProposal> longer = eachWithOneMoreOf(terms, stems);
        std::ranges::for_each(longer, keepIfBetter);
        constexpr std::size_t mostTermsToPair = 6;
        if (length > 1 || terms.size() > mostTermsToPair) {
            longer = best && best->terms.size() == length ? std::vector{*best} : std::vector<IndexProposal>();
        }
        stems = std::move(longer);
    }
    return best;
}

std::string IndexSearch::unusedNameFor(const IndexProposal& index) {
    std::string stem;
    for (const char letter : lowercase(index.table + "_" + joined(index.terms, "_"))) {
        const bool isPlain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter < 0;
        stem += isPlain ? std::string(1, letter) : std::string(stem.empty() || stem.back() == '_' ? "" : "_");
    }
    stem += stem.ends_with('_') ? "idx" : "_idx";
    std::string name = stem;
    for (int number = 2;
         database_.queryInteger("SELECT count(*) FROM sqlite_schema WHERE name COLLATE NOCASE = " + sqlText(name)) > 0;
         ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

} // namespace pragmascope
