#include "core/driver/live_run.h"
#include "core/history/recording.h"
#include "core/result/comparison.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "tests/driver/running.h"

#include <QSignalSpy>

namespace pragmascope::test {
namespace {

[[nodiscard]] bool finishes(Run& run, const std::function<void()>& meanwhile = {}) {
    const QSignalSpy finished(&run, &Run::finished);
    run.start();
    if (meanwhile) {
        meanwhile();
    }
    return eventually([&] { return !finished.isEmpty(); });
}

Experiment twoCells(const Overrides& overrides = {}) {
    return overridden(smallExperiment({"pragmas.journal_mode=wal,delete", "run.duration=50ms"}), overrides);
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

    /// Runs it into the history, and holds both the history's copy and the file's to the original.
    static void verifyKeptUnchanged(Run& run, const std::function<void()>& meanwhile = {}) {
        HistoryService service;
        Recording recording(service);
        run.setSaver(std::bind_front(&Recording::save, &recording));
        QVERIFY(finishes(run, meanwhile));
        const std::string file = resultJson(run.result());
        QCOMPARE(resultJson(History().load(recording.id().value())), file);
        QCOMPARE(resultJson(readResult(file, "the file")), file);
    }

private slots:
    void aRealResultIsKeptUnchanged_data() {
        QTest::addColumn<Overrides>("overrides");
        QTest::newRow("rounds") << Overrides{"run.rounds=3"};
        QTest::newRow("errors") << Overrides{"pragmas.busy_timeout=0", "groups.writer.rate=max",
                                             "groups.writer.threads=3"};
        QTest::newRow("a mix") << Overrides{"groups.readers.do={point = 9, post = 1}", "groups.writer.start=20ms"};
        QTest::newRow("counts") << Overrides{"group_defaults.count=3", "run.duration=20s"};
    }
    void aRealResultIsKeptUnchanged() {
        QFETCH(Overrides, overrides);
        ExperimentRun run(twoCells(overrides), {});
        verifyKeptUnchanged(run);
    }

    void aStoppedResultIsKeptUnchanged() {
        ExperimentRun run(smallExperiment({"run.duration=50ms,1h,2h"}), {});
        verifyKeptUnchanged(run, [&] {
            QVERIFY(measures(run, 1));
            run.stop();
        });
    }

    void livePlayIsKeptUnchanged() {
        const Experiment experiment = twoCells();
        LiveRun run(experiment, cellsOf(experiment).front(), {});
        verifyKeptUnchanged(run, [&] {
            QVERIFY(measures(run, 0));
            run.change(keyNamed("pragmas.mmap_size"), std::int64_t{1} << 20);
            QVERIFY(measures(run, 1));
            run.change(keyNamed("pragmas.journal_mode"), "delete"s);
            QVERIFY(measures(run, 2));
            run.stop();
        });
    }

    void moreRoundsJoinTheSameResultAsAnotherLook() {
        const Result first = runToTheEnd(twoCells({"run.rounds=3"}));
        const ResultId id = History().import(first);
        HistoryService service;
        Recording recording(service, id, first);
        ExperimentRun run(History().load(id), 2, {});
        run.setSaver(std::bind_front(&Recording::save, &recording));
        QVERIFY(finishes(run));
        const Result grown = History().load(id);
        QCOMPARE(resultJson(grown), resultJson(run.result()));
        QCOMPARE(comparisonsOf(grown).at(0).rounds, 5);
        QCOMPARE(grown.looks, 2);
        QCOMPARE(trialJson(grown.cells[1], grown.cells[1].trials[2]),
                 trialJson(first.cells[1], first.cells[1].trials[2]));
    }

    void roundsFromAnotherMachineAreNeverMixedIn() {
        Result theirs = runToTheEnd(twoCells());
        theirs.environment.cpu = "Apple M1";
        ExperimentRun run(theirs, 2, {});
        QVERIFY(finishes(run));
        VERIFY_CONTAINS(run.reasonUnchanged().value(), "processor: Apple M1 then");
        QCOMPARE(resultJson(run.result()), resultJson(theirs));
        VERIFY_CONTAINS(refusalOf([&] { const ExperimentRun tooMany(theirs, 100, {}); }), "limit of 100");
    }

    void aHistoryThatCannotBeWrittenCostsTheRunNothing() {
        HistoryService service("/dev/null/history.sqlite");
        Recording recording(service);
        ExperimentRun run(twoCells(), {});
        run.setSaver(std::bind_front(&Recording::save, &recording));
        QVERIFY(finishes(run));
        QCOMPARE(outcomeOf(run.result()), "completed"s);
        VERIFY_CONTAINS(recording.failure().toStdString(), "/dev/null/history.sqlite cannot be used");
    }
};

const RegisterSuite<RecordingTest> recordingTest;

} // namespace pragmascope::test

#include "recording_test.moc"
