#pragma once

#include "core/runner/executor.h"
#include "core/sqlite/connection.h"
#include "core/support/random.h"

#include <utility>

namespace pragmascope {

/// Runs one prepared statement in autocommit on a connection of its own.
///
/// Its worker's thread uses it during a stint, and the crew's thread between stints. All but `execute` throw
/// sqlite::Error.
class SqliteExecutor final : public Executor {
public:
    SqliteExecutor(const std::filesystem::path& database, const OperationSpec& operation, Random random,
                   LockWaiter& waiter);

    Outcome execute() noexcept override;

    /// Sets the pragmas that have a value, and gives what every one of them then reads back as.
    PragmaList configure(const PragmaList& pragmas);

    /// Rows that SQLite reported as committed since the last call, whether or not they were measured.
    std::int64_t takeAcknowledgedRows() { return std::exchange(acknowledgedRows_, 0); }

    sqlite::Connection& connection() { return connection_; }

private:
    struct Binding {
        int index;
        ParameterSpec parameter;
    };

    static int onBusy(void* executor, int earlierSleeps);
    void bind(const Binding& binding);

    sqlite::Connection connection_;
    sqlite::Statement statement_;
    std::vector<Binding> bindings_;
    bool writes_;
    Random random_;
    LockWaiter& waiter_;
    std::chrono::milliseconds busyTimeout_{};
    std::int64_t acknowledgedRows_ = 0;
};

} // namespace pragmascope
