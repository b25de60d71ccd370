#pragma once

#include "core/probe/connection_probe.h"
#include "core/sandbox/coroutine.h"
#include "core/sandbox/sandbox_vfs.h"
#include "core/sqlite/guard.h"

#include <set>

namespace pragmascope::sandbox {

/// One named connection. It takes a step in turns: a turn ends when the step does, when SQLite goes to sleep over a
/// lock, or after a slice of time.
class Client final : public SandboxVfs::Caller {
public:
    Client(std::string name, std::filesystem::path database, probe::Probe& probe);

    const std::string& name() const { return name_; }
    /// Only while it has no other.
    void begin(const Step& step, std::size_t number);
    /// The outcome, if the step ended in this turn.
    std::optional<Outcome> takeTurn();
    /// When it wants its next. Empty if it has no step.
    std::optional<TimePoint> nextTurn() const;
    /// The step ends at its next turn.
    void interrupt();

    /// Without the mark of its read lock, which is the index's to tell.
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

    // Of the step in hand.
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
