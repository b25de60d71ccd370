#include "core/experiment/plan.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/result/result.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

#include <algorithm>
#include <set>

namespace pragmascope::test {
namespace {

Experiment headline(const Overrides& overrides = {}) {
    return overridden(loadExperiment("wal-vs-delete"), overrides);
}

std::string labelsOf(const Experiment& experiment) {
    std::string labels;
    for (const Cell& cell : cellsOf(experiment)) {
        labels += (labels.empty() ? "" : " | ") + cell.label;
    }
    return labels;
}

std::int64_t citedCells(const Experiment& experiment) {
    return std::ranges::count_if(cellsOf(experiment), [&](const Cell& cell) {
        return publishedFigure(experiment, cell.settings, experiment.headlineMetric()).has_value();
    });
}

} // namespace

class CellsTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstKeyChangesSlowest() {
        QCOMPARE(labelsOf(headline()), "WAL · no writer | WAL · 1,000 writes/s | WAL · full-speed writer | "
                                       "DELETE · no writer | DELETE · 1,000 writes/s | DELETE · full-speed writer"s);
        QCOMPARE(labelsOf(smallExperiment()), "As set"s);
        QCOMPARE(labelsOf(smallExperiment({"groups.readers.rate=5,6", "groups.writer.rate=7,8"})).substr(0, 23),
                 "5 reads/s · 7 writes/s"s);
    }

    void baselinesLieAlongTheComparedAxis() {
        Experiment experiment = headline();
        QVERIFY(!cellsOf(experiment)[1].baseline);
        QCOMPARE(cellsOf(experiment)[4].baseline, 1U);
        QCOMPARE(cellsOf(experiment)[4].series, 1);
        experiment.compareAlong = keyNamed("groups.writer.rate");
        QCOMPARE(cellsOf(experiment)[5].baseline, 3U);
        QCOMPARE(cellsOf(experiment)[5].series, 2);
        experiment.compares = false;
        QVERIFY(!cellsOf(experiment)[5].baseline);
    }

    void anotherEngineCarriesNoLabelOfWhatItLacks() {
        QCOMPARE(labelsOf(smallExperiment({"pragmas.journal_mode=wal,delete", "run.engine=sqlite,postgres-socket"})),
                 "WAL · SQLite | PostgreSQL socket | DELETE · SQLite | PostgreSQL socket (2)"s);
        QCOMPARE(labelsOf(smallExperiment(
                     {"run.engine=duckdb", "pragmas.mmap_size=0,1MiB", "pragmas.synchronous=off,full"})),
                 "sync OFF | sync FULL | sync OFF (2) | sync FULL (2)"s);
    }

    void aResultIsTitledByWhatItCompares() {
        const auto titleAfter = [](const Experiment& before, const Overrides& overrides) {
            Experiment after = overridden(before, overrides);
            after.retitleAfter(before);
            return readExperiment(writeExperiment(after), "again").titleOfResults();
        };
        QCOMPARE(titleAfter(headline(), {"pragmas.mmap_size=0,1MiB"}), "WAL versus DELETE"s);
        QCOMPARE(titleAfter(headline(), {"pragmas.journal_mode=wal,truncate"}), "WAL versus TRUNCATE"s);
        QCOMPARE(titleAfter(headline(), {"pragmas.journal_mode=wal"}), "Writer rate: off, 1k/s and full speed"s);
        QCOMPARE(titleAfter(headline(), {"pragmas.journal_mode=wal", "groups.writer.rate=0"}), "WAL · no writer"s);
        Experiment own = smallExperiment();
        own.title = "Shop";
        QCOMPARE(titleAfter(own, {"pragmas.mmap_size=0,1MiB"}), "Shop · Memory map: off versus 1 MiB"s);

        Result turned = Result::planned(headline());
        turned.compareAlong(keyNamed("groups.writer.rate"), std::nullopt);
        QCOMPARE(overridden(turned.experiment, {"groups.writer.rate=0,5"}).titleOfResults(),
                 "Writer rate: off versus 5/s"s);
        turned.compareAlong(keyNamed("pragmas.journal_mode"), std::nullopt);
        QVERIFY(turned.experiment.titledFor.empty() && turned.title() == headline().title);
    }

    void theDefaultMetricIsNotARateThatWasSet() {
        const auto metricOf = [](const Overrides& overrides) {
            Experiment experiment = headline(overrides);
            experiment.compareMetric.reset();
            return experiment.headlineMetric().text();
        };
        QCOMPARE(metricOf({}), "readers.ops_per_s"s);
        QCOMPARE(metricOf({"groups.readers.rate=500", "groups.writer.rate=max"}), "writer.ops_per_s"s);
        QCOMPARE(metricOf({"groups.readers.rate=500", "groups.writer.rate=100"}), "readers.ops_per_s"s);
        QCOMPARE(metricOf({"groups.readers.rate=500", "groups.writer.rate=max", "groups.writer.count=1"}),
                 "readers.ops_per_s"s);
    }

    void oneValuePinsAndSeveralVary() {
        const Experiment pinned = headline({"pragmas.journal_mode=WAL"});
        QCOMPARE(labelsOf(pinned), "WAL · no writer | WAL · 1,000 writes/s | WAL · full-speed writer"s);
        QCOMPARE(pinned.comparedAxis()->key, keyNamed("groups.writer.rate"));
        QCOMPARE(labelsOf(smallExperiment({"pragmas.mmap_size=0,1MiB"})), "mmap off | mmap 1 MiB"s);
    }

    void anOverrideCanBePastedFromAFile() {
        QCOMPARE(headline({"\"pragmas.journal_mode\" = [\"wal\", \"off\"]"}),
                 headline({"pragmas.journal_mode=wal,off"}));
    }

    void badOverridesAreExplained() {
        VERIFY_CONTAINS(refusalOf([] { headline({"mmap_size"}); }), "KEY=VALUE");
        VERIFY_CONTAINS(refusalOf([] { headline({"mmap_size=0"}); }), "did you mean \"pragmas.mmap_size\"");
        VERIFY_CONTAINS(refusalOf([] { headline({"groups.writers.rate=1"}); }), "did you mean \"groups.writer.rate\"");
        VERIFY_CONTAINS(refusalOf([] { headline({"groups.writer.rate=1,000"}); }), "ambiguous");
        VERIFY_CONTAINS(refusalOf([] { headline({"run.rounds=1,2"}); }), "cannot be varied");
    }

    void publishedFiguresHoldOnlyForTheirSettings() {
        QCOMPARE(citedCells(headline()), 6);
        QCOMPARE(citedCells(headline({"run.duration=1s", "run.rounds=3"})), 6);
        QCOMPARE(citedCells(headline({"groups.writer.rate=0,50"})), 2);
        QCOMPARE(citedCells(headline({"dataset.scale=0.1"})), 0);
        QCOMPARE(citedCells(headline({"pragmas.temp_store=memory"})), 0);
        QCOMPARE(citedCells(headline({"groups.readers.threads=2,7"})), 6);
    }

    void publishedFiguresReturnWithTheirSettings() {
        QCOMPARE(citedCells(headline({"pragmas.mmap_size=0", "pragmas.mmap_size=268435456"})), 6);
        QCOMPARE(citedCells(headline({"pragmas.temp_store=memory", "pragmas.temp_store=default"})), 6);
    }

    void aLiveChangeHidesPublishedFigures() {
        const Experiment experiment = headline();
        Settings settings = cellsOf(experiment)[0].settings;
        settings.set(keyNamed("pragmas.mmap_size"), std::int64_t{0});
        QVERIFY(!publishedFigure(experiment, settings, experiment.headlineMetric()));
    }

    void aTrialHasTheCellsSettings() {
        const Experiment experiment = headline({"dataset.scale=0.01", "pragmas.page_size=8192"});
        const TrialSpec trial = trialOf(experiment, cellsOf(experiment)[4].settings);
        QCOMPARE(trial.dataset, (DatasetSpec{.name = "chirp", .scale = 0.01, .pageSize = 8192}));
        QCOMPARE(trial.workload.groups[0].pragma("journal_mode"), PragmaValue("delete"));
        QCOMPARE(trial.workload.groups[0].pragma("foreign_keys"), PragmaValue(1));
        QCOMPARE(trial.workload.groups[0].threads, 7);
        QCOMPARE(trial.operations.at(0).parameters.at(0).high, 500);
        QCOMPARE(trial.workload.groups[1].pace.rate, 1000.0);
    }

    void cellsOfARoundShareASeed() {
        const Experiment experiment = headline();
        const std::vector<Cell> cells = cellsOf(experiment);
        QCOMPARE(trialOf(experiment, cells[0].settings, 1).seed, trialOf(experiment, cells[5].settings, 1).seed);
        QVERIFY(trialOf(experiment, cells[0].settings, 1).seed != trialOf(experiment, cells[0].settings, 2).seed);
    }

    void oneRoundRunsInFileOrder() {
        QCOMPARE(planOf(headline()), (std::vector<PlannedTrial>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}));
        QCOMPARE(describeCases(headline()) + ", " + roughly(expectedTimeOf(headline())), "6 cases, 40 s"s);
    }

    void severalRoundsAreEachShuffled() {
        const std::vector<PlannedTrial> plan = planOf(headline({"run.rounds=100"}));
        QCOMPARE(std::ssize(plan), 600);
        std::set<std::pair<int, std::size_t>> cellsByRound;
        std::set<std::pair<int, std::size_t>> cellsByPlace;
        for (int index = 0; index < 600; ++index) {
            QCOMPARE(plan[index].round, index / 6);
            cellsByRound.emplace(index / 6, plan[index].cell);
            cellsByPlace.emplace(index % 6, plan[index].cell);
        }
        QCOMPARE(std::ssize(cellsByRound), 600);
        QCOMPARE(std::ssize(cellsByPlace), 36);
        QCOMPARE(planOf(headline({"run.rounds=100"})), plan);
        QVERIFY(planOf(headline({"run.rounds=100", "run.seed=2"})) != plan);
        for (int place = 0; place < 6; ++place) {
            QCOMPARE(plan[12 + place].cell, plan[11 - place].cell);
        }
    }
};

const RegisterSuite<CellsTest> cellsTest;

} // namespace pragmascope::test

#include "cells_test.moc"
