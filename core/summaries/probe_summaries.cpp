#include "core/summaries/probe_summaries.h"

#include "core/settings/probe_fields.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace pragmascope {
namespace {

using enum ProbeCount;
using Row = std::vector<std::string>;

enum class Parts { Together, AlsoApart };

// An empty name is the whole group.
std::vector<std::string> partsOf(const GroupSpec& group, Parts parts) {
    std::vector<std::string> names{""};
    if (parts == Parts::AlsoApart && group.mix.size() > 1) {
        std::ranges::transform(group.mix, std::back_inserter(names), &Share::operation);
    }
    return names;
}

// `rowOf` gives nothing for a row to leave out.
SummaryTable tableOfGroups(const Result& result, std::vector<SummaryTable::Column> columns, Parts parts,
                           const std::function<Row(const GroupFigures&)>& rowOf) {
    SummaryTable table{std::move(columns)};
    for (const CellResult& cell : result.cells) {
        const auto add = [&](std::size_t group, const std::string& operation) {
            const auto figures = cell.figures(group, operation);
            if (Row row = figures && figures->tally.probe ? rowOf(*figures) : Row(); !row.empty()) {
                table.labels.push_back((result.cells.size() > 1 ? cell.cell.label + " · " : "") +
                                       result.experiment.groups[group] + (operation.empty() ? "" : ", " + operation));
                table.cells.push_back(&cell - result.cells.data());
                table.rows.push_back(std::move(row));
            }
        };
        for (std::size_t group = 0; group < cell.spec.workload.groups.size(); ++group) {
            std::ranges::for_each(partsOf(cell.spec.workload.groups[group], parts), std::bind_front(add, group));
        }
    }
    return table;
}

double operationsIn(const GroupFigures& figures) {
    return static_cast<double>(figures.tally.successes + figures.tally.errors());
}

std::string eachOperation(const GroupFigures& figures, std::int64_t count) {
    const double each = static_cast<double>(count) / operationsIn(figures);
    return count > 0 && each < 0.01 ? "<0.01" : formatNumber(each < 1 ? std::round(each * 100) / 100 : each);
}

} // namespace

bool isObserved(const Result& result) {
    return std::ranges::any_of(result.cells, [&](const CellResult& cell) {
        return isOver(result.status) ? probeTallyOf(cell, 0).has_value() : cell.spec.probe;
    });
}

std::optional<ProbeTally> probeTallyOf(const CellResult& cell, std::size_t group) {
    std::vector<const TrialRecord*> trials = cell.counted();
    if (trials.empty() && !cell.trials.empty() && cell.trials.back().status == Status::Running) {
        trials.push_back(&cell.trials.back());
    }
    std::optional<ProbeTally> total;
    for (const TrialRecord* trial : trials) {
        if (const auto& seen = trial->tallies[group].probe) {
            (total ? *total : total.emplace()) += *seen;
        }
    }
    return total;
}

const LaneCapture* lanesOf(const CellResult& cell) {
    for (const TrialRecord& trial : cell.trials | std::views::reverse) {
        if (trial.lanes) {
            return &*trial.lanes;
        }
    }
    return nullptr;
}

std::string nameOf(ConnectionId connection, const CellResult& cell) {
    if (const auto place = static_cast<std::size_t>(placeOf(connection)); cell.watch) {
        return place < cell.watch->processes.size() ? cell.watch->processes[place].process.name() : "a process";
    }
    const GroupSpec& group = cell.spec.workload.groups.at(groupOf(connection));
    const int place = placeOf(connection);
    const int processes = group.processes.value_or(1);
    if (place > placeOfTheQueue - processes && group.connection == ConnectionMode::QueuedWrites) {
        return group.name + " queue" + (processes > 1 ? fmt::format(" {}", placeOfTheQueue - place + 1) : "");
    }
    const int inAProcess = group.connectionsInAProcess();
    if (processes > 1 && inAProcess > 1) {
        return fmt::format("{} {}.{}", group.name, place / inAProcess + 1, place % inAProcess + 1);
    }
    return processes * inAProcess > 1 ? fmt::format("{} {}", group.name, place + 1) : group.name;
}

std::vector<TimeUse> timeUsesOf(const Result& result) {
    const bool hasAPool = std::ranges::any_of(result.cells, [](const CellResult& cell) {
        return std::ranges::any_of(cell.spec.workload.groups,
                                   [](const GroupSpec& group) { return group.pool.has_value(); });
    });
    const auto all = TimeSpent::keys();
    return {all.begin(), all.end() - (hasAPool ? 0 : 1)};
}

std::string_view describe(LaneState state) {
    using enum LaneState;
    static constexpr EnumNames<LaneState> words{
        {Idle, "holding no lock"},        {Reading, "reading"},           {Writing, "writing"}, {Syncing, "syncing"},
        {Checkpointing, "checkpointing"}, {Waiting, "waiting for a lock"}};
    return words[state];
}

std::string describeHolder(const LaneStep& step, const CellResult& cell) {
    if (step.state != LaneState::Waiting) {
        return {};
    }
    if (cell.watch) {
        return "it cannot commit until the readers have gone";
    }
    return step.lock == HeldLock::None ? "the lock's holder was not seen"
                                       : fmt::format("{} held {}", nameOf(step.holder, cell), lockNames[step.lock]);
}

std::string describe(const CheckpointSpan& checkpoint, const CellResult& cell) {
    return fmt::format("{} checkpointed {} in {}{}", nameOf(checkpoint.ranBy, cell),
                       formatCount(checkpoint.frames, "frame"), formatDuration(checkpoint.length),
                       checkpoint.heldBackBy ? ", held back by " + nameOf(*checkpoint.heldBackBy, cell) : "");
}

std::string describeMarks(const WalState& wal, const CellResult& cell) {
    return joined(wal.marks, "; ", [&](const MarkInUse& mark) {
        return fmt::format("mark {}{}: {} ×{}", mark.slot, mark.slot == 0 ? "" : " at " + formatCount(mark.frame),
                           cell.spec.workload.groups.at(mark.group).name, mark.connections);
    });
}

double writeLockShareOf(const GroupFigures& figures) {
    const Duration held(figures.tally.probe ? (*figures.tally.probe)[ProbeCount::WriteLockTime] : 0);
    return held >= figures.measured ? 1 : toSeconds(held) / toSeconds(figures.measured);
}

SummaryTable timeTableOf(const Result& result) {
    constexpr std::array helps{
        "Running on a core, in SQLite or in the kernel",
        "Ready to run, with no core free",
        "Asleep in the busy handler, before a retry, in line for the writer, or on a mutex of the file locks",
        "Asleep while the database file was unmapped or mapped, or a writer's heap grew",
        "Asleep in a sync",
        "Asleep while a file was read, written, opened or deleted",
        "Between turns, or in a pause, hold or gap",
        "Asleep for a reason that was not measured, such as a page fault",
        "In line for a connection of the pool"};
    std::vector<SummaryTable::Column> columns;
    for (const TimeUse use : timeUsesOf(result)) {
        columns.push_back({capitalised(std::string(fieldOf(use).title)), helps.at(columns.size())});
    }
    return tableOfGroups(result, columns, Parts::Together, [&](const GroupFigures& figures) {
        Row row;
        for (const TimeUse use : timeUsesOf(result)) {
            if (const auto share = fieldOf(use).read(figures)) {
                row.push_back(formatMeasure(Measure::Share, share));
            }
        }
        return row;
    });
}

SummaryTable cacheTableOf(const Result& result) {
    return tableOfGroups(
        result,
        {{"Hits/op", "Pages found in the connection's cache, for each operation"},
         {"Misses/op", "Pages read into that cache, for each operation"},
         {"Mapped/op", "Pages taken from the memory map, for each operation. They are neither hits nor misses"},
         {"Faults/op", "Page faults, for each operation"},
         {"Resets/op", "Times that another connection's commit emptied the cache, for each operation"},
         {"Unmaps/op", "Times that the whole file was unmapped, for each operation"}},
        Parts::AlsoApart, [](const GroupFigures& figures) {
            Row row;
            if (operationsIn(figures) == 0) {
                return row;
            }
            for (const ProbeCount count : {CacheHits, CacheMisses, MappedPages, PageFaults, CacheResets, Unmaps}) {
                row.push_back(fieldOf(count).read(figures) ? eachOperation(figures, (*figures.tally.probe)[count])
                                                           : "–");
            }
            return row;
        });
}

SummaryTable filesTableOf(const Result& result) {
    const auto rowOf = [](const GroupFigures& figures) -> Row {
        const ProbeTally& seen = *figures.tally.probe;
        const std::int64_t reads = seen[DatabaseReads] + seen[WalReads] + seen[JournalReads] + seen[TempReads];
        const std::int64_t writes = seen[DatabaseWrites] + seen[WalWrites] + seen[JournalWrites] + seen[TempWrites];
        if (operationsIn(figures) == 0 || reads + writes == 0 || figures.measured <= 0s) {
            return {};
        }
        return {eachOperation(figures, reads),        eachOperation(figures, writes),
                eachOperation(figures, seen.syncs()), formatShare(writeLockShareOf(figures)),
                formatCount(seen[Checkpoints]),       formatCount(seen[CheckpointsHeldBack]),
                formatCount(seen[WalRestarts])};
    };
    return tableOfGroups(result,
                         {{"Reads/op", "Reads of the database, WAL, journal and temporary files, for each operation"},
                          {"Writes/op", "Writes to the database, WAL, journal and temporary files, for each operation"},
                          {"Syncs/op", "Syncs of any file or folder, for each operation"},
                          {"Write lock", "The share of the time in which the group held the write lock"},
                          {"Checkpoints", "Checkpoints that the group ran, whether or not they copied anything"},
                          {"Held back", "Checkpoints that could not finish because the group had a snapshot open"},
                          {"Restarts", "Times that the group began the WAL anew"}},
                         Parts::Together, rowOf);
}

} // namespace pragmascope
