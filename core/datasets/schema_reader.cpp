#include "core/datasets/schema_reader.h"

#include "core/datasets/left_out.h"
#include "core/sqlite/guard.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>
#include <array>
#include <map>

namespace pragmascope {
namespace {

using sqlite::Statement;

constexpr int rowsLookedAt = 100;

std::int64_t numberAt(const Statement& row, int column) {
    const sqlite::ValueView value = row.valueAt(column);
    const auto* number = std::get_if<std::int64_t>(&value);
    return number ? *number : 0;
}

// `about` must outlive the statement.
Statement queryAbout(sqlite::Connection& connection, const std::string& sql, const std::string& about) {
    Statement query = connection.prepare(sql);
    query.bind(1, about);
    return query;
}

// Returns SQLite's message if the schema needs something that this SQLite lacks, and otherwise "".
std::string problemWith(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const sqlite::Error& error) {
        if (sqlite::isBreakdown(error.code()) || sqlite::isBusy(error.code())) {
            throw;
        }
        return std::string(error.message());
    }
}

Storage storageOf(const std::string& upperType) {
    const auto has = [&](const char* part) { return upperType.find(part) != std::string::npos; };
    if (has("INT") || has("BOOL")) {
        return Storage::Integer;
    }
    if (has("REAL") || has("FLOA") || has("DOUB") || has("NUM") || has("DEC")) {
        return Storage::Real;
    }
    return has("BLOB") ? Storage::Bytes : Storage::Text;
}

void readColumns(sqlite::Connection& connection, Table& table) {
    Statement columns = queryAbout(connection,
                                   R"(SELECT name, pk, "notnull" AND dflt_value IS NULL, hidden, upper(type))"
                                   " FROM pragma_table_xinfo(?) WHERE hidden <> 1",
                                   table.name);
    while (columns.nextRow()) {
        table.columns.push_back({.name = columns.textAt(0),
                                 .placeInKey = static_cast<int>(numberAt(columns, 1)),
                                 .required = numberAt(columns, 2) != 0,
                                 .generated = numberAt(columns, 3) != 0,
                                 .storage = storageOf(columns.textAt(4))});
    }
    Statement keys =
        queryAbout(connection,
                   R"(SELECT f."from", f."table", coalesce(f."to", (SELECT name FROM)"
                   R"( pragma_table_xinfo(f."table") WHERE pk = f.seq + 1)) FROM pragma_foreign_key_list(?) f)",
                   table.name);
    while (keys.nextRow()) {
        for (Column& column : table.columns) {
            if (isSameName(column.name, keys.textAt(0))) {
                column.parentTable = keys.textAt(1);
                column.parentColumn = keys.textAt(2);
            }
        }
    }
}

void readIndexes(sqlite::Connection& connection, Table& table) {
    Statement indexes =
        queryAbout(connection, R"(SELECT name, "unique", partial FROM pragma_index_list(?) ORDER BY name)", table.name);
    while (indexes.nextRow()) {
        Index index{indexes.textAt(0), numberAt(indexes, 1) != 0, numberAt(indexes, 2) != 0};
        Statement columns = queryAbout(connection, "SELECT name FROM pragma_index_xinfo(?) WHERE key", index.name);
        while (columns.nextRow()) {
            index.columns.push_back(columns.textAt(0));
        }
        if (!index.columns.empty()) {
            table.indexes.push_back(index);
        }
    }
}

void lookAtValues(sqlite::Connection& connection, Table& table) {
    const std::string describing =
        "SELECT count(start), count(DISTINCT start), min(type), CAST(avg(length) AS INTEGER) FROM (SELECT "
        "substr(COLUMN, 1, 40) AS start, nullif(typeof(COLUMN), 'null') AS type, length(COLUMN) AS length";
    const std::string firstRows = " FROM " + sqlName(table.name) + " LIMIT " + std::to_string(rowsLookedAt) + ")";
    table.rowsAbout = connection.queryInteger("SELECT count(*) FROM (SELECT 1" + firstRows);
    for (Column& column : table.columns) {
        const std::string name = sqlName(table.name) + "." + sqlName(column.name);
        Statement values = connection.prepare(replaceAll(describing, "COLUMN", name) + firstRows);
        values.nextRow();
        column.hasValues = numberAt(values, 0) > 0;
        column.varies = numberAt(values, 1) > 1;
        column.length = numberAt(values, 3);
        column.storage = storageNames.find(values.textAt(2)).value_or(column.storage);
    }
    if (table.kind == Table::Kind::Ordinary && table.rowsAbout == rowsLookedAt && !table.column("rowid")) {
        const std::string from = " FROM " + sqlName(table.name) + ")";
        table.rowsAbout = std::max<std::int64_t>(
            rowsLookedAt, connection.queryInteger("SELECT CAST(min(1e12, (SELECT max(rowid)" + from +
                                                  " - (SELECT min(rowid)" + from + " + 1) AS INTEGER)"));
    }
}

void readTable(sqlite::Connection& connection, Table& table) {
    const std::string name = sqlName(table.name);
    table.problem = problemWith([&] {
        connection.prepare("SELECT * FROM " + name);
        readColumns(connection, table);
        if (table.kind != Table::Kind::View) {
            readIndexes(connection, table);
            lookAtValues(connection, table);
        }
    });
    table.readable = table.problem.empty();
    if (table.readable && (table.kind == Table::Kind::Ordinary || table.kind == Table::Kind::WithoutRowid)) {
        table.problem = problemWith([&] { connection.prepare("EXPLAIN INSERT INTO " + name + " DEFAULT VALUES"); });
    }
    table.problem = withVersionNeeded(sqlite::withCollationNamed(connection, table.problem, table.name));
}

Table::Kind kindOf(const std::string& type, bool withoutRowid, bool fullText) {
    if (type == "view") {
        return Table::Kind::View;
    }
    if (type == "virtual") {
        return fullText ? Table::Kind::FullText : Table::Kind::Virtual;
    }
    return withoutRowid ? Table::Kind::WithoutRowid : Table::Kind::Ordinary;
}

// The two lists are joined here, since SQLite would go through one of them again for each row of the other.
std::vector<Table> listTables(sqlite::Connection& connection) {
    struct Definition {
        bool fullText = false;
        bool hasChecks = false;
    };
    std::map<std::string, Definition> definitions;
    for (Statement rows = connection.prepare("SELECT name, sql LIKE '%USING fts%', sql LIKE '%CHECK%(%' "
                                             "FROM sqlite_schema WHERE type IN ('table', 'view')");
         rows.nextRow();) {
        definitions[rows.textAt(0)] = {numberAt(rows, 1) != 0, numberAt(rows, 2) != 0};
    }
    std::vector<Table> tables;
    for (Statement rows = connection.prepare("SELECT name, type, wr FROM pragma_table_list WHERE type <> 'shadow' AND "
                                             "substr(name, 1, 7) <> 'sqlite_' ORDER BY name COLLATE NOCASE");
         rows.nextRow();) {
        if (const std::string name = rows.textAt(0); name != leftOutTable) {
            const Definition& definition = definitions[name];
            tables.push_back({.name = name,
                              .kind = kindOf(rows.textAt(1), numberAt(rows, 2) != 0, definition.fullText),
                              .hasChecks = definition.hasChecks});
        }
    }
    return tables;
}

// Returns the bytes of each table and index by name, or nothing in a build without dbstat. The query gives a row for
// each page, since a sum by SQLite could not be stopped while it walked a large table.
std::map<std::string, std::int64_t> bytesOfEach(sqlite::Connection& connection) {
    std::map<std::string, std::int64_t> bytes;
    problemWith([&] {
        for (Statement rows = connection.prepare("SELECT name, pgsize FROM dbstat"); rows.nextRow();) {
            bytes[rows.textAt(0)] += numberAt(rows, 1);
        }
    });
    return bytes;
}

} // namespace

std::string autoVacuumOf(sqlite::Connection& connection) {
    constexpr std::array modes{"none", "full", "incremental"};
    return modes.at(connection.queryInteger("PRAGMA auto_vacuum"));
}

Schema readSchema(sqlite::Connection& connection, const JobMonitor& monitor) {
    const sqlite::Guard guard(connection, sqlite::SqlSource::Operation);
    Schema schema;
    connection.supervise([&] { monitor({Phase::Counting, 0}); },
                         [&] {
                             schema.tables = listTables(connection);
                             for (Table& table : schema.tables) {
                                 readTable(connection, table);
                             }
                         });
    for (const auto& [part, reason] : leftOutOf(connection)) {
        schema.leftOut.push_back(capitalised(part).append(" is left out: ").append(reason).append("."));
    }
    schema.pageSize = connection.queryInteger("PRAGMA page_size");
    schema.freePages = connection.queryInteger("PRAGMA freelist_count");
    schema.autoVacuum = autoVacuumOf(connection);
    schema.encoding = std::get<std::string>(connection.pragma("encoding").value());
    return schema;
}

void countRows(sqlite::Connection& connection, Schema& schema, const JobMonitor& monitor,
               const std::function<void()>& onGrown) {
    const sqlite::Guard guard(connection, sqlite::SqlSource::Operation);
    for (double done = 0; Table & table : schema.tables) {
        const Progress progress{Phase::Counting, done++ / static_cast<double>(schema.tables.size())};
        if (!table.readable || table.kind == Table::Kind::View) {
            continue;
        }
        const auto count = [&] { table.rows = connection.queryInteger("SELECT count(*) FROM " + sqlName(table.name)); };
        connection.supervise([&] { monitor(progress); }, [&] { problemWith(count); });
        onGrown();
    }
    // One query serves all, since dbstat reads the whole schema for each.
    std::map<std::string, std::int64_t> bytes;
    connection.supervise([&] { monitor({Phase::Counting, 1}); }, [&] { bytes = bytesOfEach(connection); });
    const auto bytesOf = [&](const std::string& name) {
        return bytes.contains(name) ? std::optional(bytes.at(name)) : std::nullopt;
    };
    for (Table& table : schema.tables) {
        table.bytes = bytesOf(table.name);
        for (Index& index : table.indexes) {
            index.bytes = bytesOf(index.name);
        }
    }
}

} // namespace pragmascope
