// SQLAlchemy logs a statement as one message and its values as the next.

#include "core/sql/log_formats.h"
#include "core/sql/log_text.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace pragmascope {
namespace {

using namespace logtext;

bool startsWithABadge(std::string_view message) {
    return startsWithAny(message, {"[generated in ", "[cached since ", "[no key ", "[raw sql]", "[insertmanyvalues ",
                                   "[caching disabled ", "[dialect ", "[SQL parameters hidden"});
}

bool startsLikeSqlAlchemyMessage(std::string_view text, bool isNamed) {
    if (startsWithABadge(text) || startsWithAny(text, {"BEGIN (implicit", "COMMIT using ", "ROLLBACK using "})) {
        return true;
    }
    // Before version 1.4, the values have no badge.
    const bool isValues = startsWithAny(text, {"(", "[(", "{'"});
    return isValues ? isNamed : startsLikeSql(text);
}

// The format of the logger is the user's, so the message is the first thing behind its name that looks like one.
std::optional<std::size_t> startOfSqlAlchemyMessage(std::string_view line, std::string_view rest, bool isNamed) {
    constexpr std::size_t longestFormat = 250;
    const std::optional<std::size_t> from = isNamed ? findMark(line, "sqlalchemy.engine") : findMark(line, "INFO");
    if (!from) {
        return !isNamed && startsLikeSqlAlchemyMessage(rest, false) ? std::optional<std::size_t>(0) : std::nullopt;
    }
    for (std::size_t at = *from + 1; at <= std::min(line.size(), *from + longestFormat); ++at) {
        if (contains(" :", line.substr(at - 1, 1)) && !rest.substr(at).starts_with(' ') &&
            startsLikeSqlAlchemyMessage(rest.substr(at), isNamed)) {
            // The debug level adds the rows of each result.
            return contains(line.substr(0, at), "DEBUG") ? std::nullopt : std::optional(at);
        }
    }
    return std::nullopt;
}

// With echo=True and a handler on the root logger, every message is printed by both.
LogEntries withoutEchoes(LogEntries entries) {
    const auto messageOf = [](const LogEntry& entry) { return firstLineOf(entry.body); };
    std::size_t repeats = 0;
    for (std::size_t index = 1; index < entries.size(); ++index) {
        repeats += messageOf(entries[index]) == messageOf(entries[index - 1]) ? 1 : 0;
    }
    if (repeats * 5 < entries.size() * 2) {
        return entries;
    }
    const auto isEcho = [](const LogEntry& entry) { return entry.prefix.ends_with("INFO sqlalchemy.engine.Engine "); };
    if (std::ranges::any_of(entries, isEcho) && !std::ranges::all_of(entries, isEcho)) {
        std::erase_if(entries, isEcho);
        return entries;
    }
    LogEntries seconds;
    std::unordered_set<std::string_view> firsts;
    for (const LogEntry& entry : entries) {
        if (!firsts.insert(messageOf(entry)).second) {
            firsts.erase(messageOf(entry));
            seconds.push_back(entry);
        }
    }
    return firsts.size() <= 1 ? seconds : entries;
}

// Of the sets of values that executemany() lists, the first stands for all.
LoggedValue sqlAlchemyValuesIn(std::string_view message) {
    if (startsWithABadge(message)) {
        message = past(message.substr(std::min(message.find(']'), message.size() - 1) + 1));
    }
    skip(message, "[");
    return takeValue(message).value_or(LoggedValue{});
}

class SqlAlchemyReader {
public:
    explicit SqlAlchemyReader(LogCollector& collector) : collector_(collector) {}

    void read(const LogEntry& entry) {
        const LogWorker worker = workerIn(entry.prefix);
        Progress& progress = progress_[worker.name];
        const std::string_view message = firstLineOf(entry.body);
        if (startsWithAny(message, {"[", "(", "{"})) {
            takeValues(progress, message);
            collector_.passOver(entry, 0);
        } else if (startsWithAny(message, {"BEGIN", "COMMIT", "ROLLBACK"}) && contains(message, "autocommit mode")) {
            collector_.passOver(entry, 0);
        } else if (message.starts_with("BEGIN (implicit)")) {
            progress.implicit = statements_.size();
            statements_.push_back({&entry, std::string(implicitBegin), worker});
            collector_.passOver(entry, 0);
        } else if (const std::optional<std::string_view> sql = collector_.sqlOf(entry)) {
            // An application that takes the transactions over from sqlite3 sends its own BEGIN next.
            if (sql->starts_with("BEGIN") && progress.implicit) {
                statements_[*std::exchange(progress.implicit, std::nullopt)].sql.clear();
            }
            if (*sql == "COMMIT" || *sql == "ROLLBACK") {
                progress.implicit.reset();
            } else {
                progress.expectValuesFor(statements_.size());
            }
            statements_.push_back({&entry, std::string(*sql), worker});
        }
    }

    void finish() {
        for (const Statement& statement : statements_) {
            collector_.add(*statement.entry, statement.sql, statement.worker);
        }
    }

private:
    struct Statement {
        const LogEntry* entry;
        std::string sql;
        LogWorker worker;
    };

    struct Progress {
        std::optional<std::size_t> implicit; ///< The place of the open implicit BEGIN.
        std::size_t last = 0;                ///< The place of the latest statement that takes values.
        int waiting = 0;                     ///< Counts the statements whose values have yet to come.
        int inDoubt = 0; ///< Counts the statements in a row that came before an earlier one's values.

        void expectValuesFor(std::size_t place) {
            // Values that have not come by then were lost, and must not spoil the rest of the log.
            constexpr int longestWait = 20;
            waiting = inDoubt < longestWait ? waiting : 0;
            inDoubt = waiting++ > 0 ? inDoubt + 1 : 0;
            last = place;
        }
    };

    void takeValues(Progress& progress, std::string_view message) {
        if (progress.waiting == 1 && progress.inDoubt == 0) {
            std::string& sql = statements_[progress.last].sql;
            sql = withValues(sql, sqlAlchemyValuesIn(message));
        }
        progress.waiting = std::max(progress.waiting - 1, 0);
    }

    LogCollector& collector_;
    std::vector<Statement> statements_;
    std::unordered_map<std::string, Progress> progress_;
};

} // namespace

LogEntries sqlAlchemyEntries(std::string_view text) {
    const auto find = [&](bool isNamed) {
        return entriesOf(text, [=](auto line, auto rest) { return startOfSqlAlchemyMessage(line, rest, isNamed); });
    };
    if (LogEntries named = contains(text, "sqlalchemy.engine") ? find(true) : LogEntries{}; !named.empty()) {
        return named;
    }
    LogEntries entries;
    for (const LogEntry& entry :
         contains(text, "[generated in ") || contains(text, "[cached since ") ? find(false) : entries) {
        // Without a prefix, a line that begins with SELECT may be the rest of the statement before it.
        if (entry.prefix.empty() && !entries.empty() && !startsWithABadge(entry.body) &&
            !startsWithAny(entries.back().body, {"[", "BEGIN", "COMMIT", "ROLLBACK"})) {
            entries.back().body = {entries.back().body.begin(), entry.body.end()};
        } else {
            entries.push_back(entry);
        }
    }
    const auto hasABadge = [](const LogEntry& entry) { return startsWithABadge(entry.body); };
    return std::ranges::any_of(entries, hasABadge) ? entries : LogEntries{};
}

void readSqlAlchemy(const LogEntries& entries, LogCollector& collector) {
    const LogEntries distinct = withoutEchoes(entries);
    SqlAlchemyReader reader(collector);
    for (const LogEntry& entry : distinct) {
        reader.read(entry);
    }
    reader.finish();
}

} // namespace pragmascope
