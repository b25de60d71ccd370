#include "core/runner/crew.h"

#include "core/support/host.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

bool locksExclusively(const Workload& workload) {
    return std::ranges::any_of(workload.groups, [](const GroupSpec& group) {
        return group.pragma("locking_mode") == PragmaValue("exclusive");
    });
}

// It is the same for every group.
std::optional<PragmaValue> journalModeOf(const Workload& workload) {
    return workload.groups.at(0).pragma("journal_mode");
}

} // namespace

Crew::Crew(std::filesystem::path database, TrialSpec trial, const JobMonitor& monitor,
           const std::filesystem::path& samples)
    : database_(std::move(database)), trial_(std::move(trial)) {
    {
        sqlite::Connection connection(database_);
        storedAsWal_ = connection.pragma("journal_mode") == PragmaValue("wal");
        Inspector inspector(connection, monitor, Phase::Copying);
        inspector.keepSamplesIn(samples);
        repertoire_.emplace(trial_, inspector);
        audit_.emplace(trial_, inspector);
    }
    if (trial_.osCache != OsCache::Warm) {
        // A file system that cannot forget its pages serves direct reads from them too.
        osCacheHonoured_ = host::dropFromCache(database_);
    }
    if (trial_.osCache == OsCache::Bypass) {
        osCacheHonoured_ = vfs_.emplace(database_).readsDirectly() && osCacheHonoured_;
    }
    if (trial_.probe) {
        probe_.emplace();
    }
    while (groups_.size() < trial_.workload.groups.size()) {
        groups_.emplace_back(database_, groups_.size(), Random(trial_.seed, groups_.size()), probe());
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
    // In WAL mode the keeper's shared lock would deny a worker the exclusive one.
    if (!workload.keepOpen || locksExclusively(workload)) {
        keeper_.reset();
    } else if (!keeper_) {
        openKeeper();
    }
    Configured configured{.osCacheHonoured = osCacheHonoured_};
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        configured.effective.push_back(groups_[i].configure(GroupPlan(workload.groups.at(i), *repertoire_)));
    }
    if (probe_) {
        probe_->planLanes();
    }
    return configured;
}

bool Crew::needsReconnecting(const Workload& next) const {
    // A connection that holds on to its lock would keep a new one from reading the schema.
    if (!workload_ || journalModeOf(*workload_) != journalModeOf(next) || locksExclusively(next)) {
        return true;
    }
    // Only a new connection knows the library's default.
    return !std::ranges::equal(workload_->groups, next.groups, [](const GroupSpec& before, const GroupSpec& after) {
        return std::ranges::none_of(after.pragmas,
                                    [&](const Pragma& pragma) { return !pragma.value && before.pragma(pragma.name); });
    });
}

void Crew::reconnect(const Workload& next) {
    for (WorkerGroup& group : groups_) {
        group.disconnect();
    }
    keeper_.reset();
    // WAL is stored in the file, so it is entered and left here, once. Each worker sets a rollback mode for itself.
    const std::optional<PragmaValue> asked = journalModeOf(next);
    const bool wal = asked ? asked == PragmaValue("wal") : storedAsWal_;
    sqlite::Connection(database_).setPragma("journal_mode", wal ? "wal" : "delete");
}

void Crew::openKeeper() {
    keeper_.emplace(database_).queryInteger("SELECT count(*) FROM sqlite_schema"); // The first read opens the WAL.
}

void Crew::truncateWal() {
    if (!keeper_) {
        // The last connection to close empties it, which under exclusive locking is the only way.
        configure(*std::exchange(workload_, std::nullopt));
    } else if (keeper_->queryInteger("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
        throw std::runtime_error("cannot truncate the WAL: another process has the scratch copy open");
    }
}

const Stint& Crew::start(Duration warmup, std::optional<Duration> duration) {
    discardObservations(Clock::now());
    stint_ = std::make_unique<Stint>();
    working_ = true;
    int workers = 0;
    int paced = 0;
    try {
        for (WorkerGroup& group : groups_) {
            group.start(*stint_, paced);
            paced += group.paced() ? 1 : 0;
            workers += group.threadsStarted();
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
    int workers = 0;
    for (WorkerGroup& group : groups_) {
        group.wake();
        workers += group.threadsStarted();
    }
    // Again and again, since SQLite forgets an interrupt that comes between two statements.
    while (!stint_->awaitDepartures(workers, 20ms)) {
        for (WorkerGroup& group : groups_) {
            group.interrupt();
        }
    }
    for (WorkerGroup& group : groups_) {
        group.join(stint_->end() - stint_->measuringFrom());
    }
}

void Crew::throwIfBrokenDown() const {
    for (const WorkerGroup& group : groups_) {
        if (const std::optional<Breakdown> breakdown = group.breakdown()) {
            throw sqlite::Error(breakdown->code, sqlite::describe(breakdown->code) + " in the operation \"" +
                                                     breakdown->operation + '"');
        }
    }
}

std::vector<GroupSample> Crew::drain(TimePoint now) {
    std::vector<GroupSample> samples;
    samples.reserve(groups_.size());
    for (WorkerGroup& group : groups_) {
        samples.push_back(group.drain(now, now - stint_->measuringFrom()));
    }
    return samples;
}

void Crew::discardObservations(TimePoint now) {
    if (probe_) {
        probe_->takeCheckpoints(now);
        for (WorkerGroup& group : groups_) {
            group.discardObservations(now);
        }
    }
}

bool Crew::through() const {
    return std::ranges::all_of(groups_, &WorkerGroup::through);
}

std::vector<Check> Crew::check(const JobMonitor& monitor) {
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
        group.disconnect();
    }
    if (!keeper_) {
        openKeeper();
    }
    if (vfs_) {
        // Reading a whole table a page at a time from the disk would take minutes.
        keeper_->skipCheckpointOnClose();
        keeper_.reset();
        probe_.reset();
        vfs_.reset();
        openKeeper();
    }
    Inspector inspector(*keeper_, monitor, Phase::Checking);
    return audit_->conclude(*repertoire_, inspector);
}

} // namespace pragmascope
