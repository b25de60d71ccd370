#include "core/engines/replication.h"

#include "core/datasets/working_copy.h"
#include "core/engines/crashing_writer.h"
#include "core/engines/litestream.h"
#include "core/engines/replicated_backend.h"
#include "core/support/errors.h"

namespace pragmascope::engines {
namespace {

template <class Use>
auto inspect(const std::filesystem::path& database, const TrialContext& site, Phase phase, const Use& use) {
    sqlite::Connection connection(database);
    connection.skipCheckpointOnClose();
    Inspector inspector(connection, site.monitor, phase);
    inspector.keepSamplesIn(site.samples);
    return use(inspector);
}

Done crashAndRestore(const TrialContext& site, const std::filesystem::path& database, Litestream& litestream,
                     const GatewayMaker& makeGateway) {
    std::optional<OperationSet> operationSet;
    const Audit audit = inspect(database, site, Phase::Copying, [&](Inspector& inspector) {
        operationSet.emplace(site.trial, inspector);
        return Audit(site.trial, inspector);
    });

    Done done;
    CommitLog commits;
    TimePoint crashedAt;
    {
        CrashingWriter writer(site, litestream.software(), makeGateway);
        done.ending = writer.awaitEnd([&] { litestream.throwIfDown(); });
        if (done.ending == Ending::Stopped) {
            return done;
        }
        crashedAt = Clock::now();
        litestream.throwIfDown();
        if (site.trial.crash == Crash::Both) {
            litestream.kill();
        }
        writer.collect(*operationSet, commits);
    }
    site.link.excuseSilence();
    if (site.trial.crash == Crash::Writer) {
        litestream.finish(site.monitor);
    }

    const auto conclude = [&](Inspector& inspector) { return audit.conclude(*operationSet, inspector); };
    done.loss = lossIn(inspect(litestream.restore(site.monitor), site, Phase::Checking, conclude));
    if (done.loss->rows > 0) {
        done.loss->time = crashedAt - commits.timeOfLast(done.loss->rows);
    }
    // The database itself must have lost nothing: its disk did not fail.
    done.checks = inspect(database, site, Phase::Checking, conclude);
    return done;
}

} // namespace

Done measureReplicated(const TrialContext& site, const GatewayMaker& makeGateway) {
    const TrialSpec& trial = site.trial;
    requireReplicable(trial.workload);
    if (trial.crash != Crash::None && !canCountLosses(trial)) {
        throw InputError("run.crash counts lost rows, so it needs a built-in operation that inserts, or a check");
    }
    // Litestream writes to the copy unseen, so the copy cannot be reused by the next trial.
    const WorkingCopy copy(site.dataset, site.scratch, "", site.monitor);
    Litestream litestream(copy.path(), trial.seed, site.monitor);
    if (trial.crash != Crash::None) {
        return crashAndRestore(site, copy.path(), litestream, makeGateway);
    }
    ReplicatedBackend backend(site, litestream.software(), [&] { litestream.throwIfDown(); });
    return runTrial(site, backend, makeGateway);
}

} // namespace pragmascope::engines
