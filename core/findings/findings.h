#pragma once

#include "core/summaries/doubts.h"

namespace pragmascope {

/// The causes come first, and then the caveats. Each are in order of how much they matter to a reader of the figures.
enum class FindingKind {
    FixOutcome,
    ScriptFailed,
    OperationFailed,
    LongWriteLock,
    LongReadLock,
    BusyWriteLock,
    LockTimeout,
    NoTimeout,
    SharedCacheLocked,
    BusyUpgrade,
    SlowStatement,
    StarvedWorker,
    PoolWait,
    SyncBound,
    PinnedWal,
    WalGrowing,
    CacheReset,
    ReconnectCost,
    SharedByWriters,
    CheckpointStall,
    TrialPaused,
    MachineBusy,
    NoRows,
    MemoryFilesystem,
    PragmaNotApplied,
    SetAside,
    OsCacheNotHonoured,
    DiskNotModelled,
    DiskLimitReached,
    CountNotReached,
    NotSteady,
    PublishedDiffers,
    MoreThreadsThanCores,
    Noisy,
    WalResetBug,
    RateNotReached,
    TrialShorterThanWait,
    FewOperations,
    DurabilityDiffers,
    NotVisible,
};

/// A cause says why the figures are as they are. Any other finding is a caveat, which limits what they prove.
constexpr bool isCause(FindingKind kind) {
    return kind <= FindingKind::CheckpointStall;
}

/// Returns the id that scripts know the kind by: "wal-growing".
std::string_view idOf(FindingKind kind);

/// The views of what the probe saw.
enum class CauseView { TimeSplit, OverTime, Wal, Cache, Lanes, Statements, Blocking };

/// Something about a cell that its figures do not say, with what was measured.
struct Finding {
    struct MoreRounds {
        int count = 0;
        bool operator==(const MoreRounds&) const = default;
    };

    /// A change to one cell, and the figure that it should move. See cure.h.
    struct Cure {
        std::size_t cell = 0;
        Assignment change;
        Metric metric;
        std::optional<Assignment> andAlso{}; ///< A second change, without which the first could not work.
        bool addsCheckpointer = false;       ///< The change gives a rate to a checkpointer that the experiment lacks.
        std::string addedSetup{};            ///< The part of a changed `dataset.setup` that is new.
        FindingKind cures{};
        bool operator==(const Cure&) const = default;
    };

    /// Where the evidence can be seen.
    struct EvidenceView {
        CauseView causeView = CauseView::TimeSplit;
        std::size_t group = 0;
        bool operator==(const EvidenceView&) const = default;
    };

    /// A change to the whole experiment, the rounds that would settle it, or a cure to test.
    struct NextStep {
        std::string text;
        std::variant<Assignment, MoreRounds, Cure> action;
        bool operator==(const NextStep&) const = default;
    };

    FindingKind kind;
    std::string title;   ///< A sentence without its full stop.
    std::string summary; ///< A few words that stand under the title until the evidence is opened.
    std::string evidence;
    std::optional<NextStep> nextStep;
    /// The weight orders the findings of one kind. The most telling has the highest.
    double weight = 0;
    std::optional<EvidenceView> showing{};
    /// Findings of one kind in several cells are merged into one leading finding only if they have the same key.
    std::string mergeKey{};
    std::string operation{}; ///< The operation to blame, if there is one.
    /// What a cause accounts for. A cell's causes are ranked by their failures, and then by the workers' time.
    std::int64_t failures = 0;
    Duration lostTime{};
    std::vector<NextStep> laterCures{}; ///< What to try, in order, if the next step does not work.

    /// Makes the first of the cures that there are the next step, and keeps the rest for later.
    void offer(const std::vector<std::optional<NextStep>>& cures);

    std::string text() const { return title + ". " + evidence; }
    bool operator==(const Finding&) const = default;
};

Finding findingOf(const Doubt& doubt);
/// Lists the causes by the harm that they did, and then the caveats.
std::vector<Finding> findingsOf(const Result& result, const CellResult& cell);

} // namespace pragmascope
