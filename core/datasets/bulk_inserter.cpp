#include "core/datasets/bulk_inserter.h"

#include "core/support/spelling.h"

namespace pragmascope {

BulkInserter::BulkInserter(sqlite::Connection& connection, std::string_view table, int columns, int rowsPerInsert)
    : connection_(connection), table_(table), columns_(columns), rowsPerInsert_(rowsPerInsert),
      fullInsert_(prepare(rowsPerInsert_)) {}

void BulkInserter::add(std::initializer_list<Field> row) {
    pending_.insert(pending_.end(), row);
    if (pending_.size() == columns_ * rowsPerInsert_) {
        insertPending(fullInsert_);
    }
}

void BulkInserter::finish() {
    if (!pending_.empty()) {
        sqlite::Statement rest = prepare(pending_.size() / columns_);
        insertPending(rest);
    }
}

sqlite::Statement BulkInserter::prepare(std::size_t rows) {
    // OR FAIL needs no statement journal, since it never undoes the rows before a bad one.
    std::string sql = "INSERT OR FAIL INTO " + sqlName(table_) + " VALUES ";
    for (std::size_t row = 0; row < rows; ++row) {
        sql += row == 0 ? "(?" : ",(?";
        for (std::size_t column = 1; column < columns_; ++column) {
            sql += ",?";
        }
        sql += ")";
    }
    return connection_.prepare(sql);
}

void BulkInserter::insertPending(sqlite::Statement& statement) {
    int index = 0;
    for (const Field& field : pending_) {
        std::visit([&](auto value) { statement.bind(++index, value); }, field);
    }
    statement.run();
    pending_.clear();
}

} // namespace pragmascope
