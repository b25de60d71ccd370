#include "core/findings/leading_findings.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

namespace pragmascope::test {
namespace {

Result withReads(const Overrides& overrides, const std::vector<std::int64_t>& readsOfCells) {
    Result result = emptyResult(overrides);
    for (std::size_t cell = 0; cell < readsOfCells.size(); ++cell) {
        addRound(result.cells.at(cell), successes(readsOfCells[cell]));
    }
    return result;
}

std::string titlesOf(const SummaryTable& table) {
    std::string titles;
    for (const SummaryTable::Column& column : table.columns) {
        titles += (titles.empty() ? "" : " | ") + column.title;
    }
    return titles;
}

void publish(Result& result, std::string_view metric, double value) {
    Published& entry = result.experiment.published.emplace_back(Published{"An article"});
    entry.when.set(keyNamed("pragmas.journal_mode"), "wal");
    entry.figures.push_back({metricNamed(metric), value});
}

} // namespace

class AnswerTest : public QObject {
    Q_OBJECT

private slots:
    void aSettingWithNothingToActOnGivesNoRatio() {
        for (const char* varied : {"group_defaults.threads=1,4", "groups.writer.retry_delay=1ms,2ms"}) {
            VERIFY_CONTAINS(answerOf(withReads({"groups.writer.threads=1", varied}, {1000, 2000}))->sentence,
                            "is noise");
        }
    }
    void theLeastCarefulWriterDecidesDurability() {
        const Result result = withReads(
            {"pragmas.synchronous=full", "groups.readers.do=like", "groups.writer.pragmas.synchronous=full,off"},
            {1000, 2000});
        VERIFY_CONTAINS(answerOf(result)->caveats.back().detail, "can be corrupt");
    }
    void nothingMeasuredHasNoAnswer() { QVERIFY(!answerOf(emptyResult())); }

    void aGapBetweenErraticRatesIsNotTheHeadline() {
        Result result = emptyResult({"pragmas.journal_mode=wal,delete", "pragmas.mmap_size=0,1MiB", "run.duration=4s"});
        result.compareAlong(keyNamed("pragmas.mmap_size"), std::nullopt);
        // WAL is steady at 1,000 and 1,400 reads a sample. DELETE is starved, and has one burst or three.
        const std::array<std::function<std::int64_t(int)>, 4> readsIn{
            [](int) { return 1000; }, [](int) { return 1400; }, [](int sample) { return sample == 0 ? 50 : 0; },
            [](int sample) { return sample < 3 ? 50 : 0; }};
        for (std::size_t cell = 0; cell < readsIn.size(); ++cell) {
            TrialRecord& trial = addRound(result.cells[cell], successes(0));
            trial.points.clear();
            for (int sample = 0; sample < 20; ++sample) {
                trial.add({200ms, {{successes(readsIn.at(cell)(sample))}, {successes(20)}}});
            }
        }
        QCOMPARE(answerOf(result)->cell, 1U);
    }

    void unequalRoundsAreGivenAsARange() {
        Result result = withReads({"pragmas.journal_mode=wal,delete", "run.rounds=3"}, {1, 1});
        addRound(result.cells[0], successes(1));
        VERIFY_CONTAINS(describeConditions(result), "median rates of 1 to 2 rounds");
        result.status = Status::Cancelled;
        VERIFY_CONTAINS(describeConditions(result), "1 to 2 of 3 rounds");
    }

    void aChartSaysWhatSqliteDidNotApply() {
        Result result = withReads({"pragmas.mmap_size=4GiB"}, {1});
        QCOMPARE(describeDeviations(result), ""s);
        result.cells[0].trials[0].effective[0][0] = {{"mmap_size", std::int64_t{1} << 30}};
        VERIFY_CONTAINS(describeDeviations(result), "set to 4GiB, and SQLite reported 1GiB");
    }

    void anUnfinishedWorstIsALowerBound() {
        Result result = emptyResult();
        Tally starved = successes(10);
        starved.unfinished = 1;
        starved.oldestUnfinished = 900ms;
        starved.latency.record(900ms);
        addRound(result.cells[0], starved);
        QCOMPARE(summaryTableOf(result, PublishedColumns::Headline).rows[0].at(2), "≥900 ms"s);
    }

    void aGroupThatOnlyFailedHasNoLatency() {
        Result result = emptyResult();
        Tally refused{.unfinished = 1, .failures = {{"SQLITE_BUSY", Step::Statement, 5000}}};
        refused.latency.record(3us);
        const TrialRecord& trial = addRound(result.cells[0], refused);
        QVERIFY(!result.valueOf(metricNamed("readers.p99_ms"), result.cells[0]));
        QVERIFY(!trial.points.back().groups[0].stalledFor);
    }

    void aWinByFailedWritesIsCalledOut() {
        Result result = emptyResult({"pragmas.busy_timeout=0,5s"});
        addRound(result.cells[0], successes(9000), {.failures = {{"SQLITE_BUSY", Step::Statement, 100}}});
        addRound(result.cells[1], successes(3));
        VERIFY_CONTAINS(answerOf(result)->sentence, "failed writes rose from 0 to 100");
        VERIFY_CONTAINS(answerOf(result)->caveats.at(0).title, "every write failed with SQLITE_BUSY");
    }

    void aDifferenceInDurabilityIsMentioned() {
        const Result result = withReads({"pragmas.synchronous=normal,full"}, {2000, 1000});
        const Answer answer = *answerOf(result);
        VERIFY_CONTAINS(answer.caveats.at(0).detail, "NORMAL can lose recent commits");
        QVERIFY(answerOf(withReads({"pragmas.synchronous=normal,full", "groups.writer.rate=0"}, {2000, 1000}))
                    ->caveats.empty());
    }

    void theCaptionHasOnlyWhatAllCellsShare() {
        const Result result = withReads({"pragmas.journal_mode=wal,delete"}, {1, 1});
        QCOMPARE(describeConditions(result), "Chirp, 1k posts · SQLite 3.40.1 · ext4 · 4 cores"s);
        VERIFY_CONTAINS(describeSettings(result), "readers: 2 threads, point, full speed");
        VERIFY_CONTAINS(describeSettings(result), "busy_timeout=5000");
        QCOMPARE(describeSettings(result).find("journal_mode"), std::string::npos);
    }

    void theTableHasPublishedFiguresBesideOurs() {
        Result result = withReads({"pragmas.journal_mode=wal,delete"}, {3491});
        result.cells[1].status = Status::Cancelled;
        publish(result, "readers.ops_per_s", 17581);
        publish(result, "readers.p99_ms", 1.53);
        const SummaryTable table = summaryTableOf(result, PublishedColumns::Headline);
        QCOMPARE(titlesOf(table), "Reads/s | Published | p99 | Worst | BUSY | Waits | Writes/s"s);
        QCOMPARE(table.rows[0], (std::vector<std::string>{"3,490", "17,581", "1.00 ms", "1.00 ms", "0", "0", "100"}));
        QCOMPARE(table.rows[1], std::vector(7, "–"s));
        QCOMPARE(table.labels[1], "DELETE (cancelled)"s);
        QCOMPARE(table.sources, std::vector{"An article"s});
        VERIFY_CONTAINS(titlesOf(summaryTableOf(result, PublishedColumns::All)), "p99 | Published | Worst | BUSY");
    }

    void aPublishedZeroIsAFigure() {
        Result result = withReads({}, {3491});
        result.experiment.compareMetric = metricNamed("readers.busy_errors");
        publish(result, "readers.busy_errors", 0);
        VERIFY_CONTAINS(titlesOf(summaryTableOf(result, PublishedColumns::Headline)),
                        "readers: BUSY errors | Published");
    }
};

const RegisterSuite<AnswerTest> answerTest;

} // namespace pragmascope::test

#include "answer_test.moc"
