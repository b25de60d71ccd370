#include "core/starter_workload/generated_rows.h"

#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pragmascope {
namespace {

constexpr std::size_t mostTablesFilled = 30;

bool mustBeUnique(const Table& table, const Column& column) {
    const auto isTheWholeOf = [&](const Index& index) {
        return index.unique && index.columns == std::vector{column.name};
    };
    return std::ranges::count(uniquenessOf(table).fresh, &column) > 0 || table.rowidAlias() == &column ||
           std::ranges::any_of(table.indexes, isTheWholeOf);
}

class RowGenerator {
public:
    RowGenerator(Schema& schema, Proposals& proposals) : schema_(schema), proposals_(proposals) {}

    // Parents are filled first. In a cycle of foreign keys, the one that closes the cycle is left NULL.
    void fill(const std::string& name) {
        const auto table =
            std::ranges::find_if(schema_.tables, [&](const Table& each) { return isSameName(each.name, name); });
        if (table == schema_.tables.end() || table->rowsAbout > 0 || !table->problem.empty() ||
            table->kind == Table::Kind::View || table->kind == Table::Kind::Virtual ||
            visited_.size() >= mostTablesFilled || !visited_.insert(table->name).second) {
            return;
        }
        for (const Column& column : table->columns) {
            fill(column.parentTable);
        }
        addInsertInto(*table);
    }

private:
    // Each column spreads over its range in an order of its own, so that columns do not go together.
    static std::string scattered(const Table& table, const Column& column, std::int64_t range) {
        constexpr std::array primes{7919, 6007, 4663, 3571, 2749, 1657, 8831};
        const std::size_t place = &column - table.columns.data();
        return fmt::format("(i * {} + i / {}) % {}", primes.at(place % primes.size()), 7 + place, range);
    }

    // Returns nothing for a column that is left to its default.
    std::optional<std::string> valueOf(const Table& table, const Column& column) const {
        const bool isUnique = mustBeUnique(table, column);
        if (column.generated ||
            (table.hasChecks && !column.required && column.placeInKey == 0 && column.parentTable.empty())) {
            return std::nullopt;
        }
        if (!column.parentTable.empty()) {
            const Table* parent = schema_.table(column.parentTable);
            if (!parent || parent->rowsAbout == 0 || !parent->column(column.parentColumn)) {
                return std::nullopt;
            }
            return fmt::format("(SELECT value FROM {0} WHERE n = {1} % (SELECT count(*) FROM {0}))",
                               keysOf(table, column), isUnique ? "i" : scattered(table, column, generatedRows / 5));
        }
        std::string number = isUnique ? "i" : scattered(table, column, 500) + " + 1";
        switch (column.storage) {
        case Storage::Integer:
            return number;
        case Storage::Real:
            return "(" + number + ") * 1.0";
        case Storage::Bytes:
            return "CAST(printf('%016d', " + number + ") AS BLOB)";
        case Storage::Text:
            break;
        }
        return "'w' || (" + number + ") || ' made up'";
    }

    static std::string keysOf(const Table& table, const Column& column) {
        return fmt::format("parent_keys_{}", &column - table.columns.data());
    }

    void addInsertInto(Table& table) {
        std::vector<std::string> names;
        std::vector<std::string> values;
        std::string sources =
            fmt::format("made_up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM made_up WHERE i < {})", generatedRows);
        for (Column& column : table.columns) {
            const std::optional<std::string> value = valueOf(table, column);
            if (!value) {
                continue;
            }
            names.push_back(sqlNameIfNeeded(column.name));
            values.push_back(*value);
            column.hasValues = column.varies = true;
            if (!column.parentTable.empty()) {
                sources += fmt::format(
                    ",\n  {} AS MATERIALIZED (SELECT row_number() OVER () - 1 AS n, {} AS value FROM {} LIMIT {})",
                    keysOf(table, column), sqlNameIfNeeded(column.parentColumn), sqlNameIfNeeded(column.parentTable),
                    generatedRows);
            }
        }
        if (names.empty()) {
            return;
        }
        proposals_.setup +=
            fmt::format("WITH RECURSIVE {}\nINSERT OR IGNORE INTO {} ({})\nSELECT {} FROM made_up;\n", sources,
                        sqlNameIfNeeded(table.name), fmt::join(names, ", "), fmt::join(values, ", "));
        table.rowsAbout = generatedRows;
        proposals_.filledTables.push_back(table.name);
        proposals_.add("any_row_of_" + table.name, {queryForAnyRowOf(table.name)}, {}, 0);
    }

    Schema& schema_;
    Proposals& proposals_;
    std::set<std::string> visited_;
};

} // namespace

std::string queryForAnyRowOf(const std::string& table) {
    return "SELECT 1 FROM " + sqlName(table) + " LIMIT 1";
}

Schema withGeneratedRows(Schema schema, const std::vector<std::string>& tables, Proposals& proposals) {
    RowGenerator generator(schema, proposals);
    for (const std::string& table : tables) {
        generator.fill(table);
    }
    return schema;
}

} // namespace pragmascope
