// What a result says about figures that were disturbed, still trending, or of no real work.

#include "core/findings/findings.h"
#include "core/result/trend.h"
#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/summaries/answer.h"
#include "core/summaries/side_by_side.h"
#include "core/summaries/summary_table.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <cmath>

namespace pragmascope::test {
namespace {

/// One second on `cores` cores, of which these many were idle and these many ran other programs.
Interference secondOn(int cores, double idle, double others) {
    return {.length = 1s, .coreTime = cores * 1s, .idle = fromSeconds(idle), .others = fromSeconds(others)};
}

std::string causeIn(const Interference& taken) {
    const std::optional<Disturbance> cause = disturbanceIn(taken);
    return cause ? std::string(nameOf(*cause)) : "none";
}

std::string findingIdsOf(const Result& result, std::size_t cell) {
    return joined(findingsOf(result, result.cells.at(cell)), " ", [](const Finding& each) { return idOf(each.kind); });
}

/// One trial of 5 s, in which the readers' rate and the WAL's size follow the share of the trial that has passed.
Result withRates(
    const std::function<double(double)>& rate, Overrides overrides = {},
    const std::function<double(double)>& walBytes = [](double) { return 0; }) {
    overrides.emplace_back("run.duration=5s");
    Result result = emptyResult(overrides);
    CellResult& cell = result.cells.front();
    TrialRecord& trial = cell.trials.emplace_back(0, 2, cell.spec.duration);
    trial.effective = {{cell.spec.workload.groups[0].pragmas}, {cell.spec.workload.groups[1].pragmas}};
    for (int tick = 0; tick < 25; ++tick) {
        trial.add({200ms,
                   {{successes(std::llround(rate(tick / 25.0) / 5))}, {successes(20)}},
                   std::llround(walBytes(tick / 25.0))});
    }
    cell.status = trial.status = Status::Completed;
    return result;
}

bool readersTrend(const Result& result) {
    return trendOf(result, result.cells[0], 0).has_value();
}

Tally behindItsPace(std::int64_t done) {
    Tally tally = successes(done);
    tally.backlog = 1000 - done;
    return tally;
}

} // namespace

class SoundnessTest : public QObject {
    Q_OBJECT

private slots:
    void otherProgramsSpoilATrialOnlyWhereCoresAreShort() {
        QCOMPARE(causeIn(secondOn(2, 0, 0.66)), "processor"s);
        QCOMPARE(causeIn(secondOn(2, 0.95, 1)), "processor"s);
        QCOMPARE(causeIn(secondOn(2, 0, 0.05)), "none"s);
        QCOMPARE(causeIn(secondOn(2, 1.2, 0.3)), "none"s); // The kernel's own work for a writer that syncs.
        QCOMPARE(causeIn(secondOn(16, 8, 1)), "none"s);
        QCOMPARE(causeIn(secondOn(64, 43, 19)), "none"s);
        QCOMPARE(causeIn({.length = 250ms, .coreTime = 500ms, .others = 110ms}), "processor"s);
        QCOMPARE(causeIn({}), "none"s);
    }

    void theHypervisorIsJudgedAgainstTheTimeThatWasWanted() {
        Interference taken = secondOn(16, 15, 0);
        taken.stolen = 300ms;
        QCOMPARE(causeIn(taken), "hypervisor"s);
        taken.stolen = 30ms;
        QCOMPARE(causeIn(taken), "none"s);
    }

    void aBusyDiskSpoilsOnlyATrialThatUsesIt() {
        Interference taken{.length = 1s, .othersDiskBytes = 200'000'000};
        QCOMPARE(causeIn(taken), "none"s);
        taken.ownDiskBytes = 5'000'000;
        QCOMPARE(causeIn(taken), "disk"s);
    }

    void aSpoiledTrialIsNamedWhereverItsFiguresGo() {
        Result result = withRounds({"pragmas.cache_size=2000,2001"}, {{4400, 4400, 4400}, {1000, 1000, 1000}});
        const Result clean = result;
        TrialRecord& trial = result.cells[1].trials[1];
        trial.interference = secondOn(2, 0, 1);
        trial.disturbedSpans = {{0s, 1s, Disturbance::Processor, trial.interference}};
        trial.retakes = 1;
        const Answer answer = *answerOf(result);
        VERIFY_CONTAINS(answer.sentence, ", but the machine was busy with other work");
        VERIFY_CONTAINS(answer.caveats.front().detail, "Other programs took 50% of the processor's time for 1 s.");
        VERIFY_CONTAINS(findingsOf(result, result.cells[1]).front().text(),
                        "Of 3 rounds, 1 was disturbed even when measured again");
        QVERIFY(findingIdsOf(result, 1).starts_with("machine-busy"));
        QVERIFY(findingIdsOf(result, 0).find("machine-busy") == std::string::npos);
        QCOMPARE(summaryTableOf(result, PublishedColumns::All).labels[1], "cache 2,001 pages (machine busy)"s);
        VERIFY_CONTAINS(cellsCsv(result), ",lower,machine-busy\r\n");
        VERIFY_CONTAINS(samplesCsv(result), ",processor\r\n");
        VERIFY_CONTAINS(resultJson(result), R"("spoiled_rounds":1)");
        QCOMPARE(resultJson(readResult(resultJson(result), "again")), resultJson(result));
        VERIFY_CONTAINS(sideBySide(clean, result).caveats.at(1), "disturbed 1 case");
    }

    void aSpoiledBaselineIsNamedInTheRowsThatRestOnIt() {
        Result result = withRounds({"pragmas.cache_size=2000,2001"}, {{1000}, {4000}});
        result.cells[0].trials[0].interference = {.length = 1s, .paused = 5s};
        VERIFY_CONTAINS(answerOf(result)->sentence, ", but the measurement was paused");
        VERIFY_CONTAINS(cellsCsv(result), "baseline:trial-paused\r\n");
    }

    void aRateThatStillClimbsIsInTheHeadline() {
        const Result result = withRates([](double passed) { return 1000 + 3000 * passed; });
        VERIFY_CONTAINS(answerOf(result)->sentence, "reads a second, but the rate of the readers was still rising");
        QVERIFY(findingIdsOf(result, 0).starts_with("not-steady"));
    }

    void aTrendThatIsThePointIsNoFault() {
        const auto falling = [](double passed) { return 4000 - 3000 * passed; };
        const auto growing = [](double passed) { return 1e8 * passed; };
        QVERIFY(readersTrend(withRates(falling)));
        QVERIFY(readersTrend(withRates(falling, {}, growing)));
        QVERIFY(!readersTrend(withRates(falling, {"pragmas.wal_autocheckpoint=0"}, growing)));
        QVERIFY(!readersTrend(withRates(falling, {"groups.writer.start=2s"})));
        QVERIFY(!readersTrend(withRates(falling, {"run.os_cache=cold"})));
    }

    void aWarmupThatGaveUpIsInTheHeadline() {
        Result result = withRates([](double) { return 500; }, {"run.warmup=auto"});
        result.cells[0].trials[0].take(WarmedUp{30s, false});
        VERIFY_CONTAINS(answerOf(result)->sentence, ", but the rates never became steady");
        QCOMPARE(resultJson(readResult(resultJson(result), "again")), resultJson(result));
    }

    void shortPausesAddUpAndALongOneIsMarkedWhereItHappened() {
        TrialRecord often(0, 1, 2s);
        for (int second = 0; second < 2; ++second) {
            often.add({.length = 1s, .groups = {{}}, .interference = Interference{.length = 1s, .paused = 130ms}});
        }
        QCOMPARE(often.disturbance(), Disturbance::Pause);
        TrialRecord once(0, 1, 2s);
        once.add({.length = 600ms, .groups = {{}}});
        once.add({.length = 1100ms, .groups = {{}}, .interference = Interference{.length = 1700ms, .paused = 1s}});
        QCOMPARE(once.disturbedSpans.at(0).from, Duration(600ms));
    }

    void scatterIsSeldomTakenForATrend() {
        Random random(1);
        int trends = 0;
        for (int run = 0; run < 200; ++run) {
            trends += readersTrend(withRates([&](double) { return 500 + 1000 * random.fraction(); })) ? 1 : 0;
        }
        QVERIFY(trends <= 4);
    }

    void theHeadlineGivesTheRatesThatWereReached() {
        Result result = emptyResult({"pragmas.journal_mode=wal,delete", "groups.writer.rate=1000"});
        addRound(result.cells[0], successes(4000), behindItsPace(576));
        addRound(result.cells[1], successes(1000), behindItsPace(108));
        result.experiment.assign(keyNamed("groups.writer.rate"), {1000.0, 10.0});
        Result varied = Result::planned(result.experiment);
        varied.cells[0].trials = result.cells[0].trials;
        varied.cells[2].trials = result.cells[1].trials;
        VERIFY_CONTAINS(answerOf(varied)->sentence, "(it reached 576 with WAL and 108 with DELETE)");

        Result byRate = emptyResult({"groups.writer.rate=100, 1000"});
        addRound(byRate.cells[0], successes(4000));
        addRound(byRate.cells[1], successes(1000), behindItsPace(576));
        VERIFY_CONTAINS(answerOf(byRate)->sentence, "(only 576 were reached)");
    }

    void aWinnersCostIsInTheHeadline() {
        Result result = emptyResult({"groups.readers.gap=0,14ms", "run.rounds=3"});
        result.experiment.compareMetric = metricNamed("wal_peak_bytes");
        for (int round = 0; round < 3; ++round) {
            addRound(result.cells[0], successes(3770), successes(100), {0, 120'000'000});
            addRound(result.cells[1], successes(764), successes(100), {0, 4'000'000});
        }
        result.conclude(Status::Completed);
        VERIFY_CONTAINS(answerOf(result)->sentence, "reads fell from 3,770 to 764 a second");
    }

    void theWorstIncludesAnOperationThatFailed() {
        Tally reads = successes(10, 3450ms);
        reads.longestFailure = 5s;
        QCOMPARE(formatField(fieldNamed("max_ms"), {reads}), "5.00 s (failed)"s);
        reads.longestFailure = 1ms;
        QCOMPARE(formatField(fieldNamed("max_ms"), {reads}), "3.45 s"s);
    }

    void aPublishedGapThatIsMissingGetsItsMeasuredReason() {
        Result result = emptyResult({"pragmas.mmap_size=256MiB,0"});
        for (const auto& [size, reads] :
             {std::pair(std::int64_t{256} << 20, 17'069), std::pair(std::int64_t{0}, 6034)}) {
            Published& entry = result.experiment.published.emplace_back(Published{"An article"});
            entry.when.set(keyNamed("pragmas.mmap_size"), size);
            entry.figures.push_back({metricNamed("readers.ops_per_s"), static_cast<double>(reads)});
        }
        Tally reads = successes(8000);
        ProbeTally& seen = reads.probe.emplace();
        seen.time[TimeUse::Cpu] = 2s;
        seen.counts[ProbeCount::DatabaseReadTime] = Duration(200ms).count();
        seen.counts[ProbeCount::CacheHits] = 970;
        seen.counts[ProbeCount::CacheMisses] = 30;
        Result agreeing = result;
        addRound(result.cells[0], reads);
        addRound(result.cells[1], reads);
        const std::vector<Finding> found = findingsOf(result, result.cells[1]);
        const auto finding = std::ranges::find(found, FindingKind::PublishedDiffers, &Finding::kind);
        QVERIFY(finding != found.end());
        QCOMPARE(finding->title, "The published gap of 2.8× did not appear"s);
        VERIFY_CONTAINS(finding->evidence,
                        "served 97% of the pages, and reading the rest from the file took 10% of a read's time");
        addRound(agreeing.cells[0], successes(80'000));
        addRound(agreeing.cells[1], successes(8000));
        QVERIFY(findingIdsOf(agreeing, 1).find("published-differs") == std::string::npos);
    }

    void thinningKeepsEveryOperationAndExactPercentiles() {
        Random random(7);
        TrialRecord trial(0, 1, std::nullopt);
        std::vector<Sample> samples;
        while (samples.size() < 3000) {
            const Duration latency = 1us * random.between(1, 100'000);
            trial.add(samples.emplace_back(
                Sample{1ms * random.between(20, 260), {{successes(random.between(1, 500), latency)}}}));
            trial.thinBefore(trial.measured - 2min);
        }
        QVERIFY(trial.points.size() < 1200);
        auto sample = samples.begin();
        Duration end{};
        for (const Point& point : trial.points) {
            QCOMPARE(point.end - point.length, end);
            Tally merged;
            for (; end < point.end; end += sample++->length) {
                merged += sample->groups[0].tally;
            }
            QCOMPARE(point.groups[0].ops, merged.successes);
            QCOMPARE(point.groups[0].p99, merged.latency.percentile(0.99));
        }
        QVERIFY(sample == samples.end());
    }
};

const RegisterSuite<SoundnessTest> soundnessTest;

} // namespace pragmascope::test

#include "soundness_test.moc"
