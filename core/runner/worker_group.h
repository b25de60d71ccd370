#pragma once

#include "core/protocol/messages.h"
#include "core/runner/sqlite_executor.h"
#include "core/runner/worker.h"

#include <thread>

namespace pragmascope {

/// The workers of one group, with their connections. The crew's thread owns it. Connections last from stint to stint;
/// threads last for one.
class WorkerGroup {
public:
    WorkerGroup(std::filesystem::path database, Random seeds) : database_(std::move(database)), seeds_(seeds) {}

    // Between stints.

    /// Opens or closes connections to match `spec`, and gives each different answer to reading the pragmas back.
    std::vector<PragmaList> configure(const GroupSpec& spec, const PragmaList& pragmas);
    void disconnect() { members_.clear(); }
    void skipCheckpointOnClose();
    /// Starts a thread for each worker, unless the group is idle, and says how many.
    int start(Stint& stint);

    // During a stint, or after it.

    /// Call both once the stint has been ended. `measured` is how long it measured for.
    void wake();
    void join(Duration measured);
    GroupSample drain(TimePoint now);
    sqlite::ResultCode breakdown() const;

    const GroupSpec& spec() const { return spec_; }
    /// Of all stints that were joined.
    std::int64_t acknowledgedRows() const { return acknowledgedRows_; }

private:
    struct Member {
        Member(const std::filesystem::path& database, const OperationSpec& operation, Random random)
            : executor(database, operation, random, worker) {}

        Worker worker;
        SqliteExecutor executor;
    };

    std::filesystem::path database_;
    Random seeds_;
    GroupSpec spec_;
    std::vector<std::unique_ptr<Member>> members_;
    std::unique_ptr<Schedule> schedule_;
    std::vector<std::jthread> threads_;
    std::int64_t undrainedBacklog_ = 0;
    std::int64_t acknowledgedRows_ = 0;
};

} // namespace pragmascope
