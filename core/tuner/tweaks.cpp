#include "core/tuner/tweaks.h"

#include "core/settings/setup_text.h"
#include "core/sql/own_sql.h"
#include "core/summaries/statements.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace pragmascope {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;
constexpr std::int64_t largestMap = 0x7fff0000;

Key checkpointerKey(std::string_view name, Section section = Section::Group) {
    return Key::of(section, name, checkpointerGroup);
}

// Assigns the value for every group: in the shared setting, and wherever a group has a value of its own.
std::vector<Assignment> everywhere(const Experiment& experiment, Section section, std::string_view name,
                                   const Value& value) {
    std::vector<Assignment> set{{Key::of(section, name, section == Section::Group ? groupDefaults : ""), value}};
    for (const auto& [key, own] : experiment.settings) {
        if (key.setting == set.front().key.setting && key != set.front().key && key.group != checkpointerGroup &&
            own != value) {
            set.push_back({key, value});
        }
    }
    return set;
}

/// Makes the tweaks that would differ from the settings that SQLite read back.
class TweakMaker {
public:
    explicit TweakMaker(const SearchState& state) : state_(state), groups_(state.measured.spec.workload.groups) {}

    Value effective(std::string_view pragma) const { return state_.measured.effective(0, pragma); }
    std::int64_t number(std::string_view pragma) const { return state_.measured.effectiveNumber(0, pragma); }
    bool inWal() const { return effective("journal_mode") == Value("wal"); }
    bool writes() const {
        return std::ranges::any_of(groups_,
                                   [](const GroupSpec& group) { return !group.idle() && group.does(Activity::Write); });
    }

    Tweak pragma(TweakKind kind, std::string_view name, const Value& value, const std::string& shown,
                 std::string cost) const {
        return {kind, fmt::format("{} = {}", name, shown), std::move(cost),
                everywhere(state_.experiment, Section::Pragmas, name, value)};
    }

    // Changes the journal mode, and raises synchronous where a power cut would otherwise lose more than is allowed.
    Tweaks journal(const std::string& mode) const {
        const std::string cost =
            mode == "wal" ? "Two more files lie beside the database, and all its users must be on one machine."
                          : "An empty journal stays beside the database, and a commit shuts readers out.";
        Tweak change = pragma(TweakKind::Journal, "journal_mode", mode, uppercase(mode), cost);
        if (const auto level = groups_.front().pragma(walSynchronous); level && mode == "wal") {
            return Tweaks().with(withDriversLevel(std::move(change), std::get<std::string>(*level)));
        }
        const Tweaks changes = Tweaks().with(change);
        return durabilityUnder(mode, effective("synchronous")) > state_.mayLose ? changes.with(synchronous("full"))
                                                                                : changes;
    }

    Tweak synchronous(const std::string& level) const {
        const bool weaker = level == "normal" || level == "off";
        return pragma(TweakKind::Synchronous, "synchronous", level, uppercase(level),
                      !weaker ? "Every commit waits for the disk."
                              : fmt::format("After a power cut the database {}.",
                                            describe(durabilityUnder(effective("journal_mode"), level))));
    }

    Tweaks timeout(std::int64_t milliseconds) const {
        std::int64_t least = milliseconds;
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            least = groups_[group].name == checkpointerGroup
                        ? least
                        : std::min(least, state_.measured.effectiveNumber(group, "busy_timeout"));
        }
        return least >= milliseconds
                   ? Tweaks()
                   : Tweaks().with(pragma(TweakKind::BusyTimeout, "busy_timeout", milliseconds,
                                          std::to_string(milliseconds),
                                          "A statement can wait that long for a lock before it fails."));
    }

    Tweaks immediate() const {
        const bool matters = std::ranges::any_of(groups_, [](const GroupSpec& group) {
            return group.does(Activity::Write) && group.transaction.begin == BeginMode::Deferred;
        });
        std::vector<Assignment> set = everywhere(state_.experiment, Section::Group, "begin", "immediate");
        std::erase_if(set, [&](const Assignment& each) {
            const auto group = std::ranges::find(groups_, each.key.group, &GroupSpec::name);
            return group != groups_.end() && !group->does(Activity::Write);
        });
        return !matters ? Tweaks()
                        : Tweaks().with({TweakKind::Begin, "BEGIN IMMEDIATE",
                                         "A transaction that may write holds the write lock from its start.", set});
    }

    Tweaks polling() const {
        const bool waits = std::ranges::any_of(state_.measured.trials, [](const TrialRecord& trial) {
            return std::ranges::any_of(trial.tallies, [](const Tally& tally) { return tally.busyWaits > 0; });
        });
        if (!waits || (groups_.front().busy.handler == BusyHandler::Fixed && groups_.front().busy.interval <= 1ms)) {
            return {};
        }
        std::vector<Assignment> set = everywhere(state_.experiment, Section::Group, "busy_handler", "fixed");
        std::ranges::copy(everywhere(state_.experiment, Section::Group, "busy_interval", Duration(1ms)),
                          std::back_inserter(set));
        return Tweaks().with({TweakKind::BusyHandler, "Try for a lock every 1 ms",
                              "Waiting takes more processor time, and a busy handler of your own.", set});
    }

    Tweaks checkpointer() const {
        std::vector<Assignment> set =
            everywhere(state_.experiment, Section::Pragmas, "wal_autocheckpoint", autoCheckpointBesideACheckpointer);
        set.push_back({checkpointerKey("rate"), 1 / toSeconds(checkpointerInterval)});
        return timeout(5000).with({TweakKind::Checkpointing, "A TRUNCATE checkpoint twice a second",
                                   "It takes a timer and a connection of its own, and can hold writers up for 250 ms.",
                                   set});
    }

private:
    // Some drivers change synchronous by themselves in WAL mode. FULL is part of the same tweak because it is also
    // today's level, so the tuner would drop it as no change if it stood alone.
    Tweak withDriversLevel(Tweak wal, const std::string& level) const {
        const Durability durability = durabilityUnder(Value("wal"), level);
        if (durability > state_.mayLose) {
            const Tweak full = synchronous("full");
            wal.title += ", " + full.title;
            wal.set.insert(wal.set.end(), full.set.begin(), full.set.end());
        } else if (durability != Durability::Durable) {
            wal.cost += fmt::format(" The driver then uses synchronous = {}, so after a power cut the database {}.",
                                    uppercase(level), describe(durability));
        }
        return wal;
    }

    const SearchState& state_;
    const std::vector<GroupSpec>& groups_;
};

std::vector<Tweaks> distinct(const std::vector<Tweaks>& moves) {
    std::vector<Tweaks> kept;
    for (const Tweaks& move : moves) {
        if (move.size() > 0 && std::ranges::count(kept, move) == 0) {
            kept.push_back(move);
        }
    }
    return kept;
}

void addWalMoves(const SearchState& state, const TweakMaker& maker, std::vector<Tweaks>& moves) {
    if (state.mayLose >= Durability::RecentCommits && maker.effective("synchronous") != Value("normal") &&
        maker.effective("synchronous") != Value("off")) {
        moves.push_back(Tweaks().with(maker.synchronous("normal")));
    }
    if (state.walGrowing) {
        moves.push_back(maker.checkpointer());
    } else if (std::ranges::count(state.experiment.groups, checkpointerGroup) == 0) {
        const std::int64_t pages = maker.number("wal_autocheckpoint") == 1000 ? 4000 : 1000;
        moves.push_back(Tweaks().with(maker.pragma(
            TweakKind::Checkpointing, "wal_autocheckpoint", pages, std::to_string(pages),
            fmt::format("The WAL reaches {}. The longer it is, the rarer and slower the commits that checkpoint it.",
                        formatBytes(pages * maker.number("page_size"))))));
    }
}

} // namespace

bool bearsOnLocks(TweakKind kind) {
    return kind == TweakKind::Schema || kind == TweakKind::Journal || kind == TweakKind::BusyTimeout ||
           kind == TweakKind::Begin || kind == TweakKind::BusyHandler;
}

bool Tweak::addsCheckpointer() const {
    return set.back().key.group == checkpointerGroup;
}

Tweaks Tweaks::with(const Tweak& change) const {
    Tweaks result = without(change);
    result.all_.insert(std::ranges::upper_bound(result.all_, change.kind, {}, &Tweak::kind), change);
    return result;
}

Tweaks Tweaks::with(const Tweaks& more) const {
    Tweaks result = *this;
    for (const Tweak& change : more) {
        result = result.with(change);
    }
    return result;
}

Tweaks Tweaks::without(const Tweak& change) const {
    Tweaks result = *this;
    std::erase_if(result.all_, [&](const Tweak& each) { return change.replaces(each); });
    return result;
}

const Tweak* Tweaks::find(TweakKind kind) const {
    const auto found = std::ranges::find(all_, kind, &Tweak::kind);
    return found == all_.end() ? nullptr : &*found;
}

std::string Tweaks::title() const {
    return all_.empty() ? "Current settings" : joined(all_, ", ", &Tweak::title);
}

Experiment Tweaks::preparing(Experiment experiment) const {
    if (std::ranges::any_of(all_, &Tweak::addsCheckpointer)) {
        addIdleCheckpointer(experiment, checkpointerGroup);
    }
    return experiment;
}

Settings Tweaks::settingsFor(const Experiment& experiment) const {
    Settings settings;
    for (const Tweak& change : all_) {
        for (const auto& [key, value] : change.set) {
            const auto* setup =
                change.sql.empty()
                    ? nullptr
                    : std::get_if<std::string>(&(settings.has(key) ? settings : experiment.settings)[key]);
            settings.set(key, setup ? withStatementAdded(*setup, change.sql) : value);
        }
    }
    return settings;
}

Experiment Tweaks::appliedTo(const Experiment& experiment) const {
    Experiment changed = preparing(experiment);
    changed.settings.setAll(settingsFor(experiment));
    return changed;
}

std::vector<Tweaks> schemaMovesFrom(const SearchState& state) {
    constexpr std::size_t mostMoves = 6;
    const StatementNames names(state.measured);
    const std::vector<StatementRow> byTime = statementRowsOf(state.measured, StatementOrder::ByTime);
    std::vector<StatementRow> rows = statementRowsOf(state.measured, StatementOrder::ByHarm);
    std::erase_if(rows, [&](const StatementRow& row) {
        return row.caused.failures == 0 &&
               (row.caused.waited + row.tally.busyTime()) * 20 < byTime.front().tally.busyTime();
    });
    std::vector<Tweaks> moves;
    for (const StatementRow& row : rows) {
        for (const std::string& sql : setupsThatMayHelp(names, row.site, row.tally)) {
            const bool isAnIndex = tableIndexedBy(sql).has_value();
            addIfNew(moves, Tweaks().with({TweakKind::Schema,
                                           isAnIndex ? "An " + describeSetup(sql) : sql,
                                           isAnIndex ? "Every write to the table must keep the index up to date."
                                                     : "Run it again after the data has changed much.",
                                           {{Key::of(Section::Dataset, "setup"), sql}},
                                           sql}));
        }
    }
    moves.resize(std::min(moves.size(), mostMoves));
    return moves;
}

Tweaks cureForFailures(const SearchState& state) {
    const TweakMaker maker(state);
    return state.failing ? maker.timeout(5000).with(maker.immediate()) : Tweaks();
}

std::vector<Tweaks> structuralMovesFrom(const SearchState& state) {
    const TweakMaker maker(state);
    const Tweaks cure = cureForFailures(state);
    const bool tooWeak = durabilityOf(state.measured) > state.mayLose;
    if (maker.inWal()) {
        return distinct({tooWeak ? cure.with(maker.synchronous("full")) : cure});
    }
    const Tweaks wal = maker.journal("wal");
    std::vector moves{wal, wal.with(cure), cure};
    if (maker.writes() && maker.effective("journal_mode") != Value("truncate")) {
        moves.push_back(maker.journal("truncate").with(cure));
    }
    return distinct(moves);
}

std::vector<Tweaks> finerMovesFrom(const SearchState& state) {
    const TweakMaker maker(state);
    const std::int64_t wholeFile =
        std::min<std::int64_t>(largestMap, std::bit_ceil<std::uint64_t>(std::max(state.datasetBytes, 256 * mebibyte)));
    const std::int64_t mapped = maker.number("mmap_size");
    std::vector<Tweaks> moves;
    const auto add = [&](const Tweak& change) { moves.push_back(Tweaks().with(change)); };
    if (mapped < std::min(state.datasetBytes, wholeFile)) {
        add(maker.pragma(TweakKind::Mmap, "mmap_size", wholeFile, std::to_string(wholeFile),
                         "A disk error becomes a crash, and it helps less the more often something commits."));
    }
    if (mapped > 0) {
        add(maker.pragma(TweakKind::Mmap, "mmap_size", std::int64_t{0}, "0",
                         "While nothing writes, reads may be slower."));
    }
    const std::int64_t cache = maker.number("cache_size");
    const bool smallCache = (cache < 0 ? -cache * 1024 : cache * maker.number("page_size")) < 32 * mebibyte;
    add(maker.pragma(TweakKind::Cache, "cache_size", std::int64_t{smallCache ? -64'000 : -2000},
                     smallCache ? "-64000" : "-2000",
                     smallCache ? "Each connection can take up to 66 MB." : "Long queries read the same pages again."));
    if (maker.writes()) {
        moves.insert(moves.end(),
                     {maker.polling(), maker.immediate(), state.failing ? maker.timeout(30'000) : Tweaks()});
        if (maker.inWal()) {
            addWalMoves(state, maker, moves);
        }
        if (state.mayTurnSyncOff && maker.effective("synchronous") != Value("off")) {
            add(maker.synchronous("off"));
        }
    }
    if (state.canRebuild) {
        const std::int64_t size = maker.number("page_size") == 4096 ? 16'384 : 4096;
        add(maker.pragma(TweakKind::PageSize, "page_size", size, std::to_string(size),
                         "It takes a VACUUM, with the database offline. Part of the gain may be that VACUUM's."));
    }
    return distinct(moves);
}

std::vector<Tweak> applicationChangesFor(const Experiment& experiment) {
    Tweak batching{TweakKind::Batching, "Commit 10 writes at a time",
                   "A write is safe only once its batch has committed."};
    Tweak queue{
        TweakKind::Queue, "Queue writes for one connection",
        "All writes go through one thread, where up to 20 that wait share a commit. It works within one process only."};
    Tweak staying{TweakKind::StayingConnected, "Keep connections open",
                  "It takes a pool, or a connection for each thread."};
    for (const GroupSpec& group : trialOf(experiment, experiment.settings).workload.groups) {
        const auto key = [&](std::string_view name) { return Key::of(Section::Group, name, group.name); };
        if (group.connection == ConnectionMode::PerOperation) {
            staying.set.push_back({key("connection"), "own"});
        }
        if (!group.does(Activity::Write) || group.idle() || group.transaction.batch > 1 ||
            group.transaction.hold > 0s) {
            continue;
        }
        if (group.has(OperationForm::Script) || (group.threads == 1 && group.has(OperationForm::Steps))) {
            continue;
        }
        if (group.threads > 1) {
            queue.set.insert(queue.set.end(), {{key("connection"), "queued-writes"}, {key("batch"), std::int64_t{20}}});
        } else {
            batching.set.push_back({key("batch"), std::int64_t{10}});
        }
    }
    std::vector changes{staying, queue, batching};
    std::erase_if(changes, [](const Tweak& change) { return change.set.empty(); });
    return changes;
}

} // namespace pragmascope
