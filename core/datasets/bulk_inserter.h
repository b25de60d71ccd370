#pragma once

#include "core/sqlite/connection.h"

#include <initializer_list>

namespace pragmascope {

/// Fills one table with multi-row INSERTs, which spare SQLite most of its cost for each statement.
class BulkInserter {
public:
    using Field = std::variant<std::int64_t, std::string_view>;

    BulkInserter(sqlite::Connection& connection, std::string_view table, int columns, int rowsPerInsert);

    /// Text must stay valid until `finish`.
    void add(std::initializer_list<Field> row);
    /// Inserts the rows that did not fill a statement.
    void finish();

private:
    sqlite::Statement prepare(std::size_t rows);
    void insertPending(sqlite::Statement& statement);

    sqlite::Connection& connection_;
    std::string table_;
    std::size_t columns_;
    std::size_t rowsPerInsert_;
    sqlite::Statement fullInsert_;
    std::vector<Field> pending_;
};

} // namespace pragmascope
