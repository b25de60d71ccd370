#include "core/history/history.h"

#include "core/history/database.h"
#include "core/result_files/redaction.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/support/lists.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QStandardPaths>

#include <array>

namespace pragmascope {
namespace {

constexpr auto undoTime = 24h;

// A released migration never changes: add a new one. The file stays in rollback mode, so that it is whole by itself and
// works in a home folder on a network.
std::span<const Database::Migration> migrations() {
    static const std::array steps{Database::Migration{
        // Only what a list shows, so that listing never reads past a result's bulk.
        "CREATE TABLE results (id INTEGER PRIMARY KEY AUTOINCREMENT, started_ms INTEGER NOT NULL, title TEXT NOT NULL, "
        "name TEXT NOT NULL, note TEXT NOT NULL, answer TEXT NOT NULL, conditions TEXT NOT NULL, status TEXT NOT NULL, "
        "its_words TEXT NOT NULL, users_words TEXT NOT NULL, deleted_ms INTEGER)",
        "CREATE TABLE outlines (result INTEGER PRIMARY KEY, packed BLOB NOT NULL)",
        "CREATE TABLE trials (result INTEGER NOT NULL, position INTEGER NOT NULL, cell INTEGER NOT NULL, "
        "packed BLOB NOT NULL, PRIMARY KEY (result, position))"}};
    return steps;
}

QVariant bound(ResultId id) {
    return static_cast<qint64>(id);
}

QVariant bound(WallTime time) {
    return static_cast<qint64>(time.time_since_epoch().count());
}

// Qt binds a null QString as NULL.
QString bound(std::string_view text) {
    return text.empty() ? QString("") : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

// SQLite folds only ASCII's letter case.
QString searchable(const std::string& text) {
    return bound(text + '\n').toCaseFolded();
}

HistoryEntry entryOf(const QVariantList& row) {
    const auto text = [&](int column) { return row[column].toString().toStdString(); };
    HistoryEntry entry{ResultId{row[0].toLongLong()},
                       WallTime(std::chrono::milliseconds(row[1].toLongLong())),
                       text(2),
                       text(3),
                       text(4),
                       text(5),
                       text(6)};
    for (const Status status : {Status::Completed, Status::Cancelled, Status::Failed}) {
        entry.status = nameOf(status) == text(7) ? status : entry.status;
    }
    return entry;
}

bool holds(Database& database, History::Receipt receipt, WallTime startedAt) {
    return database.number("SELECT (SELECT count(*) FROM trials WHERE result = id) = ? FROM results "
                           "WHERE id = ? AND started_ms = ?",
                           {static_cast<qint64>(receipt.trials), bound(receipt.id), bound(startedAt)}) != 0;
}

ResultId insert(Database& database, const HistoryEntry& entry) {
    database.run("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, '', '', '', '', ?, NULL)",
                 {bound(entry.startedAt), bound(entry.title), bound(entry.name), bound(entry.note),
                  searchable(entry.name + '\n' + entry.note)});
    return ResultId{database.number("SELECT last_insert_rowid()")};
}

void update(Database& database, ResultId id, const StoredResult& storedResult) {
    const HistoryEntry& entry = storedResult.entry;
    database.run("UPDATE results SET title = ?, answer = ?, conditions = ?, status = ?, its_words = ? WHERE id = ?",
                 {bound(entry.title), bound(entry.answer), bound(entry.conditions), bound(nameOf(entry.status)),
                  searchable(storedResult.searchText), bound(id)});
    database.run("INSERT OR REPLACE INTO outlines VALUES (?, ?)", {bound(id), storedResult.outline});
}

void purge(Database& database) {
    const QVariantList before{bound(wallTimeNow() - undoTime)};
    database.run("DELETE FROM trials WHERE result IN (SELECT id FROM results WHERE deleted_ms < ?)", before);
    database.run("DELETE FROM outlines WHERE result IN (SELECT id FROM results WHERE deleted_ms < ?)", before);
    database.run("DELETE FROM results WHERE deleted_ms < ?", before);
}

} // namespace

QString defaultHistoryFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pragmascope/history.sqlite";
}

std::vector<HistoryEntry> History::list(const Query& query) {
    constexpr int mostWords = 20;
    QString sql = "SELECT id, started_ms, title, name, note, answer, conditions, status FROM results "
                  "WHERE deleted_ms IS NULL AND id < ?";
    QVariantList parameters{bound(query.before.value_or(ResultId{std::numeric_limits<std::int64_t>::max()}))};
    for (const QString& word :
         query.words.toCaseFolded().simplified().split(' ', Qt::SkipEmptyParts).mid(0, mostWords)) {
        sql += " AND instr(its_words || users_words, ?)";
        parameters.push_back(word);
    }
    parameters.push_back(query.most);
    std::vector<HistoryEntry> entries;
    transact(Access::Read, [&](Database& database) {
        entries = mapped(database.run(sql + " ORDER BY id DESC LIMIT ?", parameters), entryOf);
    });
    return entries;
}

QStringList History::experimentsRun() {
    QStringList titles;
    transact(Access::Read, [&](Database& database) {
        for (const QVariantList& row :
             database.run("SELECT DISTINCT substr(its_words, 1, instr(its_words, char(10)) - 1) FROM results "
                          "WHERE deleted_ms IS NULL AND status = 'completed'")) {
            titles.push_back(row[0].toString());
        }
    });
    return titles;
}

Result History::load(ResultId id) {
    std::vector<QVariantList> outlines;
    std::vector<QVariantList> trials;
    transact(Access::Read, [&](Database& database) {
        trials = database.run("SELECT cell, packed FROM trials WHERE result = ? ORDER BY position", {bound(id)});
        outlines = database.run("SELECT packed, name, note FROM results JOIN outlines ON result = id "
                                "WHERE id = ? AND deleted_ms IS NULL",
                                {bound(id)});
    });
    const std::string origin = "result " + textOf(id);
    if (outlines.empty()) {
        throw InputError("the history has no " + origin);
    }
    const std::vector<TrialText> texts = mapped(trials, [&](const QVariantList& trial) {
        return TrialText{trial[0].toUInt(), unpacked(trial[1].toByteArray(), origin)};
    });
    Result result = readResult(unpacked(outlines[0][0].toByteArray(), origin), texts, origin);
    result.name = outlines[0][1].toString().toStdString();
    result.note = outlines[0][2].toString().toStdString();
    return result;
}

History::Receipt History::store(const StoredResult& storedResult, std::optional<Receipt> earlier) {
    Receipt receipt;
    transact(Access::Write, [&](Database& database) {
        const bool continues = earlier && holds(database, *earlier, storedResult.entry.startedAt);
        receipt = continues ? *earlier : Receipt{insert(database, storedResult.entry)};
        update(database, receipt.id, storedResult);
        for (; receipt.trials < storedResult.trials.size(); ++receipt.trials) {
            const StoredResult::Trial& trial = storedResult.trials[receipt.trials];
            database.run("INSERT INTO trials VALUES (?, ?, ?, ?)",
                         {bound(receipt.id), static_cast<qint64>(receipt.trials), static_cast<qint64>(trial.cell),
                          trial.packed});
        }
        if (!continues) {
            purge(database);
        }
    });
    return receipt;
}

std::optional<ResultId> History::find(const Result& result) {
    std::vector<QVariantList> candidates;
    transact(Access::Read, [&](Database& database) {
        candidates = database.run("SELECT id FROM results WHERE started_ms = ? AND deleted_ms IS NULL",
                                  {bound(result.startedAt)});
    });
    for (const QVariantList& candidate : candidates) {
        try {
            const ResultId id{candidate[0].toLongLong()};
            const Result saved = load(id);
            // An export is read back before it is compared, since reading gives its file names a folder.
            if (const std::string json = resultJson(result);
                json == resultJson(saved) || json == resultJson(readResult(resultJson(redacted(saved)), "an export"))) {
                return id;
            }
        } catch (const InputError&) {
            continue; // A copy that cannot be read is a reason to import.
        }
    }
    return std::nullopt;
}

ResultId History::import(const Result& result) {
    if (const std::optional<ResultId> known = find(result)) {
        return *known;
    }
    StoredResult storedResult;
    storedResult.catchUpWith(result);
    return store(storedResult).id;
}

void History::restate(ResultId id, const Result& result) {
    StoredResult storedResult;
    storedResult.describe(result);
    transact(Access::Write, [&](Database& database) {
        if (holds(database, {id, trialsIn(result)}, result.startedAt)) {
            update(database, id, storedResult);
        }
    });
}

void History::annotate(ResultId id, const std::string& name, const std::string& note) {
    transact(Access::Write, [&](Database& database) {
        database.run("UPDATE results SET name = ?, note = ?, users_words = ? WHERE id = ?",
                     {bound(name), bound(note), searchable(name + '\n' + note), bound(id)});
    });
}

void History::setDeleted(ResultId id, bool deleted) {
    transact(Access::Write, [&](Database& database) {
        database.run("UPDATE results SET deleted_ms = ? WHERE id = ?",
                     {deleted ? bound(wallTimeNow()) : QVariant(), bound(id)});
        purge(database);
    });
}

void History::transact(Access access, const std::function<void(Database&)>& work) {
    try {
        try {
            attempt(access, work);
        } catch (const DamagedDatabase&) {
            setAside(access, work);
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("the history in " + file_.toStdString() + " cannot be used: " + error.what());
    }
}

void History::attempt(Access access, const std::function<void(Database&)>& work) const {
    if (access == Access::Read && !QFileInfo::exists(file_)) {
        return;
    }
    if (!QFileInfo(file_).dir().mkpath(".")) {
        throw std::runtime_error("its folder cannot be made");
    }
    Database database(file_);
    database.migrate(migrations());
    database.run(access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN");
    work(database);
    database.run("COMMIT");
}

void History::setAside(Access access, const std::function<void(Database&)>& work) {
    QLockFile lock(file_ + ".lock");
    if (!lock.tryLock(10s)) {
        throw std::runtime_error("it is damaged, and could not be set aside");
    }
    try {
        attempt(access, work); // Another copy may have replaced it meanwhile.
    } catch (const DamagedDatabase& damage) {
        const QString stem = file_ + ".damaged-" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss");
        QString aside = stem;
        for (int copy = 2; QFileInfo::exists(aside); ++copy) {
            aside = stem + "-" + QString::number(copy);
        }
        QFile::rename(file_ + "-journal", aside + "-journal");
        if (!QFile::rename(file_, aside)) {
            throw std::runtime_error("it is damaged, and could not be set aside");
        }
        notices_.push_back(QString("The history was damaged (%1). It is kept as %2, and a new one takes its place.")
                               .arg(damage.what(), aside));
        attempt(access, work);
    }
}

} // namespace pragmascope
