#pragma once

#include "core/sqlite/result_code.h"

#include <sqlite3.h>

#include <cstdint>

namespace pragmascope::sqlite {

/// Runs a statement to its end, fetching every column of every row as an application would, and resets it. Adds the
/// number of rows to `rows`. It is inline so that the measuring loop calls SQLite with no frame in between.
inline ResultCode fetchEveryRow(sqlite3_stmt* statement, std::int64_t& rows) noexcept {
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        ++rows;
        for (int column = 0, columns = sqlite3_column_count(statement); column < columns; ++column) {
            const int type = sqlite3_column_type(statement, column);
            if (type == SQLITE_INTEGER) {
                sqlite3_column_int64(statement, column);
            } else if (type == SQLITE_TEXT) {
                sqlite3_column_text(statement, column);
            } else if (type == SQLITE_FLOAT) {
                sqlite3_column_double(statement, column);
            } else if (type == SQLITE_BLOB) {
                sqlite3_column_blob(statement, column);
            }
        }
    }
    const int resetCode = sqlite3_reset(statement);
    return ResultCode{code == SQLITE_DONE ? resetCode : code};
}

} // namespace pragmascope::sqlite
