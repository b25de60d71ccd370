#include "core/lessons/phrases.h"

#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <array>

namespace pragmascope::sandbox {

Verb verbOf(const Step& step) {
    if (step.action != Action::Sql && step.action != Action::Unfinished) {
        return Verb::None;
    }
    std::string sql = lowercase(step.text);
    // "BEGIN; SELECT 1" is a read.
    if (const std::size_t end = sql.find(';'); sql.starts_with("begin") && end < sql.find_last_not_of("; \t")) {
        sql = std::string(trimmed(sql.substr(end + 1)));
    }
    if (sql.starts_with("pragma")) {
        return sql.find("wal_checkpoint") == std::string::npos ? Verb::Pragma : Verb::Checkpoint;
    }
    constexpr std::array<std::pair<std::string_view, Verb>, 9> openings{{{"select", Verb::Read},
                                                                         {"with", Verb::Read},
                                                                         {"values", Verb::Read},
                                                                         {"explain", Verb::Read},
                                                                         {"begin", Verb::Begin},
                                                                         {"savepoint", Verb::Begin},
                                                                         {"commit", Verb::Commit},
                                                                         {"end", Verb::Commit},
                                                                         {"rollback", Verb::RollBack}}};
    for (const auto& [opening, verb] : openings) {
        if (sql.starts_with(opening)) {
            return verb;
        }
    }
    return Verb::Write;
}

std::string_view nameOf(HeldLock level) {
    return lockNames[level];
}

std::string textOf(const Literal& value) {
    return std::visit(Overloaded{[](std::monostate) { return std::string("NULL"); },
                                 [](std::int64_t whole) { return std::to_string(whole); },
                                 [](double real) { return fmt::format("{}", real); },
                                 [](const std::string& text) { return text; }},
                      value);
}

std::string textOf(const std::vector<Literal>& row) {
    std::string text;
    for (const Literal& value : row) {
        text += (&value == row.data() ? "" : ", ") + textOf(value);
    }
    return text;
}

std::string shortened(std::string_view text, std::size_t length) {
    while (length < text.size() && (text[length] & 0xc0) == 0x80) {
        ++length; // The cut must not fall within a UTF-8 character.
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char each) { return each < ' '; }, ' ');
    return length < text.size() ? shown + "…" : shown;
}

std::string namesOf(std::vector<std::string> names) {
    constexpr std::size_t mostNamed = 4;
    if (const std::size_t count = names.size(); count > mostNamed) {
        names.resize(mostNamed - 1);
        names.push_back(fmt::format("{} others", count - names.size()));
    }
    return listOf(names, "and");
}

std::string framesFrom(std::uint32_t first, std::uint32_t last) {
    return first == last ? "frame " + formatCount(first)
                         : fmt::format("frames {} {} {}", formatCount(first), last == first + 1 ? "and" : "to",
                                       formatCount(last));
}

std::string statusOf(const State& state, const ConnectionState& connection) {
    const Locks& locks = connection.locks;
    const std::string level(nameOf(locks.level));
    switch (connection.doing) {
    case ConnectionActivity::Closed:
        return "Not open";
    case ConnectionActivity::Running:
        return "Running…";
    case ConnectionActivity::Waiting:
        return "Waiting · for up to " + formatDuration(connection.timeout);
    case ConnectionActivity::Idle:
        break;
    }
    if (locks.write) {
        return "Writing · holds the write lock";
    }
    if (locks.level > HeldLock::Shared) {
        return (connection.inTransaction ? "Writing · holds " : "Idle · keeps ") + level;
    }
    if (!state.isReading(connection)) {
        return connection.inTransaction ? "Begun · no lock yet" : "Idle";
    }
    if (!locks.read) {
        return "Reading · holds " + level;
    }
    return locks.read->slot == 0 ? "Reading · only the file"
                                 : "Reading · snapshot at frame " + formatCount(locks.read->snapshot);
}

std::string summaryOf(const Log& log) {
    if (!log.bytes) {
        return "no file";
    }
    return fmt::format("{} · {} checkpointed · {} on disk", formatCount(log.committed, "frame"),
                       formatCount(log.backfilled), formatBytes(*log.bytes));
}

std::string describeFrame(const State& state, std::uint32_t frame) {
    const std::uint32_t number = state.log.frames[frame - 1].header.page;
    const Page page = number > 0 && number <= state.file.pages.size() ? state.file.pages[number - 1] : Page();
    switch (state.statusOf(frame)) {
    case FrameStatus::Checkpointed:
        return page.frameInFile == frame ? "Checkpointed: the database file has this version of the page."
                                         : "Checkpointed: the database file now has a newer version of the page.";
    case FrameStatus::Skipped:
        return fmt::format("Counted as checkpointed, but not copied: frame {} has a newer page {}.",
                           formatCount(page.newestFrame), formatCount(number));
    case FrameStatus::Committed:
        return page.newestFrame > frame
                   ? fmt::format("Committed. New readers take this page from frame {}.", formatCount(page.newestFrame))
                   : "Committed: new readers take the page from this frame.";
    case FrameStatus::Uncommitted:
        return "No commit follows this frame, so other connections and recovery ignore it.";
    case FrameStatus::Stale:
        break;
    }
    return "This frame is stale: its salts are from before the WAL's last restart, so SQLite ignores it.";
}

bool restartsLog(const Moment& moment) {
    const Log& before = moment.before->log;
    const Log& after = moment.after->log;
    return before.header && after.header && before.header != after.header && before.committed > 0;
}

bool recovers(const Moment& moment) {
    const State& before = *moment.before;
    const Effects effects = moment.outcome ? moment.outcome->effects : Effects();
    return (effects.rebuiltIndex && before.log.current > 0) || (before.journalIsHot() && effects.pagesWritten > 0);
}

} // namespace pragmascope::sandbox
