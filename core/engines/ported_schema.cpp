#include "core/engines/ported_schema.h"

#include "core/datasets/schema_reader.h"
#include "core/engines/rows.h"
#include "core/protocol/ported_sql.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace pragmascope::engines {
namespace {

using Row = std::vector<std::string>;

constexpr EnumNames<Storage> portedTypes{{Storage::Integer, "BIGINT"},
                                         {Storage::Real, "DOUBLE PRECISION"},
                                         {Storage::Text, "TEXT"},
                                         {Storage::Bytes, "BYTEA"}};

void appendToList(std::string& list, const std::string& item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

std::string keyOf(const Table& table) {
    std::vector<Column> columns = table.columns;
    std::ranges::sort(columns, {}, &Column::placeInKey);
    std::string list;
    for (const Column& column : columns) {
        if (column.placeInKey > 0) {
            appendToList(list, portedName(column.name));
        }
    }
    return list;
}

// Only a literal of the column's own type is portable. Other defaults may mean something else there, or nothing.
bool isPortableDefault(const std::string& text, Storage storage) {
    if (storage == Storage::Text) {
        return text.starts_with('\'') && lexemeAt(text).length == text.size();
    }
    const char* allowed = storage == Storage::Integer ? "-0123456789" : "-.0123456789";
    char* end = nullptr;
    std::ignore = std::strtod(text.c_str(), &end);
    return storage != Storage::Bytes && text.find_first_not_of(allowed) == std::string::npos && *end == '\0';
}

class SchemaTranslator {
public:
    SchemaTranslator(sqlite::Connection& dataset, Engine engine, const JobMonitor& monitor)
        : dataset_(dataset), engine_(engine), monitor_(monitor), schema_(readSchema(dataset, monitor)) {}

    PortedSchema port() {
        for (const Table& table : schema_.tables) {
            const bool ordinary = table.kind == Table::Kind::Ordinary || table.kind == Table::Kind::WithoutRowid;
            if (ordinary && table.readable) {
                portTable(table);
            } else if (table.kind != Table::Kind::View) {
                ported_.setAside.push_back("the table " + table.name);
            }
        }
        for (const Row& row : rowsOf("SELECT name FROM sqlite_schema WHERE type = 'view' ORDER BY rowid")) {
            addAsWritten("view", row[0]);
        }
        for (const Row& row : rowsOf("SELECT name FROM sqlite_schema WHERE type = 'trigger'")) {
            ported_.setAside.push_back("the trigger " + row[0]);
        }
        return std::move(ported_);
    }

private:
    std::vector<Row> rowsOf(const std::string& sql, std::string_view argument = {}) {
        sqlite::Statement statement = dataset_.prepare(sql);
        if (statement.parameterCount() > 0) {
            statement.bind(1, argument);
        }
        TextRows answer;
        dataset_.supervise([this] { monitor_({Phase::Loading}); },
                           [&] {
                               while (statement.nextRow()) {
                                   answer.beginRow();
                                   for (int column = 0; column < statement.columnCount(); ++column) {
                                       answer.take(statement.valueAt(column));
                                   }
                               }
                           });
        return std::move(answer.rows);
    }

    void addAsWritten(const std::string& kind, const std::string& name) {
        const std::string sql = rowsOf("SELECT sql FROM sqlite_schema WHERE name = ?", name).at(0).at(0);
        ported_.additions.push_back({"the " + kind + " " + name, portedStatementsOf(sql).at(0).text});
    }

    // Returns the count of rows, and then for each column its widest Storage, or "" if it holds no value.
    Row survey(const Table& table) {
        std::string list = "count(*)";
        for (const Column& column : table.columns) {
            appendToList(list, "max(CASE typeof(" + sqlName(column.name) +
                                   ") WHEN 'integer' THEN 0 WHEN 'real' THEN 1 WHEN 'text' THEN 2 WHEN 'blob' THEN 3 "
                                   "END)");
        }
        return rowsOf("SELECT " + list + " FROM " + sqlName(table.name)).at(0);
    }

    /// What a column's definition says, beyond the schema's summary.
    struct Declared {
        bool notNull;
        std::string defaultValue;
        bool decimal; ///< SQLite stores its 10.00 as a whole number, but a write may add a fraction.
    };

    std::map<std::string, Declared> declarationsIn(const Table& table) {
        std::map<std::string, Declared> all;
        for (const Row& row :
             rowsOf("SELECT name, \"notnull\", dflt_value, type LIKE 'dec%' OR type LIKE 'numeric%' OR "
                    "type LIKE 'money' FROM pragma_table_xinfo(?)",
                    table.name)) {
            all[row[0]] = {row[1] == "1", row[2], row[3] == "1"};
        }
        return all;
    }

    void portTable(const Table& table) {
        const std::map<std::string, Declared> declarations = declarationsIn(table);
        const Row found = survey(table);
        const std::string name = portedName(table.name);
        PortedTable& ported =
            ported_.tables.emplace_back(PortedTable{.name = lowercase(table.name), .rows = std::stoll(found[0])});
        std::string definitions;
        std::string sources;
        for (std::size_t index = 0; const Column& column : table.columns) {
            const std::string& widest = found[++index];
            Storage storage = widest.empty() ? column.storage : static_cast<Storage>(std::stoi(widest));
            const Declared& declared = declarations.at(column.name);
            storage = storage == Storage::Integer && declared.decimal ? Storage::Real : storage;
            appendToList(definitions, definitionOf(table, column, declared, storage, ported));
            appendToList(sources, "CAST(" + sqlName(column.name) + " AS " + uppercase(storageNames[storage]) + ")");
        }
        ported.creation.push_back("CREATE TABLE " + name + "(" + definitions + ")");
        ported.source = "SELECT " + sources + " FROM " + sqlName(table.name) + " NOT INDEXED";
        if (const std::string key = keyOf(table); !key.empty()) {
            ported.indexing.push_back("ALTER TABLE " + name + " ADD PRIMARY KEY (" + key + ")");
        }
        for (const Row& index :
             rowsOf("SELECT name, \"unique\", partial FROM pragma_index_list(?) WHERE origin != 'pk'", table.name)) {
            portIndex(table, {index[0], index[1] == "1", index[2] == "1"}, ported);
        }
        portForeignKeys(table);
        if (table.hasChecks) {
            ported_.setAside.push_back("the checks of " + table.name);
        }
    }

    std::string definitionOf(const Table& table, const Column& column, const Declared& declared, Storage storage,
                             PortedTable& ported) {
        const std::string& defaultValue = declared.defaultValue;
        const std::string title = table.name + "." + column.name;
        std::string definition = portedName(column.name) + " " + portedTypes[storage];
        if (&column == table.rowidAlias()) {
            return definition + " DEFAULT " + numbering(table, column, ported);
        }
        const bool hasDefault = !defaultValue.empty() && !isSameName(defaultValue, "null");
        if (column.generated || (hasDefault && !isPortableDefault(defaultValue, storage))) {
            ported_.setAside.push_back((column.generated ? "the formula of " : "the default of ") + title);
            return definition;
        }
        return definition + (declared.notNull ? " NOT NULL" : "") + (hasDefault ? " DEFAULT " + defaultValue : "");
    }

    // Neither engine numbers an integer key unasked.
    std::string numbering(const Table& table, const Column& key, PortedTable& ported) {
        const std::string sequence = "pragmascope_ids_" + std::to_string(ported_.tables.size());
        const std::string next = rowsOf("SELECT max(0, min(coalesce(max(" + sqlName(key.name) +
                                        "), 0), 9223372036854775806)) + 1 FROM " + sqlName(table.name))[0][0];
        ported.creation.push_back("CREATE SEQUENCE " + sequence + " START " + next);
        return "nextval('" + sequence + "')";
    }

    void portIndex(const Table& table, const Index& index, PortedTable& ported) {
        // Each entry of a SQLite index ends with its row's key, which queries read and sort by.
        const bool withRowKey = !index.unique && descriptorOf(engine_).hasOrderedIndexes;
        bool plain = !index.partial;
        std::string list;
        for (const Row& part : rowsOf("SELECT name, \"desc\", coll, key FROM pragma_index_xinfo(?)", index.name)) {
            if (part[3] == "1") {
                plain = plain && !part[0].empty() && isSameName(part[2], "binary");
                appendToList(list, portedName(part[0]) + (part[1] == "1" ? " DESC" : ""));
            } else if (withRowKey && (!part[0].empty() || table.rowidAlias())) {
                appendToList(list, portedName(part[0].empty() ? table.rowidAlias()->name : part[0]));
            }
        }
        if (plain) {
            ported.indexing.push_back(std::string(index.unique ? "CREATE UNIQUE INDEX " : "CREATE INDEX ") +
                                      portedName(index.name) + " ON " + portedName(table.name) + "(" + list + ")");
        } else if (index.name.starts_with("sqlite_autoindex_")) {
            ported_.setAside.push_back("a UNIQUE with a collation in " + table.name);
        } else {
            addAsWritten("index", index.name);
        }
    }

    void portForeignKeys(const Table& table) {
        const std::vector<Row> parts =
            rowsOf("SELECT id, \"table\", \"from\", \"to\", on_update, on_delete FROM pragma_foreign_key_list(?) "
                   "ORDER BY id, seq",
                   table.name);
        std::string childColumns;
        std::string parentColumns;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Row& part = parts[index];
            appendToList(childColumns, portedName(part[2]));
            if (!part[3].empty()) {
                appendToList(parentColumns, portedName(part[3]));
            }
            if (index + 1 == parts.size() || parts[index + 1][0] != part[0]) {
                addForeignKey(table, part, std::exchange(childColumns, {}), std::exchange(parentColumns, {}));
            }
        }
    }

    // NOT VALID, since SQLite does not look at the rows that are there either.
    void addForeignKey(const Table& table, const Row& last, const std::string& childColumns,
                       const std::string& parentColumns) {
        ported_.foreignKeys.push_back({"the foreign key " + table.name + "." + last[2],
                                       "ALTER TABLE " + portedName(table.name) + " ADD FOREIGN KEY (" + childColumns +
                                           ") REFERENCES " + portedName(last[1]) +
                                           (parentColumns.empty() ? "" : "(" + parentColumns + ")") + " ON UPDATE " +
                                           last[4] + " ON DELETE " + last[5] + " NOT VALID"});
    }

    sqlite::Connection& dataset_;
    Engine engine_;
    const JobMonitor& monitor_;
    Schema schema_;
    PortedSchema ported_;
};

} // namespace

PortedSchema portSchema(sqlite::Connection& dataset, Engine engine, const JobMonitor& monitor) {
    return SchemaTranslator(dataset, engine, monitor).port();
}

} // namespace pragmascope::engines
