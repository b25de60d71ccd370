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
    /// Throws this error again if it is a conflict or a breakdown, for which the SQL is not at fault.
    void throwIfTransient() const {
        if (sqlite::isBreakdown(code_) || sqlite::isBusy(code_)) {
            throw EngineError(*this);
        }
    }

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

    /// Takes one value for each of $1, $2…, and fetches every row. `reader` may be null.
    virtual sqlite::RowCounts run(Values values, sqlite::RowReader* reader) = 0;
};

/// One connection, whose SQL has no right to any file or program. One thread at a time may use it.
class Client {
public:
    /// Returns the next row, valid until the next call, or an empty span at the end.
    using RowSource = std::function<Values()>;

    Client() = default;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    virtual ~Client() = default;

    /// Both take one statement.
    virtual std::unique_ptr<Query> prepare(const std::string& sql) = 0;
    virtual void execute(const std::string& sql) = 0;
    /// Returns the plan, indented by depth and without the `values`, which may be a user's data. A read may be run.
    virtual std::vector<std::string> planOf(const std::string& sql, Values values, Activity activity) = 0;
    /// Loads rows by the engine's bulk interface. `table` is not quoted, and each value has its column's type.
    virtual void load(const std::string& table, const RowSource& nextRow) = 0;
    /// Sets the engine's counterparts of the group's pragmas, and returns the values in force under the pragmas' names.
    virtual PragmaList configure(const GroupSpec& group) = 0;
    /// Ends the running statement, if there is one. Any thread may call this at any time.
    virtual void interrupt() = 0;
};

/// An engine with an empty database of its own, in a scratch folder. A server must outlive its clients.
class Server {
public:
    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    virtual ~Server() = default;

    /// Any thread may call this.
    virtual std::unique_ptr<Client> connect() = 0;
    virtual Software describe() = 0;
    /// Gathers statistics and writes everything out after loading, so that none of that work is measured.
    virtual void settle(const JobMonitor& monitor) = 0;
    /// Throws std::runtime_error if the engine's process has ended, saying how.
    virtual void throwIfDown() {}
    /// Like `throwIfDown`, but called once a connection has broken down. It may wait a moment for the process to end.
    virtual void throwIfDying() {}
};

} // namespace pragmascope::engines
