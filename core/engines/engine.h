// What a database other than SQLite must offer. Everything here throws EngineError.
#pragma once

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace pragmascope::engines {

class EngineError : public std::runtime_error {
public:
    /// `code` is from sqlite::foreignCode, and `message` is in the engine's own words.
    EngineError(sqlite::ResultCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    sqlite::ResultCode code() const { return code_; }
    /// The engine or the moment is at fault, and not the SQL.
    bool isPassing() const { return sqlite::isBreakdown(code_) || sqlite::isBusy(code_); }

private:
    sqlite::ResultCode code_;
};

using Values = std::span<const sqlite::ValueView>;

/// A prepared statement. It belongs to its client's thread and must not outlive the client.
class Query {
public:
    Query() = default;
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    virtual ~Query() = default;

    /// With one value for each of $1, $2… It fetches every row, and gives how many it changed. `reader` may be null.
    virtual std::int64_t run(Values values, sqlite::RowReader* reader) = 0;
};

/// One connection, with no right to any file or program. One thread at a time uses it.
class Client {
public:
    /// Gives the next row, valid until it is called again, or nothing at the end.
    using RowSource = std::function<Values()>;

    Client() = default;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    virtual ~Client() = default;

    /// Both take one statement.
    virtual std::unique_ptr<Query> prepare(const std::string& sql) = 0;
    virtual void execute(const std::string& sql) = 0;
    /// Indented by depth. It shows none of the `values`, which may be from a user's rows. A read may be run for it.
    virtual std::vector<std::string> planOf(const std::string& sql, Values values, Activity activity) = 0;
    /// By the engine's way for bulk. `table` is not quoted, and each value has its column's type.
    virtual void load(const std::string& table, const RowSource& nextRow) = 0;
    /// Sets the counterparts that the engine has of the group's pragmas, and gives what is in force under their names.
    virtual PragmaList configure(const GroupSpec& group) = 0;
    /// Any thread, at any time: ends the statement that is running, if one is.
    virtual void interrupt() = 0;
};

/// An engine with an empty database of its own, in a scratch folder. It outlives its clients.
class Server {
public:
    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    virtual ~Server() = default;

    /// Any thread.
    virtual std::unique_ptr<Client> connect() = 0;
    virtual Software describe() = 0;
    /// After loading: gathers statistics and writes everything out, so that none of that is measured.
    virtual void settle(const JobMonitor& monitor) = 0;
    /// Throws std::runtime_error, saying how it ended.
    virtual void throwIfDown() {}
    /// The same, once a connection has broken down. It may wait a moment to see whether the engine is ending.
    virtual void throwIfDying() {}
};

} // namespace pragmascope::engines
