#pragma once

#include "core/summaries/doubts.h"

namespace pragmascope {

/// The kinds are in order of how much they matter to someone reading the figures.
enum class FindingKind {
    TrialPaused,
    MachineBusy,
    NoRows,
    MemoryFilesystem,
    PragmaNotApplied,
    SetAside,
    OsCacheNotHonoured,
    DiskLimitReached,
    CountNotReached,
    NotSteady,
    BusyUpgrade,
    StarvedWorker,
    SyncBound,
    PinnedWal,
    CacheReset,
    ReconnectCost,
    CheckpointStall,
    PublishedDiffers,
    MoreThreadsThanCores,
    Noisy,
    WalResetBug,
    WalGrowing,
    RateNotReached,
    TrialShorterThanWait,
    FewOperations,
    DurabilityDiffers,
};

/// Returns the id that scripts know the kind by: "wal-growing".
std::string_view idOf(FindingKind kind);

/// The views of what the probe saw.
enum class CauseView { TimeSplit, OverTime, Wal, Cache, Lanes };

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
    std::string title;
    std::string evidence;
    std::optional<NextStep> nextStep;
    /// The weight orders the findings of one kind. The most telling has the highest.
    double weight = 0;
    std::optional<EvidenceView> showing{};
    /// Findings of one kind in several cells are merged into one leading finding only if they have the same key.
    std::string mergeKey{};

    std::string text() const { return title + ". " + evidence; }
    bool operator==(const Finding&) const = default;
};

Finding findingOf(const Doubt& doubt);
std::vector<Finding> findingsOf(const Result& result, const CellResult& cell);

/// The most telling finding of one kind in a whole result.
struct LeadingFinding {
    Finding finding;
    std::string where; ///< "WAL · 1k/s, and likewise in 2 other cells", or nothing if there is one cell.
    std::size_t cell = 0;
    bool operator==(const LeadingFinding&) const = default;
};

/// The window and the terminal give this many findings in full, and only the titles of the rest.
constexpr std::size_t findingsThatMatter = 5;

/// Lists the leading findings, the most important first. A symptom is left out where its cause was found.
std::vector<LeadingFinding> leadingFindingsOf(const Result& result);

/// Joins the findings that say where what ran was not what the settings ask for. The text is usually empty.
std::string describeDeviations(const Result& result);

} // namespace pragmascope
