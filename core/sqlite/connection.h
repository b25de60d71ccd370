#pragma once

#include "core/protocol/trial_spec.h"
#include "core/sqlite/result_code.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

struct sqlite3;
struct sqlite3_stmt;

namespace pragmascope::sqlite {

class Error : public std::runtime_error {
public:
    Error(ResultCode code, const std::string& message);
    ResultCode code() const { return code_; }
    /// SQLite's own words, without the code's name.
    std::string_view message() const { return {what(), messageLength_}; }

private:
    ResultCode code_;
    std::size_t messageLength_;
};

using Blob = std::span<const char>;
/// A value that does not own its bytes. The first alternative is NULL.
using ValueView = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;

/// Is shown rows as they are fetched, from any engine.
class RowReader {
public:
    RowReader() = default;
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;
    virtual ~RowReader() = default;

    /// An operation begins, or begins again after a failure, so the rows so far are void.
    virtual void startOver() = 0;
    virtual void beginRow() = 0;
    /// Valid only during the call.
    virtual void take(const ValueView& value) = 0;
};

/// A prepared statement. It belongs to its connection's thread and must not outlive the connection.
class Statement {
public:
    /// Takes ownership.
    explicit Statement(sqlite3_stmt* prepared);

    /// Of the parameter `:name`, from 1. Zero if there is none.
    int indexOf(const std::string& name) const;
    int parameterCount() const;
    int columnCount() const;
    bool readsOnly() const;
    std::string sql() const;

    void bind(int index, std::int64_t value);
    /// Not copied: text and blobs must stay as they are until the statement has run.
    void bind(int index, std::string_view text);
    void bindValue(int index, const ValueView& value);

    /// Runs to the end, fetching every column of every row as an application would, and resets.
    ResultCode tryRun() noexcept;
    /// The same, showing `reader` the rows. If that runs out of memory, so has the statement.
    ResultCode tryRun(RowReader& reader) noexcept;
    /// For PRAGMA wal_checkpoint, which tells of SQLITE_BUSY in its first column and not as an error.
    ResultCode tryCheckpoint() noexcept;
    /// Like `tryRun`, but throws Error.
    void run();
    /// Fetches one row. False at the end, where it resets. Throws Error.
    bool nextRow();
    /// Of the row just fetched, and valid until the next.
    ValueView valueAt(int column) const;
    /// The same column as text. NULL is empty.
    std::string textAt(int column) const;
    std::vector<std::string> columnNames() const;
    /// Runs it and shows `visit` the first column of each row. Throws Error.
    void forEachValue(const std::function<void(const ValueView&)>& visit);
    /// The same, as numbers and words.
    std::vector<PragmaValue> firstColumn();

private:
    [[noreturn]] void fail() const;

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

enum class OpenMode {
    Existing,
    Create,
    ReadOnly,  ///< It creates, changes and deletes no file, so in WAL mode it needs the -wal and -shm files.
    Memory,    ///< A new database that is no file, whatever its name.
    Immutable, ///< For a file that nobody will change. It takes no lock and makes no side file.
};

/// Opened without SQLite's mutex, so only one thread may use it at a time. Everything here throws Error.
class Connection {
public:
    explicit Connection(const std::filesystem::path& file, OpenMode mode = OpenMode::Existing);

    /// The first statement of `sql`, which must have one.
    Statement prepare(const std::string& sql);
    /// Prepares the statements of `sql` one by one, so that `use` can run each before the next is looked at. `at` is
    /// kept on the offset of the statement in hand, or of the word that SQLite objects to.
    void forEachStatement(const std::string& sql, std::size_t& at, const std::function<void(Statement)>& use);
    /// Any number of statements.
    void execute(const std::string& sql);
    std::int64_t queryInteger(const std::string& sql);
    /// Between BEGIN and its end.
    bool inTransaction() const;

    /// Calls `poll` every so often while statements run within `work`. What it throws ends them, and is thrown on.
    void supervise(const std::function<void()>& poll, const std::function<void()>& work);
    /// Of `poll`, in steps of SQLite's virtual machine.
    static constexpr int stepsBetweenPolls = 1000;

    void setPragma(const std::string& name, const PragmaValue& value);
    /// Empty if this build of SQLite gives no answer.
    std::optional<PragmaValue> pragma(const std::string& name);

    /// The last connection to close copies the WAL into the database, which is wasted on a file about to be deleted.
    void skipCheckpointOnClose();

    sqlite3* handle() { return handle_.get(); }

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

} // namespace pragmascope::sqlite
