#pragma once

#include "core/operations/arguments.h"
#include "core/probe/connection_probe.h"
#include "core/sqlite_backend/statement_meter.h"
#include "core/workers/executor.h"

#include <utility>

namespace pragmascope {

/// One connection of a group: its pragmas, its busy handler, its statements, and how they are wrapped in transactions.
/// One thread at a time may use a session. All functions but `attempt` and `repeat` throw sqlite::Error.
class Session {
public:
    /// `plan` must outlive the session, and so must `probe`, which may be null.
    Session(const std::filesystem::path& database, const GroupPlan& plan, probe::ConnectionProbe* probe);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() = default;

    /// Sets the plan's pragmas, prepares every statement, and reads the pragmas back, between measuring periods.
    PragmaList configure();
    /// These two do the same while measuring, as an application does that connects for each request.
    void setPragmasWhileMeasuring(Waiter& waiter);
    void prepareFor(std::span<const Request> requests);

    /// Tries the requests once, as one transaction, and rolls back if that fails. Fills in the requests' rows,
    /// `transactionWrote` and `service`.
    Outcome attempt(std::span<Request> requests, Waiter& waiter) noexcept;
    /// Runs the burst and returns true, unless its operation needs a BEGIN.
    bool repeat(Burst& burst, Waiter& waiter) noexcept;

    /// Passes SQLite's count of cache hits and misses on to the probe, if there is one.
    void reportCache();
    /// Returns by how many bytes the page cache can still grow. Call `configure` first.
    std::int64_t roomInCache();
    /// Returns the time spent asleep in the busy handler since the last call.
    Duration takeTimeWaited() { return std::exchange(waited_, 0s); }
    sqlite::Connection& connection() { return connection_; }

private:
    struct Binding {
        int index;
        std::size_t parameter;
    };

    struct BoundStatement {
        sqlite::Statement statement;
        std::vector<Binding> bindings;
        StatementMeter meter;
        AfterStatement after{};
    };

    /// One part of the plan.
    struct Prepared {
        std::vector<BoundStatement> statements;
        Arguments arguments;
        std::optional<BoundStatement> begin; ///< Empty for what runs in autocommit.
        StatementMeter commitMeter;
        sqlite::ResultCode lastNoted = sqlite::ResultCode::Ok; ///< Spares a run of failures the shared lock.
    };

    static int onBusy(void* session, int earlierSleeps);
    void setPragmas();
    void prepare(std::size_t part);
    void report(Outcome outcome, std::size_t part);
    Outcome runScript(Request& request);
    Outcome transact(std::span<Request> requests);
    sqlite::ResultCode run(Request& request);
    /// Runs one statement with the arguments that were drawn last, and adds its rows to the request's.
    sqlite::ResultCode run(BoundStatement& bound, Request& request);
    sqlite::ResultCode runMetered(sqlite::Statement& statement, const StatementMeter& meter);
    void noteIfBusy(sqlite::ResultCode code);
    std::int64_t rowsChangedSince(std::int64_t totalBefore);
    bool takeWhetherItWrote(const Request& request = {});
    /// Keeps SQLite's message for the code, or else `message`.
    sqlite::ResultCode noted(sqlite::ResultCode code, std::size_t part, const char* message = nullptr);
    bool rest(Duration length, Duration work = {});
    void rollBack();

    const GroupPlan& plan_;
    probe::ConnectionProbe* probe_;
    sqlite::Connection connection_;
    std::optional<sqlite::Guard> guard_;
    std::vector<Prepared> prepared_;
    std::optional<sqlite::Statement> commit_;
    std::chrono::milliseconds busyTimeout_{};
    Waiter* waiter_ = nullptr; ///< Null between measuring periods, when the busy handler does not wait.
    Duration waited_{};
    std::int64_t cacheLimit_ = 0; ///< The bytes of a full page cache.
    TimePoint cacheReportedAt_;
};

} // namespace pragmascope
