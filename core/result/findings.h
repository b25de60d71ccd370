#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// In order of how much they matter to someone reading the figures. Up to CountNotReached, what ran was not what the
/// settings say.
enum class FindingKind {
    MemoryFilesystem,
    PragmaNotApplied,
    OsCacheNotHonoured,
    DiskLimitReached,
    CountNotReached,
    Noisy,
    MoreThreadsThanCores,
    WalGrowing,
    RateNotReached,
    TrialShorterThanWait,
    FewOperations,
    DurabilityDiffers,
};

/// As scripts know it: "wal-growing".
std::string_view idOf(FindingKind kind);

/// Something about a cell that its figures do not say, with what was measured.
struct Finding {
    struct MoreRounds {
        int count = 0;
        bool operator==(const MoreRounds&) const = default;
    };

    /// A change to the experiment that tests the explanation, or the rounds that would settle it.
    struct NextStep {
        std::string text;
        std::variant<Assignment, MoreRounds> action;
        bool operator==(const NextStep&) const = default;
    };

    FindingKind kind;
    std::string title;
    std::string evidence;
    std::optional<NextStep> nextStep;
    /// Orders the findings of one kind, the most telling highest.
    double weight = 0;

    std::string text() const { return title + ". " + evidence; }
    bool operator==(const Finding&) const = default;
};

std::vector<Finding> findingsOf(const Result& result, const CellResult& cell);

/// The most telling finding of one kind in a whole result.
struct LeadingFinding {
    Finding finding;
    std::string where; ///< "WAL · 1k/s, and likewise in 2 other cells". Empty for a lone cell.
    bool operator==(const LeadingFinding&) const = default;
};

std::vector<LeadingFinding> leadingFindingsOf(const Result& result);

} // namespace pragmascope
