#pragma once

// A tweak is one change that the tuner can try.

#include "core/experiment/checkpointer.h"
#include "core/result/durability.h"

namespace pragmascope {

enum class TweakKind {
    Schema, ///< An index or ANALYZE.
    Journal,
    Synchronous,
    BusyTimeout,
    Begin,
    BusyHandler,
    Checkpointing,
    Mmap,
    Cache,
    PageSize,
    // The remaining kinds take work in the application.
    Batching,
    Queue,
    StayingConnected,
};

/// Says whether such a tweak can cause or end failures on locks. The others change only how often those strike.
bool bearsOnLocks(TweakKind kind);

struct Tweak {
    TweakKind kind;
    std::string title; ///< For example, "journal_mode = WAL".
    std::string cost;  ///< This sentence says what the change costs.
    std::vector<Assignment> set;
    std::string sql{}; ///< The statement of a change of the schema, which is added to `dataset.setup`.

    /// Says whether this takes the place of `other`. Changes of the schema stand beside each other.
    bool replaces(const Tweak& other) const { return kind == other.kind && sql == other.sql; }
    bool addsCheckpointer() const;
    bool operator==(const Tweak&) const = default;
};

/// Holds tweaks of which none replaces another, in the order of TweakKind.
class Tweaks {
public:
    /// A tweak in `more` replaces the tweak of the same kind here.
    Tweaks with(const Tweaks& more) const;
    Tweaks with(const Tweak& change) const;
    Tweaks without(const Tweak& change) const;
    const Tweak* find(TweakKind kind) const;

    /// Joins the tweaks' titles, or returns "Current settings" if there are none.
    std::string title() const;
    /// Returns `experiment` with an idle checkpointer group added, if these tweaks need that group.
    Experiment preparing(Experiment experiment) const;
    /// Lists what the tweaks set in `experiment`, with their statements added to its own setup.
    Settings settingsFor(const Experiment& experiment) const;
    Experiment appliedTo(const Experiment& experiment) const;

    std::size_t size() const { return all_.size(); }
    auto begin() const { return all_.begin(); }
    auto end() const { return all_.end(); }
    bool operator==(const Tweaks&) const = default;

private:
    std::vector<Tweak> all_;
};

/// A checkpointing tweak may add this group. SQLITE_BUSY is no failure for the group, which soon tries again.
constexpr auto checkpointerGroup = "tuner_checkpointer";

/// Describes the best settings so far, which decide what is worth a try.
struct SearchState {
    const Experiment& experiment; ///< The experiment includes the changes so far.
    const CellResult& measured;   ///< These are the trials of that experiment.
    Durability mayLose;
    bool mayTurnSyncOff;
    bool failing;
    bool walGrowing;
    std::int64_t datasetBytes;
    bool canRebuild; ///< There is time to copy the dataset with another page size.
};

/// Proposes the indexes and the ANALYZE that may help the statements which did the most harm or took the most time.
std::vector<Tweaks> schemaMovesFrom(const SearchState& state);

/// Proposes journal modes, and cures for failing operations. These moves decide what the other settings are worth.
std::vector<Tweaks> structuralMovesFrom(const SearchState& state);
/// If operations fail on locks, proposes a busy timeout and BEGIN IMMEDIATE, as far as they are lacking.
Tweaks cureForFailures(const SearchState& state);
std::vector<Tweaks> finerMovesFrom(const SearchState& state);
std::vector<Tweak> applicationChangesFor(const Experiment& experiment);

} // namespace pragmascope
