#include "core/driver/live_run.h"
#include "core/result_files/result_json.h"
#include "core/settings/value_parsing.h"
#include "tests/driver/running.h"

#include <QJsonDocument>

#include <array>

namespace pragmascope::test {
namespace {

class Play : public LiveRun {
public:
    explicit Play(const Overrides& overrides = {}) : Play(smallExperiment(overrides), {}) {}

    void set(std::string_view key, std::string_view value) { change(keyNamed(key), parseValue(keyNamed(key), value)); }
    const CellResult& lastCell() const { return result().cells.back(); }
    const TrialRecord& lastTrial() const { return lastCell().trials.back(); }

    [[nodiscard]] bool shows(std::string_view activity) const {
        return eventually([&] { return progress().activity == activity; });
    }
    std::string stopAndGiveOutcome() {
        stop();
        return ends(*this) ? outcomeOf(result()) : "still running";
    }

private:
    Play(const Experiment& experiment, const RunnerOptions& options)
        : LiveRun(experiment, cellsOf(experiment).front(), options) {
        start();
    }
};

std::string lastChangeOf(const Result& result) {
    return labelOfChanges(result.cells.at(result.cells.size() - 2).cell, result.cells.back().cell);
}

} // namespace

class LiveRunTest : public QObject {
    Q_OBJECT

private slots:
    void eachChangeActsAndBeginsACell() {
        Play play;
        QVERIFY(measures(play, 0));
        const std::vector<std::array<const char*, 3>> changes{
            {"pragmas.mmap_size", "1MiB", "mmap 1 MiB"},  {"pragmas.journal_mode", "delete", "DELETE"},
            {"groups.readers.threads", "3", "3 readers"}, {"pragmas.journal_mode", "wal", "WAL"},
            {"groups.writer.rate", "0", "no writer"},     {"groups.readers.threads", "1", "1 reader"}};
        for (const auto& [key, value, label] : changes) {
            const std::size_t next = play.result().cells.size();
            play.set(key, value);
            QVERIFY(measures(play, next));
            QCOMPARE(lastChangeOf(play.result()), std::string(label));
            QVERIFY(!hasFinding(play.result(), next, FindingKind::PragmaNotApplied));
        }
        QCOMPARE(play.stopAndGiveOutcome(), "completed"s);
        const std::vector<CellResult>& cells = play.result().cells;
        QCOMPARE(cells[1].effective(0, "mmap_size"), Value(std::int64_t{1} << 20));
        QCOMPARE(cells[2].walBytes(), 0);
        QCOMPARE(cells[4].effective(1, "journal_mode"), Value("wal"));
        QCOMPARE(cells[5].figures(1)->tally, Tally{.probe = ProbeTally()});
        QVERIFY(cells[6].figures(0)->tally.unfinished <= 1);
        QVERIFY(cells[6].checks().at(0).passed());
        QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(resultJson(play.result()))).isObject());
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void aWriterWithNoTimeoutMakesReadersFailInDeleteMode() {
        Play play({"pragmas.journal_mode=delete", "pragmas.busy_timeout=0", "groups.writer.rate=max",
                   "groups.readers.rate=1000"});
        QVERIFY(eventually([&] { return play.lastTrial().tallies[0].busyErrors() > 0; }));
        QCOMPARE(play.stopAndGiveOutcome(), "completed"s);
        QCOMPARE(play.lastTrial().tallies[0].busyWaits, 0);
    }

    void aPauseStopsTheClockAndMergesChanges() {
        Play play;
        QVERIFY(measures(play, 0));
        play.setPaused(true);
        QVERIFY(play.shows("Paused"));
        const Duration beforePause = play.lastTrial().measured;
        play.set("pragmas.cache_size", "100");
        play.set("groups.writer.rate", "50");
        QTest::qWait(std::chrono::duration_cast<std::chrono::milliseconds>(2 * sampleInterval).count());
        QCOMPARE(play.result().cells[0].trials[0].measured, beforePause);
        QVERIFY(std::ssize(play.result().cells) == 1 || play.lastTrial().measured == 0s);

        play.setPaused(false);
        QVERIFY(measures(play, 1));
        QCOMPARE(play.stopAndGiveOutcome(), "completed"s);
        QCOMPARE(std::ssize(play.result().cells), 2);
        QCOMPARE(lastChangeOf(play.result()), "cache 100 pages · 50 writes/s"s);
        QCOMPARE(play.result().cells[0].cell.label, "cache default · 100 writes/s"s);
    }

    void aChangeUndoneDuringAPauseIsLabelledSo() {
        Play play;
        QVERIFY(measures(play, 0));
        play.setPaused(true);
        play.set("groups.writer.rate", "50");
        play.set("groups.writer.rate", "100");
        play.setPaused(false);
        QVERIFY(measures(play, 1));
        QCOMPARE(lastChangeOf(play.result()), "No change"s);
    }

    void aChangeOrPauseBeforeTheRunnerIsReadyCounts() {
        Play play;
        play.set("pragmas.journal_mode", "delete");
        play.setPaused(true);
        QVERIFY(play.shows("Paused"));
        QCOMPARE(play.lastCell().effective(0, "journal_mode"), Value("delete"));
        play.stopAndGiveOutcome();
        QVERIFY(play.result().problems().empty());
        QCOMPARE(std::ssize(play.result().cells), 1);
    }

    void someChangesAreRefused() {
        Play play;
        VERIFY_CONTAINS(refusalOf([&] { play.set("pragmas.page_size", "512"); }), "cannot change during live play");
        VERIFY_CONTAINS(refusalOf([&] { play.set("groups.readers.threads", "1024"); }), "limit");
        QCOMPARE(play.settings(), smallExperiment().settings);
        QCOMPARE(play.stopAndGiveOutcome(), "cancelled"s);
    }

    void theWalIsTruncatedNearTheLimitAndPlayGoesOn() {
        Play play({"run.disk_limit=2MB", "pragmas.wal_autocheckpoint=0", "groups.writer.rate=500",
                   "groups.readers.rate=100"});
        QVERIFY(eventually([&] { return play.lastTrial().truncations.size() >= 2; }));
        QCOMPARE(play.stopAndGiveOutcome(), "completed"s);
        const TrialRecord& trial = play.lastTrial();
        QVERIFY(!trial.reachedDiskLimit && trial.checks.at(0).passed());
        QVERIFY(trial.truncations[0].walBytes > 1000000);
        QVERIFY(trial.truncations[0].at < trial.truncations[1].at);
    }
};

const RegisterSuite<LiveRunTest> liveRunTest;

} // namespace pragmascope::test

#include "live_run_test.moc"
