#include "core/findings/findings.h"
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
                            "ran the same trial");
        }
    }
    void theLeastCarefulWriterDecidesDurability() {
        const Result result = withReads(
            {"pragmas.synchronous=full", "groups.readers.do=like", "groups.writer.pragmas.synchronous=full,off"},
            {1000, 2000});
        VERIFY_CONTAINS(answerOf(result)->caveats.back(), "can be corrupt");
    }
    void nothingMeasuredHasNoAnswer() { QVERIFY(!answerOf(emptyResult())); }

    void oneCellIsStated() { QCOMPARE(answerOf(withReads({}, {3491}))->sentence, "3,490 reads a second"s); }

    void theLargestGapLeads() {
        const Result result =
            withReads({"pragmas.journal_mode=wal,delete", "groups.writer.rate=0,1000"}, {9216, 34910, 8658, 150});
        const Answer answer = *answerOf(result);
        QCOMPARE(answer.sentence,
                 "With the writer at 1k/s, WAL served 230× the reads of DELETE (one round, no verdict)"s);
        QCOMPARE(answer.cell, 1U);
        QCOMPARE(answer.caveats, std::vector<std::string>());
    }

    void aSmallGapIsNotAWin() {
        const Answer answer = *answerOf(withReads({"pragmas.journal_mode=wal,delete"}, {1000, 1100}));
        VERIFY_CONTAINS(answer.sentence, "by at most 10%");
    }

    void theWidestGapNeedNotInvolveTheBaseline() {
        QCOMPARE(answerOf(withReads({"groups.readers.threads=1,2,3"}, {1000, 850, 1190}))->sentence,
                 "3 readers served 1.4× the reads of 2 readers (one round, no verdict)"s);
    }

    void aRunCutShortSpeaksOnlyOfWhatItMeasured() {
        const Answer answer =
            *answerOf(withReads({"pragmas.journal_mode=wal,delete", "groups.writer.rate=0,1000"}, {1060, 400, 1000}));
        QCOMPARE(answer.sentence,
                 "With no writer, the reads of WAL and DELETE differed by 6% (one round, no verdict)"s);
        QCOMPARE(answer.caveats.at(0), "Only 3 of 4 cells finished."s);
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
        VERIFY_CONTAINS(describeDeviations(result), "set to 4GiB and read back as 1GiB");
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
        VERIFY_CONTAINS(answerOf(result)->sentence, ", but timeout none raised failed writes from 0 to 100");
        QCOMPARE(answerOf(result)->caveats, std::vector{"With timeout none, 100% of the writes failed."s});
    }

    void aZeroGivesBothFigures() {
        QCOMPARE(answerOf(withReads({"pragmas.journal_mode=wal,delete"}, {1000, 0}))->sentence,
                 "WAL served 1,000 reads a second and DELETE served none (one round, no verdict)"s);
    }

    void aReversalIsMentioned() {
        const Result result =
            withReads({"pragmas.mmap_size=1MiB,0", "groups.writer.rate=0,1000"}, {3000, 1000, 1000, 1500});
        QCOMPARE(
            answerOf(result)->caveats,
            std::vector{
                "Elsewhere the order reversed: with the writer at 1k/s, mmap off served 1.5× the reads of mmap 1 MiB."s});
    }

    void aDifferenceInDurabilityIsMentioned() {
        const Result result = withReads({"pragmas.synchronous=normal,full"}, {2000, 1000});
        const Answer answer = *answerOf(result);
        VERIFY_CONTAINS(answer.caveats.at(0), "sync NORMAL can lose recent commits and sync FULL keeps every commit");
        QVERIFY(answerOf(withReads({"pragmas.synchronous=normal,full", "groups.writer.rate=0"}, {2000, 1000}))
                    ->caveats.empty());
    }

    void theCaptionHasOnlyWhatAllCellsShare() {
        const Result result = withReads({"pragmas.journal_mode=wal,delete"}, {1, 1});
        QCOMPARE(describeConditions(result), "Chirp, 1k posts · SQLite 3.40.1 · ext4 · 4 cores · 1 round"s);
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
