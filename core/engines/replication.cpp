#include "core/engines/replication.h"

#include "core/datasets/working_copy.h"
#include "core/engines/crashing_writer.h"
#include "core/engines/litestream.h"
#include "core/engines/replicated_backend.h"
#include "core/support/errors.h"

namespace pragmascope::engines {
namespace {

template <class Use>
auto inspect(const std::filesystem::path& database, const TrialContext& context, Phase phase, const Use& use) {
    sqlite::Connection connection(database);
    connection.skipCheckpointOnClose();
    Inspector inspector(connection, context.monitor, phase);
    inspector.keepSamplesIn(context.samples);
    return use(inspector);
}

Done crashAndRestore(const TrialContext& context, const std::filesystem::path& database, Litestream& litestream,
                     const GatewayMaker& makeGateway) {
    std::optional<OperationSet> operationSet;
    const Audit audit = inspect(database, context, Phase::Copying, [&](Inspector& inspector) {
        operationSet.emplace(context.trial, inspector);
        return Audit(context.trial, inspector);
    });

    Done done;
    CommitLog commits;
    TimePoint crashedAt;
    {
        CrashingWriter writer(context, litestream.software(), makeGateway);
        done.ending = writer.awaitEnd([&] { litestream.throwIfDown(); });
        if (done.ending == Ending::Stopped) {
            return done;
        }
        crashedAt = Clock::now();
        litestream.throwIfDown();
        if (context.trial.crash == Crash::Both) {
            litestream.kill();
        }
        writer.collect(*operationSet, commits);
    }
    context.link.excuseSilence();
    if (context.trial.crash == Crash::Writer) {
        litestream.finish(context.monitor);
    }

    const auto conclude = [&](Inspector& inspector) { return audit.conclude(*operationSet, inspector); };
    done.loss = lossIn(inspect(litestream.restore(context.monitor), context, Phase::Checking, conclude));
    if (done.loss->rows > 0) {
        done.loss->time = crashedAt - commits.timeOfLast(done.loss->rows);
    }
    // The database itself must have lost nothing: its disk did not fail.
    done.checks = inspect(database, context, Phase::Checking, conclude);
    return done;
}

} // namespace

Done measureReplicated(const TrialContext& context, const GatewayMaker& makeGateway) {
    const TrialSpec& trial = context.trial;
    requireReplicable(trial.workload);
    if (trial.crash != Crash::None && !canCountLosses(trial)) {
        throw InputError("run.crash counts lost rows, so it needs a built-in operation that inserts, or a check");
    }
    // Litestream writes to the copy unseen, so the copy cannot be reused by the next trial.
    const WorkingCopy copy(context.dataset, context.scratch, "", context.monitor);
    Litestream litestream(copy.path(), trial.seed, context.monitor);
    if (trial.crash != Crash::None) {
        return crashAndRestore(context, copy.path(), litestream, makeGateway);
    }
    ReplicatedBackend backend(context, litestream.software(), [&] { litestream.throwIfDown(); });
    return runTrial(context, backend, makeGateway);
}

} // namespace pragmascope::engines
