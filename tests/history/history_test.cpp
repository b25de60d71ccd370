#include "core/history/database.h"
#include "core/history/history.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <thread>

namespace pragmascope::test {
namespace {

Result titled(const std::string& title, std::int64_t startedMs = 1) {
    Result result = withRounds({"pragmas.journal_mode=wal,delete"}, {{2000, 2040, 1980}, {1000, 990, 1000}});
    result.experiment.title = title;
    result.startedAt = WallTime(std::chrono::milliseconds(startedMs));
    return result;
}

StoredResult storedResultOf(const Result& result) {
    StoredResult storedResult;
    storedResult.catchUpWith(result);
    return storedResult;
}

// Later releases may add fields, and reword findings.
bool includes(const QJsonValue& now, const QJsonValue& then) {
    if (then.isArray()) {
        return std::ranges::equal(now.toArray().toVariantList(), then.toArray().toVariantList(), includes,
                                  QJsonValue::fromVariant, QJsonValue::fromVariant);
    }
    if (then.isDouble()) {
        // The last digit of a logarithm depends on the processor.
        return now.isDouble() && std::abs(now.toDouble() - then.toDouble()) <= 1e-9 * std::abs(then.toDouble());
    }
    const auto isKept = [&](const QString& key) { return key == "findings" || includes(now[key], then[key]); };
    return then.isObject() ? std::ranges::all_of(then.toObject().keys(), isKept) : now == then;
}

std::string failureOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "succeeded";
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

    std::filesystem::path path() const { return *folder_ / "history.sqlite"; }
    QString file() const { return path().c_str(); }

    std::string namesFound(const QString& words = {}) const {
        std::string names;
        for (const HistoryEntry& entry : History(file()).list({.words = words})) {
            names += entry.shownName() + ";";
        }
        return names;
    }

    std::optional<TemporaryFolder> folder_;

private slots:
    void init() { folder_.emplace(); }

    void readingMakesNoFile() {
        QCOMPARE(namesFound(), ""s);
        QCOMPARE(refusalOf([&] { History(file()).load(ResultId{7}); }), "the history has no result 7"s);
        QCOMPARE(entriesIn(folder_->path()), 0);
    }

    void whatIsImportedComesBackUnchangedAndOnlyOnce() {
        Result result = titled("'); DROP TABLE results; --");
        result.note = "é";
        History history(file());
        const ResultId id = history.import(result);
        QCOMPARE(resultJson(history.load(id)), resultJson(result));
        QCOMPARE(history.import(readResult(resultJson(result), "a copy")), id);
        QCOMPARE(namesFound(), result.experiment.title + ";");
    }

    void searchTakesEveryWordAsPlainTextInAnyCase() {
        History history(file());
        const ResultId first = history.import(titled("Größe 100%"));
        history.import(titled("Other", 2));
        history.annotate(first, "Émile", "on the laptop");
        QCOMPARE(namesFound("reads"), "Other;Émile;"s);
        for (const char* words : {"LAPTOP éMILE", "größe", "100%"}) {
            QCOMPARE(namesFound(words), "Émile;"s);
        }
        QCOMPARE(namesFound("laptop other") + namesFound("O_her") + namesFound("' OR 1 --"), ""s);
    }

    void aDeletedResultComesBackForADayAndItsIdIsNeverReused() {
        History history(file());
        const ResultId id = history.import(titled("One"));
        history.setDeleted(id, true);
        QCOMPARE(namesFound(), ""s);
        history.setDeleted(id, false);
        QCOMPARE(resultJson(history.load(id)), resultJson(titled("One")));

        history.setDeleted(id, true);
        Database(file()).run("UPDATE results SET deleted_ms = deleted_ms - 25 * 3600 * 1000");
        QVERIFY(history.import(titled("Two")) > id);
        QCOMPARE(Database(file()).number("SELECT count(DISTINCT result) FROM trials"), 1);
    }

    void severalWritersLoseNothingEvenOnANewFile() {
        constexpr int each = 10;
        const StoredResult storedResult = storedResultOf(titled("x"));
        std::array<std::string, 4> outcomes;
        {
            std::vector<std::jthread> writers;
            writers.reserve(outcomes.size());
            for (std::string& outcome : outcomes) {
                writers.emplace_back([&] {
                    outcome = failureOf([&] {
                        for (int stored = 0; stored < each; ++stored) {
                            History(file()).store(storedResult);
                        }
                    });
                });
            }
        }
        for (const std::string& outcome : outcomes) {
            QCOMPARE(outcome, "succeeded"s);
        }
        QCOMPARE(History(file()).list({}).size(), outcomes.size() * each);
    }

    void roundsAddedFromTwoPlacesAreNeverMixed() {
        History history(file());
        const Result original = titled("One");
        const History::Receipt receipt = history.store(storedResultOf(original));
        for (const std::int64_t reads : {111, 222}) {
            Result grown = original;
            StoredResult storedResult = storedResultOf(grown);
            addRound(grown.cells[0], successes(reads));
            storedResult.catchUpWith(grown);
            const ResultId id = history.store(storedResult, receipt).id;
            QCOMPARE(id == receipt.id, reads == 111);
            QCOMPARE(resultJson(history.load(id)), resultJson(grown));
        }
    }

    void aDamagedHistoryIsSetAsideWhole() {
        History(file()).import(titled("Old"));
        const std::string whole = contentOf(path());
        Database(file()).run("PRAGMA application_id = 7");
        int setAside = 0;
        for (const std::string& damaged :
             {contentOf(path()), "Dear diary, this is no database at all"s, whole.substr(0, 5000),
              whole.substr(0, 4096) + std::string(whole.size() - 4096, 'x')}) {
            writeFile(path(), damaged);
            History history(file());
            history.import(titled("New"));
            QCOMPARE(namesFound(), "New;"s);
            const QString kept = history.takeNotices().value(0).section("kept as ", 1).section(", and", 0, 0);
            QVERIFY(contentOf(kept.toStdString()) == damaged);
            QCOMPARE(entriesIn(folder_->path(), "damaged"), ++setAside);
        }
    }

    void oneSpoiltTrialCostsOnlyItsResult() {
        History history(file());
        const ResultId spoilt = history.import(titled("One"));
        Database(file()).run("UPDATE trials SET packed = substr(packed, 1, 40) WHERE position = 2");
        const ResultId sound = history.import(titled("Two", 2));
        VERIFY_CONTAINS(refusalOf([&] { history.load(spoilt); }), "damaged");
        QCOMPARE(history.load(sound).title(), "Two"s);
    }

    void aNewerHistoryIsLeftUntouched() {
        History(file()).import(titled("One"));
        Database(file()).run("PRAGMA user_version = 99");
        const std::string before = contentOf(path());
        VERIFY_CONTAINS(failureOf([&] { History(file()).import(titled("Two")); }), "from a newer Pragmascope");
        VERIFY_CONTAINS(failureOf([&] { namesFound(); }), "from a newer Pragmascope");
        QVERIFY(contentOf(path()) == before);
        QCOMPARE(entriesIn(folder_->path()), 1);
    }

    void whatEarlierReleasesStoredOpensWhole() {
        std::filesystem::copy_file(RELEASED_FILES "/format-1.sqlite", path());
        const std::string stored = contentOf(RELEASED_FILES "/format-1.json");
        const QJsonValue then = QJsonDocument::fromJson(QByteArray::fromStdString(stored)).object();
        for (const Result& result : {History(file()).load(ResultId{1}), readResult(stored, "format-1.json")}) {
            const QJsonValue now = QJsonDocument::fromJson(QByteArray::fromStdString(resultJson(result))).object();
            for (const char* key : {"cells", "comparisons", "environment", "experiment", "started_at"}) {
                QVERIFY2(includes(now[key], then[key]), key);
            }
        }
    }

    void aMigrationKeepsTheRowsOrChangesNothing() {
        std::vector<Database::Migration> steps{{"CREATE TABLE t(a)", "INSERT INTO t VALUES (4)"}};
        Database(file()).migrate(steps);
        const std::string before = contentOf(path());
        steps.push_back({"ALTER TABLE t ADD b DEFAULT 3", "no SQL at all"});
        VERIFY_CONTAINS(failureOf([&] { Database(file()).migrate(steps); }), "syntax error");
        QVERIFY(contentOf(path()) == before);

        steps.back().pop_back();
        Database database(file());
        database.migrate(steps);
        QCOMPARE(database.number("SELECT sum(a + b) FROM t"), 7);
        QCOMPARE(database.number("PRAGMA user_version"), 2);
    }
};

const RegisterSuite<HistoryTest> historyTest;

} // namespace pragmascope::test

#include "history_test.moc"
