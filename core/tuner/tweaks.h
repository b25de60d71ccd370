#pragma once

// What the tuner can change.

#include "core/result/durability.h"

namespace pragmascope {

enum class TweakKind {
    Journal,
    Synchronous,
    BusyTimeout,
    Begin,
    BusyHandler,
    Checkpointing,
    Mmap,
    Cache,
    PageSize,
    // These take work in the application.
    Batching,
    Queue,
    StayingConnected,
};

struct Tweak {
    TweakKind kind;
    std::string title; ///< "journal_mode = WAL".
    std::string cost;  ///< A sentence.
    std::vector<Assignment> set;

    bool addsCheckpointer() const;
    bool operator==(const Tweak&) const = default;
};

/// At most one for each knob, in their order.
class Tweaks {
public:
    /// Those of `more` replace these where they share a knob.
    Tweaks with(const Tweaks& more) const;
    Tweaks with(const Tweak& change) const;
    Tweaks without(TweakKind kind) const;
    const Tweak* find(TweakKind kind) const;

    /// "Current settings" for none.
    std::string title() const;
    /// `experiment` with the group that they need, if any, idle.
    Experiment preparing(Experiment experiment) const;
    Experiment appliedTo(const Experiment& experiment) const;

    std::size_t size() const { return all_.size(); }
    auto begin() const { return all_.begin(); }
    auto end() const { return all_.end(); }
    bool operator==(const Tweaks&) const = default;

private:
    std::vector<Tweak> all_;
};

/// The group that the change of checkpointing may add. Its BUSY is no failure: it tries again soon.
constexpr auto checkpointerGroup = "tuner_checkpointer";
constexpr std::chrono::milliseconds checkpointerInterval = 500ms;
constexpr std::chrono::milliseconds checkpointerTimeout = 250ms;

/// Where the search stands, which decides what is worth a try.
struct SearchState {
    const Experiment& experiment; ///< With the changes so far.
    const CellResult& measured;   ///< Of that.
    Durability mayLose;
    bool mayTurnSyncOff;
    bool failing;
    bool walGrowing;
    std::int64_t datasetBytes;
    bool canRebuild; ///< There is time to copy the dataset with another page size.
};

/// The journal mode, and what stops operations from failing. They decide what the other settings are worth.
std::vector<Tweaks> structuralMovesFrom(const SearchState& state);
/// A timeout and BEGIN IMMEDIATE, as far as they are lacking.
Tweaks cureForFailures(const SearchState& state);
std::vector<Tweaks> finerMovesFrom(const SearchState& state);
std::vector<Tweak> applicationChangesFor(const Experiment& experiment);

} // namespace pragmascope
