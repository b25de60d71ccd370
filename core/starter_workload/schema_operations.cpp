#include "core/starter_workload/schema_operations.h"

#include "core/starter_workload/generated_rows.h"
#include "core/starter_workload/statement_shape.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <fmt/format.h>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr std::size_t mostTablesRead = 5;
constexpr std::size_t mostTablesWritten = 3;
constexpr int mostIndexesRead = 2;

bool isAFrameworksOwn(const Table& table) {
    return isBookkeeping(tokensOf(queryForAnyRowOf(table.name)));
}

/// Holds a WHERE condition that picks one stored row.
struct RowPick {
    std::string where;
    std::vector<ParameterSpec> key;
};

std::optional<RowPick> rowPickFor(const Table& table) {
    if (table.rowsAbout == 0) {
        return std::nullopt;
    }
    std::vector<const Column*> key;
    for (const Column& column : table.columns) {
        if (column.placeInKey > 0) {
            key.push_back(&column);
        }
    }
    std::ranges::sort(key, {}, &Column::placeInKey);
    if (key.empty() || !key.front()->hasValues) {
        const Column rowid{table.column("rowid") ? "_rowid_" : "rowid"};
        return {{rowid.name + " = :key", {storedValueOf(table, rowid, "key")}}};
    }
    if (key.size() == 1) {
        return {{sqlName(key.front()->name) + " = :key", {storedValueOf(table, *key.front(), "key")}}};
    }
    RowPick pick;
    for (const Column* column : key) {
        const std::string name = "key" + std::to_string(column->placeInKey);
        pick.where += fmt::format("{}{} = :{}", pick.where.empty() ? "" : " AND ", sqlName(column->name), name);
        pick.key.push_back(valueOfOneRow(table, *column, name));
    }
    return pick;
}

// The best column is one whose change is really written, and touches no index or foreign key.
const Column* columnToUpdate(const Table& table) {
    const auto isIn = [&](const Column& column, bool uniqueOnly) {
        return std::ranges::any_of(table.indexes, [&](const Index& index) {
            return (index.unique || !uniqueOnly) && std::ranges::count(index.columns, column.name) > 0;
        });
    };
    const auto rank = [&](const Column& column) {
        const bool can = column.hasValues && !column.generated && column.placeInKey == 0 && !isIn(column, true);
        return std::tuple(can, column.varies, column.parentTable.empty(), !isIn(column, false));
    };
    const auto best = std::ranges::max_element(table.columns, {}, rank);
    return best != table.columns.end() && std::get<0>(rank(*best)) ? &*best : nullptr;
}

class TableProposer {
public:
    TableProposer(const Schema& schema, const Table& table, Proposals& proposals)
        : schema_(schema), table_(table), name_(sqlName(table.name)), pick_(rowPickFor(table)), proposals_(proposals) {}

    void proposeReads() {
        if (!pick_) {
            proposals_.add("read_" + table_.name, {readSql()}, {}, 1);
            return;
        }
        proposals_.add("read_" + table_.name, {readSql()}, pick_->key, 4);
        std::vector<const Column*> done;
        for (const Index& index : table_.indexes) {
            const Column* first = table_.column(index.columns.front());
            if (first && first->hasValues && first->placeInKey != 1 && !index.partial &&
                std::ranges::count(done, first) == 0 && std::ssize(done) < mostIndexesRead) {
                done.push_back(first);
                proposals_.add(
                    table_.name + "_by_" + first->name,
                    {fmt::format("SELECT * FROM {} WHERE {} = :value LIMIT 20", name_, sqlName(first->name))},
                    {storedValueOf(table_, *first, "value")}, 2);
            }
        }
    }

    void proposeSearch() {
        const auto column = std::ranges::find_if(
            table_.columns, [](const Column& each) { return each.hasValues && each.storage == Storage::Text; });
        if (column != table_.columns.end()) {
            proposals_.add("search_" + table_.name,
                           {fmt::format("SELECT rowid FROM {0} WHERE {0} MATCH :word LIMIT 20", name_)},
                           {storedWordOf(table_, *column, "word")}, 2);
        }
    }

    // Returns false if no write could be proposed.
    bool proposeWrites() {
        const std::size_t before = proposals_.all.size();
        const Column* column = pick_ ? columnToUpdate(table_) : nullptr;
        if (column) {
            // A value from one row may not go with the rest of another.
            const std::string update =
                fmt::format("UPDATE {}{} SET {} = :value WHERE {}", table_.hasChecks ? "OR IGNORE " : "", name_,
                            sqlName(column->name), pick_->where);
            std::vector<ParameterSpec> parameters = pick_->key;
            parameters.push_back(updatedValueFor(table_, *column, "value"));
            proposals_.add("update_" + table_.name, {update}, parameters, 2);
            proposals_.add("edit_" + table_.name, {readSql(), update}, parameters, 1);
        }
        if (!uniquenessOf(table_).canStillCollide) {
            proposeInsert("insert_", {});
            if (!column) {
                proposeInsert("read_and_insert_", {readSql()});
            }
        }
        return proposals_.all.size() > before;
    }

private:
    std::string readSql() const { return "SELECT * FROM " + name_ + (pick_ ? " WHERE " + pick_->where : " LIMIT 20"); }

    // A copy of a stored row keeps every constraint but uniqueness. Only for an empty table are values made up.
    void proposeInsert(const std::string& verb, std::vector<std::string> sql) {
        const std::vector<const Column*> fresh = uniquenessOf(table_).fresh;
        std::vector<std::string> names;
        std::vector<std::string> values;
        std::vector<ParameterSpec> parameters;
        for (const Column& column : table_.columns) {
            const bool isFresh = std::ranges::count(fresh, &column) > 0;
            if (column.generated || &column == table_.rowidAlias() || (!pick_ && !isFresh && !column.required)) {
                continue;
            }
            names.push_back(sqlName(column.name));
            if (pick_ && !isFresh) {
                values.push_back(names.back());
                continue;
            }
            const std::string parameter = "new" + std::to_string(parameters.size() + 1);
            values.push_back(":" + parameter);
            parameters.push_back(isFresh ? freshValueFor(column, parameter, proposals_.all.size())
                                         : valueFor(column, parameter));
        }
        if (names.empty()) {
            sql.push_back("INSERT INTO " + name_ + " DEFAULT VALUES");
        } else if (pick_) {
            sql.push_back(fmt::format("INSERT INTO {0} ({1}) SELECT {2} FROM {0} WHERE {3} LIMIT 1", name_,
                                      fmt::join(names, ", "), fmt::join(values, ", "), pick_->where));
        } else {
            sql.push_back(
                fmt::format("INSERT INTO {} ({}) VALUES ({})", name_, fmt::join(names, ", "), fmt::join(values, ", ")));
        }
        if (pick_ && (!names.empty() || sql.size() > 1)) {
            parameters.insert(parameters.end(), pick_->key.begin(), pick_->key.end());
        }
        proposals_.add(verb + table_.name, sql, std::move(parameters), 1);
    }

    ParameterSpec valueFor(const Column& column, const std::string& parameter) const {
        const Table* parent = schema_.table(column.parentTable);
        const Column* key = parent ? parent->column(column.parentColumn) : nullptr;
        return key && key->hasValues ? storedValueOf(*parent, *key, parameter) : madeUpValueFor(column, parameter);
    }

    const Schema& schema_;
    const Table& table_;
    std::string name_;
    std::optional<RowPick> pick_;
    Proposals& proposals_;
};

std::vector<std::string> tablesToFill(const Schema& stored) {
    // In a database that is in use, an empty table plays no part.
    const bool isBare = std::ranges::all_of(stored.tables, [](const Table& each) {
        return each.rowsAbout == 0 || each.kind == Table::Kind::View || isAFrameworksOwn(each);
    });
    std::vector<std::string> toFill;
    for (const Table& table : stored.tables) {
        if (isBare && toFill.size() < mostTablesRead && !isAFrameworksOwn(table)) {
            toFill.push_back(table.name);
        }
    }
    return toFill;
}

} // namespace

Proposals proposalsFor(const Schema& stored) {
    Proposals proposals{.notes = stored.leftOut};
    const Schema schema = withGeneratedRows(stored, tablesToFill(stored), proposals);
    std::vector<const Table*> tables;
    for (const Table& table : schema.tables) {
        if (!table.problem.empty()) {
            proposals.notes.push_back(fmt::format("The table {} cannot be {} here: {}.", quote(table.name),
                                                  table.readable ? "written" : "read", table.problem));
        }
        if (table.readable && !isAFrameworksOwn(table) &&
            (table.kind == Table::Kind::Ordinary || table.kind == Table::Kind::WithoutRowid)) {
            tables.push_back(&table);
        }
    }
    std::ranges::stable_sort(tables, std::greater(), &Table::rowsAbout);
    const bool hasRows = !tables.empty() && tables.front()->rowsAbout > 0;
    for (const Table* table : std::span(tables).first(std::min(tables.size(), mostTablesRead))) {
        if (table->rowsAbout > 0 || !hasRows) {
            TableProposer(schema, *table, proposals).proposeReads();
        }
    }
    const auto searchable = std::ranges::find_if(
        schema.tables, [](const Table& each) { return each.kind == Table::Kind::FullText && each.readable; });
    if (searchable != schema.tables.end()) {
        TableProposer(schema, *searchable, proposals).proposeSearch();
    }
    for (std::size_t written = 0; const Table* table : tables) {
        if (written < mostTablesWritten && table->problem.empty()) {
            written += TableProposer(schema, *table, proposals).proposeWrites() ? 1 : 0;
        }
    }
    return proposals;
}

} // namespace pragmascope
