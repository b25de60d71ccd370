#include "core/sqlite/connection.h"

#include <sqlite3.h>

namespace pragmascope::sqlite {
namespace {

Error lastErrorOf(sqlite3* connection) {
    return {ResultCode{sqlite3_extended_errcode(connection)}, sqlite3_errmsg(connection)};
}

std::string enclosed(std::string_view text, char quote) {
    std::string result(1, quote);
    for (const char character : text) {
        result.append(character == quote ? 2 : 1, character);
    }
    return result + quote;
}

void fetchColumn(sqlite3_stmt* row, int column) {
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        sqlite3_column_int64(row, column);
        break;
    case SQLITE_FLOAT:
        sqlite3_column_double(row, column);
        break;
    case SQLITE_TEXT:
        sqlite3_column_text(row, column);
        break;
    case SQLITE_BLOB:
        sqlite3_column_blob(row, column);
        break;
    default:
        break;
    }
}

} // namespace

Error::Error(ResultCode code, const std::string& message)
    : std::runtime_error(message + " (" + nameOf(code) + ")"), code_(code) {}

Statement::Statement(sqlite3* connection, const std::string& sql) : handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v3(connection, sql.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &prepared, nullptr) != SQLITE_OK) {
        throw lastErrorOf(connection);
    }
    handle_.reset(prepared);
}

int Statement::indexOf(const std::string& name) const {
    const int index = sqlite3_bind_parameter_index(handle_.get(), (":" + name).c_str());
    if (index == 0) {
        throw Error(ResultCode{SQLITE_RANGE}, "the statement has no parameter :" + name);
    }
    return index;
}

void Statement::bind(int index, std::int64_t value) {
    sqlite3_bind_int64(handle_.get(), index, value);
}

void Statement::bind(int index, std::string_view text) {
    sqlite3_bind_text64(handle_.get(), index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
}

ResultCode Statement::tryRun() noexcept {
    sqlite3_stmt* statement = handle_.get();
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        const int columns = sqlite3_column_count(statement);
        for (int column = 0; column < columns; ++column) {
            fetchColumn(statement, column);
        }
    }
    const int resetCode = sqlite3_reset(statement);
    return ResultCode{code == SQLITE_DONE ? resetCode : code};
}

void Statement::run() {
    if (tryRun() != ResultCode::Ok) {
        fail();
    }
}

std::vector<PragmaValue> Statement::firstColumn() {
    sqlite3_stmt* statement = handle_.get();
    std::vector<PragmaValue> values;
    while (sqlite3_step(statement) == SQLITE_ROW) {
        if (sqlite3_column_type(statement, 0) == SQLITE_TEXT) {
            values.emplace_back(reinterpret_cast<const char*>(sqlite3_column_text(statement, 0)));
        } else {
            values.emplace_back(std::int64_t{sqlite3_column_int64(statement, 0)});
        }
    }
    if (sqlite3_reset(statement) != SQLITE_OK) {
        fail();
    }
    return values;
}

void Statement::fail() const {
    throw lastErrorOf(sqlite3_db_handle(handle_.get()));
}

Connection::Connection(const std::filesystem::path& file, OpenMode mode) : handle_(nullptr, sqlite3_close) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE |
                      (mode == OpenMode::Create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* opened = nullptr;
    // Absolute, so that a name beginning with "file:" is not taken for a URI.
    const int code = sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened, flags, nullptr);
    handle_.reset(opened);
    if (code != SQLITE_OK) {
        throw Error(ResultCode{code}, "cannot open " + file.string() + ": " +
                                          std::generic_category().message(sqlite3_system_errno(opened)));
    }
}

void Connection::execute(const std::string& sql) {
    if (sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throw lastErrorOf(handle());
    }
}

std::int64_t Connection::queryInteger(const std::string& sql) {
    return std::get<std::int64_t>(prepare(sql).firstColumn().at(0));
}

void Connection::setPragma(const std::string& name, const PragmaValue& value) {
    const auto* number = std::get_if<std::int64_t>(&value);
    execute("PRAGMA " + quotedName(name) + " = " +
            (number ? std::to_string(*number) : enclosed(std::get<std::string>(value), '\'')));
}

std::optional<PragmaValue> Connection::pragma(const std::string& name) {
    const std::vector<PragmaValue> rows = prepare("PRAGMA " + quotedName(name)).firstColumn();
    return rows.empty() ? std::nullopt : std::optional(rows.front());
}

void Connection::skipCheckpointOnClose() {
    sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

std::string quotedName(std::string_view name) {
    return enclosed(name, '"');
}

} // namespace pragmascope::sqlite
