#include "core/lessons/narration.h"

#include "core/lessons/phrases.h"
#include "core/lessons/refusals.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

namespace pragmascope::sandbox {
namespace {

std::int64_t numberIn(const Literal& value) {
    const auto* number = std::get_if<std::int64_t>(&value);
    return number ? *number : 0;
}

std::string syncsOf(const Effects& effects) {
    return effects.syncs == 0 ? "with no sync" : "with " + formatCount(effects.syncs, "sync");
}

// Describes `summary` by comparing its tables with those of `whole`.
std::string describe(const DatabaseSummary& summary, const DatabaseSummary& whole) {
    if (summary.integrity != "ok") {
        return "does not pass integrity_check: “" + shortened(summary.integrity, 100) + "”";
    }
    std::vector<std::string> parts;
    for (const DatabaseSummary::Table& table : whole.tables) {
        const auto own = std::ranges::find(summary.tables, table.name, &DatabaseSummary::Table::name);
        const std::string rows = formatCount(table.rows, "row");
        if (own == summary.tables.end()) {
            parts.push_back("no table " + shortened(table.name));
        } else if (own->rows > table.rows) {
            parts.push_back(fmt::format("{} in {} instead of {}", formatCount(own->rows, "row"), shortened(table.name),
                                        formatCount(table.rows)));
        } else {
            parts.push_back(fmt::format("{}{} in {}",
                                        own->rows == table.rows ? "" : formatCount(own->rows) + " of the ", rows,
                                        shortened(table.name)));
        }
    }
    return fmt::format("holds {}, and integrity_check says ok", parts.empty() ? "no table" : namesOf(parts));
}

std::string describeCopy(const Moment& moment, std::string_view subject) {
    const State& state = *moment.after;
    std::string text = fmt::format("{} {}.", subject, describe(*moment.outcome->copy, *moment.outcome->actual));
    if (moment.step.action != Action::CopyFile) {
        return text + (moment.before->journalIsHot() ? " Opening the database for it played the journal back."
                                                     : " The copy has every commit.");
    }
    for (std::size_t page = 0; page < state.file.pages.size(); ++page) {
        if (state.file.pages[page].newerInLog()) {
            return text + " The copy lacks the commits that are only in the WAL.";
        }
    }
    const bool halfWritten = state.journal && state.journal->sealed;
    return text + (halfWritten ? " The copy was taken in the middle of a write, without the journal that undoes it."
                               : " This time the file had every commit.");
}

std::string describeCrash(const Moment& moment) {
    const DatabaseSummary& summary = *moment.outcome->actual;
    const State& before = *moment.before;
    const State& after = *moment.after;
    std::string text = "The process was killed: its locks are gone, and its files are as it left them.";
    if (moment.step.action == Action::PowerCut) {
        text = "Every file is back as it was at its last sync, which is a model of one bad case.";
        if (after.log.committed < before.log.committed &&
            (after.log.header == before.log.header || after.log.committed == 0)) {
            text += fmt::format(" The WAL lost {}.", framesFrom(after.log.committed + 1, before.log.committed));
        }
        if (after.log.committed > 0 && after.log.header != before.log.header) {
            text += " An older WAL is back, since its end was never synced.";
        }
        if (after.journalIsHot() && !before.journal) {
            text += " The journal is back, since its deletion was never synced.";
        }
    }
    text += fmt::format(" The database now {}.", describe(summary, summary));
    if (after.journal && !after.journal->sealed && !after.journal->pages.empty()) {
        text += " The write had not reached the database file, so its journal is not hot, and is ignored.";
    }
    return text + (after.log.current > 0 || after.journalIsHot() ? " The next read runs recovery." : "");
}

/// Narrates a step on a connection that ended without an error.
class Narrator {
public:
    explicit Narrator(const Moment& moment)
        : moment_(moment), outcome_(*moment.outcome), effects_(outcome_.effects), before_(*moment.before),
          after_(*moment.after), name_(moment.step.connection), verb_(verbOf(moment.step)),
          was_(before_.connection(name_) ? *before_.connection(name_) : ConnectionState()),
          is_(after_.connection(name_) ? *after_.connection(name_) : ConnectionState()) {}

    std::string tell() {
        if (outcome_.waited > 0s) {
            say("{} waited {} for the lock, then went on.", name_, formatDuration(outcome_.waited));
        }
        tellRecovery();
        if (moment_.step.action == Action::Close) {
            tellClose();
        } else if (verb_ == Verb::Checkpoint && !outcome_.rows.empty() && outcome_.rows.back().size() == 3) {
            tellCheckpoint();
        } else {
            const std::size_t told = text_.size();
            tellRows();
            if (after_.walMode && before_.walMode) {
                tellLogWrites();
            } else {
                tellFileWrites();
            }
            tellLocks();
            if (text_.size() == told) {
                tellNothingMuch();
            }
        }
        return text_;
    }

private:
    template <class... Arguments>
    void say(fmt::format_string<Arguments...> sentence, Arguments&&... arguments) {
        text_ += (text_.empty() ? "" : " ") + fmt::format(sentence, std::forward<Arguments>(arguments)...);
    }

    void tellRecovery() {
        if (!recovers(moment_)) {
            return;
        }
        if (before_.journalIsHot()) {
            say("Recovery: {} found a journal with no writer, and put {} back.", name_,
                formatCount(std::ssize(before_.journal->pages), "old page"));
            return;
        }
        const std::uint32_t ignored = before_.log.current - before_.log.committed;
        say("Recovery: {} read the WAL, and kept {} up to the last commit{}.", name_,
            formatCount(before_.log.committed, "frame"),
            ignored > 0 ? fmt::format(" but not the {} after it", formatCount(ignored)) : "");
    }

    void tellClose() {
        if (was_.doing == ConnectionActivity::Closed) {
            say("{} was not open.", name_);
            return;
        }
        say("{} closed{}.", name_, was_.inTransaction ? ", which rolled its transaction back" : "");
        if (before_.log.bytes && !after_.log.bytes) {
            say("The last connection to close checkpoints the WAL, and deletes it.");
        }
    }

    void tellCheckpoint() {
        const std::vector<Literal>& row = outcome_.rows.back();
        const bool busy = textOf(row[0]) != "0";
        const Log& log = after_.log;
        if (!after_.walMode) {
            say("Outside WAL mode there is no WAL, so a checkpoint does nothing.");
        } else if (!busy && log.bytes == 0 && before_.log.bytes > 0) {
            say("{} copied the WAL into the database file, and cut the WAL to 0 bytes.", name_);
        } else if (textOf(row[1]) == "-1") {
            say("SQLite reports busy, and did nothing. {}", explainShortCheckpoint(moment_));
            return;
        } else {
            say("SQLite reports {}{} of {} checkpointed.", busy ? "busy, with " : "", formatCount(numberIn(row[2])),
                formatCount(numberIn(row[1]), "frame"));
        }
        if (busy || log.backfilled < log.committed) {
            if (after_.framesThatAre(FrameStatus::Skipped) > 0) {
                say("The checkpoint wrote {}, because it skips a page that has a newer frame.",
                    formatCount(effects_.pagesWritten, "page"));
            }
            say("{}", explainShortCheckpoint(moment_));
        } else if (log.committed > 0) {
            say("The checkpoint wrote {}. The WAL keeps its size, but the next writer can restart it.",
                formatCount(effects_.pagesWritten, "page"));
        }
    }

    void tellRows() {
        if (outcome_.columns.empty() || (verb_ == Verb::Pragma && outcome_.rowCount == 0)) {
            return;
        }
        const std::string seen = outcome_.rowCount == 1 && !outcome_.rows.empty()
                                     ? shortened(textOf(outcome_.rows[0]))
                                     : formatCount(outcome_.rowCount, "row") + preview();
        if (verb_ == Verb::Pragma) {
            say("{} ran {}, and SQLite answered {}.", name_, shortened(moment_.step.text), seen);
            return;
        }
        if (effects_.droppedCache) {
            say("The database had changed, so {} threw away its whole cache{}.", name_,
                effects_.droppedMap ? " and its memory map" : "");
        }
        say("{}'s query returned {}.{}", name_, seen, sources());
    }

    std::string preview() const {
        constexpr std::size_t length = 70;
        std::string rows;
        for (auto row = outcome_.rows.begin(); row != outcome_.rows.end() && rows.size() <= length; ++row) {
            rows += (rows.empty() ? "" : "; ") + shortened(textOf(*row), length);
        }
        return rows.empty() ? "" : " (" + shortened(rows, length) + ")";
    }

    std::string sources() const {
        std::vector<std::string> parts;
        for (const auto& [source, place] : {std::pair(Source::Log, "the WAL"),
                                            {Source::File, "the database file"},
                                            {Source::Map, "the memory map"}}) {
            std::vector<PageRead> reads = outcome_.reads;
            std::erase_if(reads, [wanted = source](const PageRead& read) { return read.source != wanted; });
            if (reads.size() == 1) {
                parts.push_back(fmt::format("page {} from {}", formatCount(reads[0].page),
                                            source == Source::Log ? "frame " + formatCount(reads[0].frame) : place));
            } else if (!reads.empty()) {
                parts.push_back(fmt::format("{} from {}", formatCount(std::ssize(reads), "page"), place));
            }
        }
        if (parts.empty()) {
            return effects_.cacheHits > 0 && !outcome_.writes ? " Every page was in " + name_ + "'s own cache." : "";
        }
        return " SQLite took " + listOf(parts, "and") + ".";
    }

    // Returns false if the step committed nothing.
    bool tellCommit() {
        const Log& log = after_.log;
        const bool restarted = restartsLog(moment_);
        const std::uint32_t from = restarted ? 0 : before_.log.committed;
        // A step of many commits can go round the log more than once.
        const bool wrapped = effects_.checkpointed && effects_.framesWritten + from > log.current;
        if (effects_.framesWritten == 0 || (log.committed <= from && !wrapped)) {
            return false;
        }
        if (wrapped) {
            say("{} wrote {}, {}. Checkpoints ran, and the WAL now ends at frame {}.", name_,
                formatCount(effects_.framesWritten, "frame"), syncsOf(effects_), formatCount(log.committed));
            return true;
        }
        if (restarted) {
            say("Every frame was checkpointed and no reader was using the WAL, so the WAL restarted from frame 1.");
        }
        say("{} committed {}, {}.", name_, framesFrom(from + 1, log.committed), syncsOf(effects_));
        if (effects_.checkpointed) {
            const bool asked = lowercase(moment_.step.text).find("wal_checkpoint") != std::string::npos;
            say("{} checkpoint ran, and reached frame {}.", asked ? "A" : "An automatic", formatCount(log.backfilled));
        }
        return true;
    }

    void tellLogWrites() {
        const Log& log = after_.log;
        const bool committed = tellCommit();
        if (is_.locks.write && effects_.framesWritten > 0 && log.current > log.committed) {
            say("{}'s changes outgrew its cache, and spilled into uncommitted frames from {} on.", name_,
                formatCount(log.committed + 1));
        } else if (is_.locks.write && verb_ == Verb::Write) {
            say("{0} holds the write lock. The change is only in {0}'s own cache until {0} commits.", name_);
        } else if (is_.locks.write && (committed || !was_.locks.write)) {
            say("{} took the write lock. Others can still read, but not write.", name_);
        }
    }

    void tellFileWrites() {
        const HeldLock level = is_.locks.level;
        const bool writing = level > HeldLock::Shared && is_.inTransaction;
        if (writing && after_.journal && !after_.journal->pages.empty() && verb_ == Verb::Write) {
            say("{} holds {}, and the journal keeps the old content of {}. {}", name_, nameOf(level),
                formatCount(std::ssize(after_.journal->pages), "page"),
                level == HeldLock::Reserved ? "The database file is untouched, so others can still read."
                                            : "Nobody else can read until the transaction ends.");
        } else if (writing && level != was_.locks.level) {
            say("{} took {}.", name_, nameOf(level));
        } else if (effects_.committed && effects_.pagesWritten > 0 && before_.walMode == after_.walMode) {
            say("{} took EXCLUSIVE, and committed {} into the database file, {}.{}", name_,
                formatCount(effects_.pagesWritten, "page"), syncsOf(effects_),
                before_.journal && !after_.journal ? " The journal is gone." : "");
        }
    }

    void tellLocks() {
        const bool wasWriting = was_.locks.write || was_.locks.level > HeldLock::Shared;
        const bool wasReading = before_.isReading(was_);
        const bool isReading = after_.isReading(is_);
        if (effects_.rolledBack && (wasWriting || !wasReading)) {
            say("{} rolled a transaction back.", name_);
        } else if (wasReading && !wasWriting && !isReading && !outcome_.writes) {
            say("{} has finished reading, and has given up its {}.", name_,
                after_.walMode ? "snapshot" : "SHARED lock");
        } else if (!wasReading && isReading && after_.writer() != after_.connection(name_)) {
            say("{} keeps {} until {}.", name_, after_.walMode ? "this snapshot" : "its SHARED lock",
                is_.inTransaction ? "its transaction ends" : "the SELECT is finished");
        }
    }

    void tellNothingMuch() {
        if (is_.inTransaction && !was_.inTransaction) {
            say("{} began a transaction. {}", name_,
                after_.isReading(is_) ? "The read that was open goes on."
                                      : "A plain BEGIN takes no lock and no snapshot until the first read or write.");
        } else if (was_.inTransaction && !is_.inTransaction) {
            say("{} ended its transaction, which left the database as it was.", name_);
        } else if (verb_ == Verb::Pragma) {
            say("{} ran {}.", name_, shortened(moment_.step.text));
        } else {
            say("{}'s step changed no file.", name_);
        }
    }

    const Moment& moment_;
    const Outcome& outcome_;
    const Effects& effects_;
    const State& before_;
    const State& after_;
    const std::string& name_;
    Verb verb_;
    ConnectionState was_;
    ConnectionState is_;
    std::string text_;
};

bool isWaiting(const Moment& moment) {
    const ConnectionState* self = moment.after->connection(moment.step.connection);
    return self && self->doing == ConnectionActivity::Waiting;
}

std::string_view predicateOf(const Moment& moment) {
    if (!moment.outcome) {
        return isWaiting(moment) ? "waits" : "is running";
    }
    if (isRefusal(moment)) {
        return moment.outcome->code == codeKilled || moment.outcome->code == "SQLITE_INTERRUPT" ? "is cut off"
                                                                                                : "is refused";
    }
    if (moment.resumed) {
        return "goes on";
    }
    static constexpr EnumNames<Verb> verbs{{Verb::Read, "reads"},           {Verb::Write, "writes"},
                                           {Verb::Begin, "begins"},         {Verb::Commit, "commits"},
                                           {Verb::RollBack, "rolls back"},  {Verb::Checkpoint, "checkpoints"},
                                           {Verb::Pragma, "sets a pragma"}, {Verb::None, ""}};
    switch (const Verb verb = verbOf(moment.step); moment.step.action) {
    case Action::Finish:
        return "finishes";
    case Action::Interrupt:
        return "is interrupted";
    case Action::Close:
        return "closes";
    default:
        return verb == Verb::Read && moment.outcome->writes ? "writes" : verbs[verb];
    }
}

} // namespace

bool isRefusal(const Moment& moment) {
    return moment.outcome && !moment.outcome->ok();
}

std::string labelOf(const Moment& moment) {
    switch (moment.step.action) {
    case Action::SampleInWal:
    case Action::SampleInDelete:
        return "Start";
    case Action::CopyFile:
        return "File copy";
    case Action::CopyByBackup:
        return "Backup";
    case Action::CopyByVacuum:
        return "VACUUM INTO";
    case Action::Kill:
        return "Kill";
    case Action::PowerCut:
        return "Power cut";
    case Action::Wait:
        return "Wait";
    case Action::Caption:
        return "Caption";
    default:
        return fmt::format("{} {}", moment.step.connection, predicateOf(moment));
    }
}

std::string narrate(const Moment& moment) {
    if (!moment.outcome) {
        return isWaiting(moment) ? explainWait(moment) : moment.step.connection + " is still running its statement.";
    }
    if (isRefusal(moment)) {
        return explainRefusal(moment);
    }
    switch (moment.step.action) {
    case Action::SampleInWal:
    case Action::SampleInDelete:
        return fmt::format("A real database in {} mode, with one account whose balance is 100. Each change of the "
                           "balance also adds a row to history.",
                           moment.after->walMode ? "WAL" : "DELETE");
    case Action::CopyFile:
        return describeCopy(moment, "A copy of the database file alone");
    case Action::CopyByBackup:
        return describeCopy(moment, "The backup API's copy");
    case Action::CopyByVacuum:
        return describeCopy(moment, "The copy by VACUUM INTO");
    case Action::Kill:
    case Action::PowerCut:
        return describeCrash(moment);
    case Action::Wait:
        return moment.step.connection.empty() ? "Nobody is waiting any more."
                                              : moment.step.connection + " is not waiting any more.";
    case Action::Caption:
        return moment.step.text;
    case Action::Interrupt:
        return moment.step.connection + " was asked to stop.";
    default:
        return std::string(trimmed(Narrator(moment).tell()));
    }
}

} // namespace pragmascope::sandbox
