#include "core/starter_workload/query_units.h"

#include "core/settings/choice_names.h"
#include "core/sql/own_sql.h"
#include "core/sql/pasted_pragmas.h"
#include "core/starter_workload/generalizer.h"
#include "core/starter_workload/statement_shape.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr std::size_t mostOperations = 100;
constexpr std::size_t longestTransaction = 100;
constexpr std::size_t longestStatement = 8000;
/// Fresh values start past the series of the schema's proposals, some of which are added as spares.
constexpr std::size_t firstSeries = 50;

bool isWithinTheLimits(const QueryUnit& unit) {
    return unit.statements.size() <= longestTransaction &&
           std::ranges::none_of(unit.statements,
                                [](const std::string& each) { return each.size() > longestStatement; });
}

std::int64_t nullsIn(const std::vector<std::string_view>& statements) {
    std::int64_t nulls = 0;
    for (const std::string_view statement : statements) {
        for (std::size_t at = statement.find("NULL"); at != std::string_view::npos;
             at = statement.find("NULL", at + 1)) {
            ++nulls;
        }
    }
    return nulls;
}

// A transaction is named after its first write, which says more than the read before it.
std::string stemOf(const QueryUnit& unit, const Schema& schema) {
    const auto write = std::ranges::find_if(unit.statements, [](const std::string& each) { return changesRows(each); });
    const std::string& telling = write == unit.statements.end() ? unit.statements.front() : *write;
    Generalizer reader(schema, 0);
    reader.generalize(telling);
    const std::string verb = unit.statements.size() > 1 ? "transaction" : Tokenizer(telling).next()->text;
    return reader.tablesNamed().empty() ? verb : verb + "_" + reader.tablesNamed().front()->name;
}

void proposeUnit(QueryUnit& unit, const Schema& schema, Proposals& proposals) {
    if (!isWithinTheLimits(unit)) {
        proposals.notes.push_back(fmt::format("One {} is left out: the limits are {} statements, of {} letters each.",
                                              unit.statements.size() > 1 ? "transaction" : "statement",
                                              longestTransaction, formatCount(longestStatement)));
        return;
    }
    Generalizer generalizer(schema, firstSeries + proposals.all.size());
    const auto sql = mapped(unit.statements, [&](const auto& each) { return generalizer.generalize(each); });
    try {
        Proposal& proposal =
            proposals.add(stemOf(unit, schema), sql, generalizer.parameters(), static_cast<double>(unit.count));
        proposal.queriesCovered = unit.count * std::ssize(unit.statements);
        proposal.operation.afterStatements = unit.afterStatements;
        unit.operation = proposal.operation.name;
    } catch (const InputError& error) {
        proposals.notes.push_back(fmt::format("Left out is the {}.", error.what()));
    }
}

} // namespace

std::optional<ShapeId> QueryUnits::shapeIdOf(std::string_view statement) {
    const std::vector<Token> tokens = valueTokensOf(statement);
    if (isBookkeeping(tokens)) {
        return std::nullopt;
    }
    const auto [shape, isNew] = shapes_.try_emplace(shapeOf(tokens), ShapeId{shapes_.size()});
    if (isNew) {
        shapeWrites_.push_back(changesRows(statement));
    }
    return shape->second;
}

std::size_t QueryUnits::indexOf(const std::vector<ShapeId>& shapes, const std::vector<std::string_view>& statements) {
    const auto [place, isNew] = places_.try_emplace(shapes, all.size());
    if (isNew) {
        all.push_back({shapes,
                       {statements.begin(), statements.end()},
                       0,
                       std::ranges::any_of(shapes, [this](ShapeId shape) { return writes(shape); }),
                       writes(shapes.front())});
        all.back().nulls = nullsIn(statements);
    } else if (QueryUnit& unit = all[place->second];
               unit.nulls > 0 && statements.size() == shapes.size() && nullsIn(statements) < unit.nulls) {
        unit.statements.assign(statements.begin(), statements.end());
        unit.nulls = nullsIn(statements);
    }
    return place->second;
}

std::vector<std::string> QueryUnits::tablesIn(const Schema& schema) const {
    std::vector<std::string> names;
    for (const QueryUnit& unit : std::span(all).first(std::min(all.size(), 10 * mostOperations))) {
        Generalizer reader(schema, 0);
        for (const std::string& statement : isWithinTheLimits(unit) ? unit.statements : std::vector<std::string>()) {
            reader.generalize(statement);
        }
        for (const Table* table : reader.tablesNamed()) {
            addIfNew(names, table->name);
        }
    }
    return names;
}

void QueryUnits::propose(const Schema& schema, Proposals& proposals) {
    std::vector<QueryUnit*> used;
    for (QueryUnit& unit : all) {
        proposals.queriesInAll += unit.count * std::ssize(unit.statements);
        if (unit.count > 0) {
            used.push_back(&unit);
        }
    }
    std::ranges::stable_sort(used, std::greater(), &QueryUnit::count);
    for (QueryUnit* unit : std::span(used).first(std::min(used.size(), mostOperations))) {
        proposeUnit(*unit, schema, proposals);
    }
    if (used.size() > mostOperations) {
        proposals.notes.push_back(fmt::format("Of {} different queries, the {} most frequent are kept.",
                                              formatCount(std::ssize(used)), mostOperations));
    }
}

void BeginTally::add(const QueryUnit& unit, std::optional<BeginMode> begin) {
    // A transaction that begins with its write takes the lock there in any mode.
    if (begin && unit.writes && (begin != BeginMode::Deferred || !unit.writesFirst)) {
        ++counts_[*begin];
    }
}

void BeginTally::state(Settings& settings, std::vector<std::string>& assumptions) const {
    if (counts_.empty()) {
        return;
    }
    const std::string mode = beginNames[counts_.begin()->first];
    settings.set(Key::of(Section::Group, "begin", groupDefaults), mode);
    if (counts_.size() > 1) {
        addIfNew(assumptions, "Transactions began in several ways, and here all begin " + uppercase(mode) + ".");
    }
}

void addPragma(std::string_view statement, Settings& settings) {
    try {
        for (const auto& [key, value] : readPastedPragmas(statement).settings) {
            if (key.setting->name != "page_size" && key.setting->name != "auto_vacuum") {
                settings.set(key, value);
            }
        }
    } catch (const InputError&) {
        return;
    }
}

} // namespace pragmascope
