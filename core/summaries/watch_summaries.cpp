#include "core/summaries/watch_summaries.h"

#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

const std::string& fileNameOf(const Result& result) {
    return result.cells.front().cell.label;
}

std::string describeLock(const LockHolder& holder) {
    if (holder.lock == WatchedLock::Read && holder.mark) {
        return *holder.mark == 0 ? "read, without the WAL" : "read, up to frame " + formatCount(*holder.mark);
    }
    return std::string(nameOf(holder.lock));
}

std::string describeWriter(const LockHolder& writer, const WatchRecord& watch) {
    const std::string who = subjectOf(writer.process);
    if (writer.lock == WatchedLock::Pending) {
        std::vector<std::string> readers;
        for (const LockHolder& each : watch.state.holders) {
            if (each.lock == WatchedLock::Shared && readers.size() < 3) {
                readers.push_back(each.process.name());
            }
        }
        return who + " is waiting to commit until " + (readers.empty() ? "a reader" : listOf(readers, "and")) +
               (readers.size() > 1 ? " stop" : " stops") + " reading";
    }
    const std::string lock = writer.lock == WatchedLock::Exclusive ? "the exclusive lock" : "the write lock";
    return writer.heldFor >= longHold ? fmt::format("{} has held {} for {}", who, lock, formatDuration(writer.heldFor))
                                      : who + " holds " + lock;
}

// Returns the reader that keeps the most frames from a checkpoint, or null.
const LockHolder* pinningReaderOf(const WatchRecord& watch) {
    const std::optional<WalState>& wal = watch.state.wal;
    const auto found = std::ranges::find_if(watch.state.holders, [&](const LockHolder& each) {
        return wal && each.mark && *each.mark < wal->frames && wal->checkpointed < wal->frames;
    });
    return found == watch.state.holders.end() ? nullptr : &*found;
}

// A busy application's locks change hands many times a second, so only one that stays is named while watching.
std::string describeLastingHolder(const Result& result) {
    const WatchRecord& watch = *result.watch();
    const auto lasts = [&](const LockHolder* holder) {
        return holder && (holder->heldFor >= longHold || holder->process.state == host::ProcessState::Stopped ||
                          (isAGlance(result) && isOver(result.status)));
    };
    if (const LockHolder* writer = watch.writer(); lasts(writer)) {
        return describeWriter(*writer, watch);
    }
    if (const LockHolder* reader = pinningReaderOf(watch); lasts(reader)) {
        const std::int64_t behind = watch.state.wal->frames - std::max(*reader->mark, watch.state.wal->checkpointed);
        return fmt::format("{} pins the WAL, {} behind", subjectOf(reader->process), formatCount(behind, "frame"));
    }
    return {};
}

std::string describeTraffic(const Result& result) {
    const WatchRecord& watch = *result.watch();
    const std::int64_t writers =
        std::ranges::count_if(watch.processes, [](const auto& each) { return each.use.writing > 0s; });
    if (watch.commits == 0 && writers == 0) {
        return watch.state.access == FileAccess::Readable ? "Nothing was written to " + fileNameOf(result)
                                                          : "No process was seen writing to " + fileNameOf(result);
    }
    const double seconds = toSeconds(result.cells.front().measured());
    const std::string share = formatShare(std::min(toSeconds(watch.totalUse().writing) / seconds, 1.0));
    if (watch.state.access == FileAccess::NoRights) {
        return "The write lock was held for about " + share + " of the time";
    }
    return fmt::format("{} had {}{} commits a second, and its write lock was held {} of the time", fileNameOf(result),
                       watch.walCameOrWent ? "at least " : "",
                       formatNumber(static_cast<double>(watch.commits) / seconds),
                       writers == 0 ? "almost none" : "for " + share);
}

std::string describeWal(const Result& result) {
    const WatchRecord& watch = *result.watch();
    if (!watch.state.wal) {
        return {};
    }
    const std::string size = fmt::format(
        "The WAL has {}, of which {} checkpointed, in a file of {}.", formatCount(watch.state.wal->frames, "frame"),
        formatCount(watch.state.wal->checkpointed) + (watch.state.wal->checkpointed == 1 ? " is" : " are"),
        formatBytes(watch.state.walBytes));
    if (watch.state.walBytes == 0) {
        return "The WAL is empty.";
    }
    const std::string restarts =
        watch.walRestarts == 0 ? " It did not restart." : " It restarted " + formatTimes(watch.walRestarts) + ".";
    return isAGlance(result) ? size : size + restarts;
}

// The interpreter's folder says little, and the first arguments usually name the script.
std::string shortened(std::string_view commandLine) {
    constexpr std::size_t longest = 36;
    commandLine.remove_prefix(commandLine.substr(0, commandLine.find(' ')).rfind('/') + 1);
    std::size_t end = std::min(commandLine.size(), longest);
    while (end < commandLine.size() && (static_cast<unsigned char>(commandLine[end]) & 0xc0U) == 0x80) {
        ++end;
    }
    return replaceAll(commandLine.substr(0, end), "\n", " ") + (end < commandLine.size() ? "…" : "");
}

std::vector<std::string> rowOf(const Result& result, const ProcessActivity& each) {
    const WatchRecord& watch = *result.watch();
    std::vector<LockHolder> held = watch.state.holders;
    std::erase_if(held, [&](const LockHolder& holder) { return holder.process.pid != each.process.pid; });
    const bool hasEnded = each.process.state == host::ProcessState::Unknown && held.empty();
    std::vector<std::string> row{hasEnded ? "ended" : std::string(nameOf(each.process.state)),
                                 held.empty() ? "none" : joined(held, "; ", describeLock)};
    if (!isAGlance(result)) {
        const auto share = [&](Duration time) {
            return formatShare(std::min(toSeconds(time) / toSeconds(result.cells.front().measured()), 1.0));
        };
        const auto length = [](Duration time) { return time > 0s ? formatDuration(time) : "–"; };
        if (!held.empty() && held.front().heldFor >= longHold) {
            row.back() += " for " + formatDuration(held.front().heldFor);
        }
        row.insert(row.end(), {share(each.use.writing), length(each.use.longestWrite), share(each.use.reading),
                               length(each.use.longestRead)});
    }
    return row;
}

} // namespace

bool isAGlance(const Result& result) {
    return result.cells.front().measured() < 2 * sampleInterval;
}

std::string subjectOf(const WatchedProcess& process) {
    return process.name() + (process.state == host::ProcessState::Stopped ? ", which is stopped," : "");
}

std::string describePresentOf(const Result& result) {
    const WatchRecord& watch = *result.watch();
    if (result.cells.front().measured() == 0s) {
        return result.title();
    }
    if (watch.state.access == FileAccess::Missing) {
        return fileNameOf(result) + " does not exist at the moment";
    }
    const std::string holder = describeLastingHolder(result);
    return holder.empty() ? result.title() + ": no lock is being held for long" : holder;
}

Answer answerOfWatch(const Result& result) {
    const WatchRecord& watch = *result.watch();
    const std::string holder = describeLastingHolder(result);
    if (isAGlance(result)) {
        return {.sentence = holder.empty() ? "No process holds the write lock of " + fileNameOf(result) : holder,
                .details = describeWal(result)};
    }
    std::string sentence = holder;
    if (const auto* longest = watch.leaderIn(&LockUse::longestWrite);
        holder.empty() && longest && longest->use.longestWrite >= longHold) {
        sentence = longest->process.name() + " held the write lock for " + formatDuration(longest->use.longestWrite);
    }
    const std::string traffic = describeTraffic(result);
    return {.sentence = sentence.empty() ? traffic : sentence,
            .details = joined(std::array{sentence.empty() ? "" : traffic + ".", describeWal(result)}, " ")};
}

std::string describeConditionsOfWatch(const Result& result) {
    const std::string& mode = result.watch()->state.journalMode;
    const Duration length = result.cells.front().measured();
    const std::string& host = result.environment.host;
    return joined(std::array{length == 0s ? "" : "Watched from outside for " + formatDuration(length),
                             mode.empty() ? "" : uppercase(mode) + " mode", host.empty() ? "" : "on " + host,
                             result.environment.filesystem},
                  " · ");
}

SummaryTable processesTableOf(const Result& result) {
    constexpr std::size_t mostRows = 100;
    const WatchRecord& watch = *result.watch();
    SummaryTable table{.columns = {{"State", "What the system says of the process. A stopped one keeps its locks"},
                                   {"Lock", "What it held at the latest look"}},
                       .wordColumns = 2};
    if (!isAGlance(result)) {
        table.columns.insert(
            table.columns.end(),
            {{"Writing", "The share of the time in which it held the write lock"},
             {"Longest write", "The longest time with the write lock and no commit"},
             {"Reading", "The share of the time in which it was reading, from five looks a second"},
             {"Longest read", "The longest time on a snapshot that the WAL had passed, or with a SHARED lock"}});
    }
    // Rows keep their order unless a lock stays, so that they do not jump about while they are read.
    std::vector<ProcessActivity> processes = watch.processes;
    std::ranges::stable_sort(processes, {}, [&](const ProcessActivity& each) {
        const bool stays = std::ranges::any_of(watch.state.holders, [&](const LockHolder& holder) {
            return holder.process.pid == each.process.pid && (holder.heldFor >= longHold || isAGlance(result));
        });
        return std::tuple(!stays, std::max(each.use.longestWrite, each.use.longestRead) < longHold,
                          each.process.state == host::ProcessState::Unknown);
    });
    processes.resize(std::min(processes.size(), mostRows));
    const bool hasLines =
        std::ranges::any_of(processes, [](const auto& each) { return !each.process.commandLine.empty(); });
    if (hasLines) {
        table.columns.insert(table.columns.begin(), {"Command line", "It is never saved or exported"});
        ++table.wordColumns;
    }
    for (const ProcessActivity& each : processes) {
        std::vector<std::string>& row = table.rows.emplace_back(rowOf(result, each));
        if (hasLines) {
            row.insert(row.begin(), shortened(each.process.commandLine));
        }
        table.labels.push_back(each.process.name());
        table.cells.push_back(0);
    }
    return table;
}

} // namespace pragmascope
