#pragma once

#include "core/protocol/trial_spec.h"
#include "core/sqlite/result_code.h"

#include <filesystem>
#include <memory>
#include <stdexcept>

struct sqlite3;
struct sqlite3_stmt;

namespace pragmascope::sqlite {

class Error : public std::runtime_error {
public:
    Error(ResultCode code, const std::string& message);
    ResultCode code() const { return code_; }

private:
    ResultCode code_;
};

/// A prepared statement. It belongs to its connection's thread and must not outlive the connection.
class Statement {
public:
    Statement(sqlite3* connection, const std::string& sql);

    /// Of the parameter `:name`. Throws if there is none.
    int indexOf(const std::string& name) const;
    void bind(int index, std::int64_t value);
    /// Not copied: the text must stay as it is until the statement has run.
    void bind(int index, std::string_view text);

    /// Runs to the end, fetching every column of every row as an application would, and resets.
    ResultCode tryRun() noexcept;
    /// The same, but throws Error.
    void run();
    /// Runs it and gives the first column of each row. Throws Error.
    std::vector<PragmaValue> firstColumn();

private:
    [[noreturn]] void fail() const;

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

enum class OpenMode { Existing, Create };

/// Opened without SQLite's mutex, so only one thread may use it at a time. Everything here throws Error.
class Connection {
public:
    explicit Connection(const std::filesystem::path& file, OpenMode mode = OpenMode::Existing);

    Statement prepare(const std::string& sql) { return {handle(), sql}; }
    /// Any number of statements.
    void execute(const std::string& sql);
    std::int64_t queryInteger(const std::string& sql);

    void setPragma(const std::string& name, const PragmaValue& value);
    /// Empty if this build of SQLite gives no answer.
    std::optional<PragmaValue> pragma(const std::string& name);

    /// The last connection to close copies the WAL into the database, which is wasted on a file about to be deleted.
    void skipCheckpointOnClose();

    sqlite3* handle() { return handle_.get(); }

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// `name` as an SQL identifier, whatever it holds.
std::string quotedName(std::string_view name);

} // namespace pragmascope::sqlite
