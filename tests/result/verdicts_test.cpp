#include "core/findings/findings.h"
#include "core/result/comparison.h"
#include "core/result/requirement.h"
#include "core/summaries/answer.h"
#include "core/summaries/side_by_side.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

namespace pragmascope::test {
namespace {

const char* const twoModes = "pragmas.journal_mode=wal,delete";

Result withAClearWinner() {
    return withRounds({twoModes}, {{2000, 2040, 1980}, {1000, 1000, 1000}});
}

std::optional<Finding> findingIn(const Result& result, std::size_t cell, FindingKind kind) {
    const std::vector<Finding> findings = findingsOf(result, result.cells.at(cell));
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? std::nullopt : std::optional(*found);
}

std::string breachesOf(std::string_view requirement, const Result& result) {
    std::string all;
    for (const std::string& breach : Requirement(requirement, result.experiment).breachesIn(result)) {
        all += breach;
    }
    return all;
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void eachGroupsThroughputAndTailAndTheOwnMetricAreJudged() {
        Result result = withAClearWinner();
        result.experiment.compareMetric = metricNamed("writer.busy_errors");
        std::string verdicts;
        for (const Comparison& each : comparisonsOf(result)) {
            verdicts += each.metric.text() + (each.differs() ? "! " : " ");
        }
        QCOMPARE(verdicts, "writer.busy_errors readers.ops_per_s! readers.p99_ms writer.ops_per_s writer.p99_ms "s);
    }

    void aWinnerComesWithItsInterval() {
        const Answer answer = *answerOf(withAClearWinner());
        QVERIFY(answer.hasVerdict);
        VERIFY_CONTAINS(answer.evidence, "1.9× to 2.1×");
    }

    void aWideGapThatWobblesIsNoWin() {
        const Result result = withRounds({twoModes}, {{2000, 900, 1900}, {1000, 1000, 1000}});
        VERIFY_CONTAINS(answerOf(result)->sentence, "no detectable difference");
        const Finding noisy = *findingIn(result, 1, FindingKind::Noisy);
        const int more = std::get<Finding::MoreRounds>(noisy.nextStep->action).count;
        VERIFY_CONTAINS(noisy.evidence, "about " + std::to_string(3 + more) + " rounds in all");
        QVERIFY(!findingIn(withAClearWinner(), 1, FindingKind::Noisy));
    }

    void errorsAgainstNoneAreAVerdict() {
        Result result = emptyResult({twoModes, "run.rounds=3"});
        result.experiment.compareMetric = metricNamed("writer.busy_errors");
        for (const std::int64_t errors : {3000, 2500, 4000}) {
            addRound(result.cells[0], successes(1000));
            addRound(result.cells[1], successes(1000), {.failures = {{"SQLITE_BUSY", Step::Commit, errors}}});
        }
        const Comparison comparison = comparisonsOf(result).at(0);
        QVERIFY(comparison.verdict == Verdict::Higher && !comparison.ratio);
        VERIFY_CONTAINS(answerOf(result)->sentence, "9,500 BUSY errors for the writer with DELETE");
    }

    void aRoundThatOneCellLacksIsLeftOut() {
        Result result = withRounds({twoModes}, {{2000, 50, 4000, 8000}, {1000, 1000, 2000, 4000}});
        result.cells[1].trials[1].status = Status::Cancelled;
        const Comparison comparison = comparisonsOf(result).at(0);
        QCOMPARE(comparison.rounds, 3);
        QCOMPARE(*comparison.ratio, 0.5);
    }

    void eachLookWidensTheInterval() {
        Result result = withAClearWinner();
        const Interval first = *comparisonsOf(result).at(0).interval;
        result.conclude(Status::Completed);
        QCOMPARE(result.looks, 2);
        QVERIFY(comparisonsOf(result).at(0).interval->low < first.low);
        QCOMPARE(withRounds({twoModes}, {{1, 1}, {1, 1}}).looks, 0);
    }

    void theUserChoosesTheAxisAndTheBaseline() {
        Result result = withRounds({twoModes, "groups.readers.threads=1,2"}, {{1000}, {2000}, {100}, {500}});
        const auto pairs = [&] {
            std::string text;
            for (const Comparison& each : comparisonsOf(result, result.experiment.headlineMetric())) {
                text += std::to_string(each.cell) + "/" + std::to_string(each.baseline) + " ";
            }
            return text;
        };
        QCOMPARE(pairs(), "2/0 3/1 "s);
        result.compareAlong(keyNamed("groups.readers.threads"), std::int64_t{2});
        QCOMPARE(pairs(), "0/1 2/3 "s);
        VERIFY_CONTAINS(answerOf(result)->sentence, "2 readers read 5×");
        QVERIFY(refusalOf([&] { result.compareAlong(keyNamed("pragmas.mmap_size"), {}); }) != "accepted");
        QVERIFY(refusalOf([&] { result.compareAlong(keyNamed("pragmas.journal_mode"), "off"s); }) != "accepted");
        QCOMPARE(pairs(), "0/1 2/3 "s);
    }

    void unequalDurabilityIsAFinding() {
        const Result result = withRounds({"pragmas.synchronous=full,normal"}, {{1}, {1}});
        VERIFY_CONTAINS(findingIn(result, 1, FindingKind::DurabilityDiffers)->evidence, "can lose recent commits");
        QVERIFY(!findingIn(withRounds({"pragmas.mmap_size=0,1MiB"}, {{1}, {1}}), 1, FindingKind::DurabilityDiffers));
    }

    void aRequirementHoldsInEveryCellOrNamesThoseWhereItDoesNot() {
        const Result result = withAClearWinner();
        for (const char* holds : {"readers.p99_ms < 5", "readers.p99_ms<=2ms", "readers.ops_per_s ≥ 1k/s",
                                  "writer.busy_errors = 0", "'wal_peak_bytes < 1MB'", "readers.max_ms < 0.5s"}) {
            QCOMPARE(breachesOf(holds, result), ""s);
        }
        QCOMPARE(breachesOf("readers.ops_per_s > 1000", result),
                 "readers.ops_per_s > 1000 does not hold in DELETE: it was 1000"s);
    }

    void whatWasNotMeasuredFailsItsRequirement() {
        VERIFY_CONTAINS(breachesOf("readers.p99_ms < 5", withRounds({}, {{0, 900, 0}})),
                        "no operation finished in 2 rounds");
        VERIFY_CONTAINS(breachesOf("readers.p99_ms < 5", withRounds({}, {{0}})), "it was not measured");
        VERIFY_CONTAINS(breachesOf("readers.busy_errors == 0", withRounds({twoModes}, {{5}})), "DELETE: it was not");
    }

    void aBadRequirementNamesItsFault() {
        const auto refusal = [](const char* text) { return refusalOf([&] { Requirement(text, smallExperiment()); }); };
        VERIFY_CONTAINS(refusal("readers.p99_ms"), "needs its quotes");
        VERIFY_CONTAINS(refusal("reader.p99_ms < 5"), "\"readers");
        VERIFY_CONTAINS(refusal("readers.p99_ms < soon"), "soon");
        VERIFY_CONTAINS(refusal("readers.ops_per_s > 1,000"), "ambiguous");
    }

    void twoResultsAreUnpairedAndSaySo() {
        const Result a = withRounds({twoModes}, {{1000, 1010, 990}, {500, 505, 495}});
        Result b = withRounds({"pragmas.journal_mode=delete,wal", "pragmas.mmap_size=1MiB"},
                              {{500, 495, 505, 500}, {3000, 2970, 3030, 3000}});
        b.environment.cores = 8;
        const SideBySide sides = sideBySide(a, b);
        VERIFY_CONTAINS(sides.sentence, "“WAL”, reads were 3× as fast in the later run");
        VERIFY_CONTAINS(sides.caveats.at(0), "different times");
        QCOMPARE(sides.rows.at(0).cellOfB, 1U);
        QCOMPARE(sides.rows.at(1).verdict, Verdict::NoDetectableDifference);
        QCOMPARE(differencesTableOf(sides).labels, (std::vector{"run.rounds"s, "pragmas.mmap_size"s, "cores"s}));
    }

    void aRowThatSeemsToContradictTheSentenceIsExplained() {
        const Result a = withRounds({twoModes}, {{1000, 1100, 900}, {500, 505, 495}});
        int explained = 0;
        for (std::int64_t percent = 100; percent < 200; percent += 2) {
            const SideBySide sides =
                sideBySide(a, withRounds({twoModes}, {{10 * percent, 11 * percent, 9 * percent}, {500, 505, 495}}));
            const bool saysWhy = sides.caveats.at(1).ends_with("once 2 comparisons are allowed for.");
            QCOMPARE(saysWhy, sides.rows.at(0).differs() && sides.sentence.starts_with("There was no detectable"));
            explained += saysWhy ? 1 : 0;
        }
        QVERIFY(explained > 0);
    }

    void twoSingleRoundsGetNoVerdict() {
        VERIFY_CONTAINS(sideBySide(withRounds({}, {{1000}}), withRounds({}, {{9000}})).sentence, "too few rounds");
    }
};

const RegisterSuite<VerdictsTest> verdictsTest;

} // namespace pragmascope::test

#include "verdicts_test.moc"
