#pragma once

#include "core/probe/connection_probe.h"
#include "core/sandbox/coroutine.h"
#include "core/sandbox/sandbox_vfs.h"
#include "core/sqlite/guard.h"

#include <set>

namespace pragmascope::sandbox {

/// One named connection of the sandbox. The client performs a step in turns. A turn ends when the step does, when
/// SQLite sleeps for a lock, or after a slice of time.
class Client final : public SandboxVfs::Caller {
public:
    Client(std::string name, std::filesystem::path database, probe::Probe& probe);

    const std::string& name() const { return name_; }
    /// Starts a step. The client's previous step must have ended.
    void begin(const Step& step, std::size_t number);
    /// Runs the step for one turn, and returns its outcome if it ended.
    std::optional<Outcome> takeTurn();
    /// Returns when the client wants its next turn, or nothing if it has no step.
    std::optional<TimePoint> nextTurn() const;
    /// The step ends at its next turn.
    void interrupt();

    /// The state lacks the mark of the read lock, which the caller takes from the wal-index.
    ConnectionState state() const;

    void onRead(PageRead read) override;
    void sleepFor(Duration length) override;
    bool interrupted() const override { return interrupted_; }

private:
    struct Open {
        explicit Open(const std::filesystem::path& database);

        sqlite::Connection connection;
        sqlite::Guard guard;
        std::vector<sqlite::Statement> unfinished;
    };

    void perform(const Step& step);
    void open();
    void runSql(const Step& step);
    void runStatement(sqlite::Statement statement, bool toTheEnd);
    void keepRow(const sqlite::Statement& statement);
    void yieldIfDue();
    void collectEffects();

    std::string name_;
    std::filesystem::path database_;
    probe::ConnectionProbe probe_;
    std::optional<Open> open_;
    Duration timeout_{};

    // These describe the current step.
    Outcome outcome_;
    std::size_t keptBytes_ = 0;
    std::set<std::tuple<Source, std::uint32_t, std::uint32_t>> noted_;
    bool interrupted_ = false;
    std::optional<TimePoint> asleepUntil_;
    TimePoint turnBegan_;
    Duration ran_{};
    std::optional<Coroutine> work_;
};

} // namespace pragmascope::sandbox
