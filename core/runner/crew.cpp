#include "core/runner/crew.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

bool locksExclusively(const Workload& workload) {
    return workload.pragma("locking_mode") == PragmaValue("exclusive");
}

} // namespace

Crew::Crew(std::filesystem::path database, const Workload& workload, std::uint64_t seed)
    : database_(std::move(database)), keeper_(database_) {
    for (const GroupSpec& group : workload.groups) {
        groups_.emplace_back(database_, Random(seed, groups_.size()));
        if (const std::string& table = group.operation.insertsInto; !table.empty() && !rowsAtStart_.contains(table)) {
            rowsAtStart_[table] = countRows(table);
        }
    }
}

Crew::~Crew() {
    halt();
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
    }
    if (keeper_) {
        keeper_->skipCheckpointOnClose();
    }
}

Configured Crew::configure(const Workload& workload) {
    if (needsReconnecting(workload)) {
        reconnect(workload);
    }
    workload_ = workload;
    Configured configured;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        configured.effective.push_back(groups_[i].configure(workload.groups.at(i), workload.pragmas));
    }
    return configured;
}

bool Crew::needsReconnecting(const Workload& next) const {
    if (!workload_ || workload_->pragma("journal_mode") != next.pragma("journal_mode")) {
        return true;
    }
    // A connection that holds on to its lock would keep a new one from reading the schema.
    if (locksExclusively(next)) {
        return true;
    }
    // Only a new connection knows the library's default.
    return std::ranges::any_of(next.pragmas,
                               [&](const Pragma& pragma) { return !pragma.value && workload_->pragma(pragma.name); });
}

void Crew::reconnect(const Workload& next) {
    for (WorkerGroup& group : groups_) {
        group.disconnect();
    }
    keeper_.emplace(database_);
    // WAL is stored in the file, so it is entered and left here, once. Each worker sets a rollback mode for itself.
    const bool wal = next.pragma("journal_mode") == PragmaValue("wal");
    keeper_->setPragma("journal_mode", wal ? "wal" : "delete");
    keeper_->queryInteger("SELECT count(*) FROM sqlite_schema"); // The first read is what opens the WAL.
    if (locksExclusively(next)) {
        keeper_.reset(); // In WAL mode its shared lock would deny the worker the exclusive one.
    }
}

void Crew::truncateWal() {
    if (!keeper_) {
        // Under exclusive locking only the last connection to close can empty the WAL, and configuring reconnects.
        configure(Workload(*workload_));
    } else if (keeper_->queryInteger("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
        throw std::runtime_error("cannot truncate the WAL: another process has the scratch copy open");
    }
}

const Stint& Crew::start(Duration warmup, std::optional<Duration> duration) {
    stint_ = std::make_unique<Stint>();
    working_ = true;
    int workers = 0;
    try {
        for (WorkerGroup& group : groups_) {
            workers += group.start(*stint_);
        }
    } catch (const std::system_error& error) {
        throw std::runtime_error(std::string("cannot start so many threads: ") + error.what());
    }
    stint_->release(workers, warmup, duration);
    return *stint_;
}

void Crew::halt() {
    if (!std::exchange(working_, false)) {
        return;
    }
    stint_->endNow();
    for (WorkerGroup& group : groups_) {
        group.wake();
    }
    for (WorkerGroup& group : groups_) {
        group.join(stint_->end() - stint_->measuringFrom());
    }
}

void Crew::throwIfBrokenDown() const {
    for (const WorkerGroup& group : groups_) {
        if (const sqlite::ResultCode code = group.breakdown(); code != sqlite::ResultCode::Ok) {
            throw sqlite::Error(code, sqlite::describe(code));
        }
    }
}

std::vector<GroupSample> Crew::drain(TimePoint now) {
    std::vector<GroupSample> samples;
    samples.reserve(groups_.size());
    for (WorkerGroup& group : groups_) {
        samples.push_back(group.drain(now));
    }
    return samples;
}

std::vector<Check> Crew::check() {
    for (WorkerGroup& group : groups_) {
        group.disconnect();
    }
    if (!keeper_) {
        keeper_.emplace(database_);
    }
    std::vector<Check> checks;
    for (const auto& [table, before] : rowsAtStart_) {
        Check& check = checks.emplace_back(Check{.table = table, .found = countRows(table) - before});
        for (const WorkerGroup& group : groups_) {
            check.acknowledged += group.spec().operation.insertsInto == table ? group.acknowledgedRows() : 0;
        }
    }
    return checks;
}

std::int64_t Crew::countRows(const std::string& table) {
    return keeper_->queryInteger("SELECT count(*) FROM " + sqlite::quotedName(table));
}

} // namespace pragmascope
