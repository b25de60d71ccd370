#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/support/random.h"
#include "core/tuner/advice.h"
#include "core/tuner/tuner.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <cmath>
#include <set>

namespace pragmascope::test {
namespace {

/// What a made-up machine does under some settings.
struct Behaviour {
    double reads = 10'000;
    double writes = 1000;
    std::int64_t failures = 0;
    bool walGrows = false;
    bool breaksDown = false;
};

/// Its clock and its figures are made up, so that the search's rules can be tested exactly.
class ModelTrialSource : public TrialSource {
public:
    using Model = std::function<Behaviour(const Experiment&)>;

    ModelTrialSource(Model model, double noise, std::uint64_t seed)
        : model_(std::move(model)), noise_(noise), random_(seed) {}

    Prepared prepare(const Experiment& /*experiment*/) override {
        return {{.version = "1.0", .sqliteVersion = "3.40.1", .cores = 2}, 1'000'000};
    }
    Duration elapsed() const override { return elapsed_; }

    TrialRecord measure(const Experiment& experiment, int round) override {
        const TrialSpec spec = trialOf(experiment, experiment.settings);
        const Behaviour behaviour = model_(experiment);
        TrialRecord trial(round, spec.workload.groups.size(), spec.duration);
        Sample sample{*spec.duration / 4};
        for (const GroupSpec& group : spec.workload.groups) {
            const double rate =
                (group.name == "readers" ? behaviour.reads : behaviour.writes) * std::exp(noise_ * normal());
            sample.groups.push_back({successes(std::llround(rate * toSeconds(sample.length)))});
            sample.groups.back().tally.commits = group.does(Activity::Write) ? sample.groups.back().tally.successes : 0;
            trial.effective.push_back({group.pragmas});
        }
        if (behaviour.failures > 0) {
            sample.groups[1].tally.failures = {{"SQLITE_BUSY", Step::Statement, behaviour.failures}};
        }
        for (int tick = 1; tick <= 4; ++tick) {
            sample.walBytes = behaviour.walGrows ? tick * std::int64_t{30'000'000} : 4'200'000;
            trial.add(sample);
        }
        trial.status = behaviour.breaksDown ? Status::Failed : Status::Completed;
        trial.error = behaviour.breaksDown ? "the disk is full" : "";
        elapsed_ += *spec.duration + spec.warmup + 60ms;
        return trial;
    }

private:
    double normal() {
        return std::sqrt(-2 * std::log(1 - random_.fraction())) * std::cos(2 * std::numbers::pi * random_.fraction());
    }

    Model model_;
    double noise_;
    Random random_;
    Duration elapsed_{};
};

bool has(const Experiment& experiment, std::string_view pragma, const Value& value) {
    return experiment.settings[Key::of(Section::Pragmas, pragma)] == value;
}

TuningRequest requestWith(const Overrides& overrides = {}) {
    const Experiment experiment = currentSettingsOf(
        overridden(smallExperiment({"pragmas.journal_mode=delete", "pragmas.synchronous=full", "pragmas.page_size=4096",
                                    "pragmas.mmap_size=0", "pragmas.cache_size=-2000",
                                    "pragmas.wal_autocheckpoint=1000", "pragmas.busy_timeout=5000", "run.duration=5s"}),
                   overrides));
    return {experiment, experiment.headlineMetric()};
}

Tuning tuned(const TuningRequest& request, const ModelTrialSource::Model& model, double noise = 0.01,
             std::uint64_t seed = 1) {
    ModelTrialSource source(model, noise, seed);
    return tune(request, source);
}

std::string changesOf(const Tuning& tuning) {
    std::string titles = tuning.error;
    for (const MeasuredTweak& each : tuning.changes) {
        titles += (titles.empty() ? "" : ", ") + each.change.title;
    }
    return titles;
}

Behaviour walAndMmapHelp(const Experiment& with) {
    const bool wal = has(with, "journal_mode", "wal");
    return {.reads = (wal ? 30'000 : 10'000) * (wal && !has(with, "mmap_size", std::int64_t{0}) ? 1.3 : 1) *
                     (has(with, "synchronous", "normal") || has(with, "synchronous", "off") ? 1.5 : 1)};
}

} // namespace

class TunerTest : public QObject {
    Q_OBJECT

private slots:
    void givenNoiseAloneItRecommendsNothing() {
        int allClears = 0;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const Tuning tuning = tuned(requestWith(), [](const Experiment&) { return Behaviour(); }, 0.1, seed);
            QCOMPARE(changesOf(tuning), ""s);
            QCOMPARE(tuning.tried.front().fault, ""s);
            QVERIFY(tuning.unmeasured.empty());
            allClears += answerOf(tuning) == "Nothing measurably beats what you have." ? 1 : 0;
        }
        // With 10% of noise, a gap now and then stays undecided.
        QVERIFY2(allClears >= 36, std::to_string(allClears).c_str());
    }

    void aLargeGainIsNeverCalledNothingHoweverNoisyTheMachine() {
        const auto model = [](const Experiment& with) {
            return Behaviour{.reads = has(with, "journal_mode", "wal") ? 30'000.0 : 10'000.0};
        };
        std::set<TuningOutcome> outcomes;
        for (std::uint64_t seed = 1; seed <= 30; ++seed) {
            TuningRequest request = requestWith();
            request.budget = 30s;
            const Tuning tuning = tuned(request, model, 2, seed);
            outcomes.insert(tuning.outcome);
            QVERIFY2(tuning.outcome != TuningOutcome::NothingBetter, tuningJson(tuning).c_str());
            QCOMPARE(tuning.tried.front().fault, ""s);
        }
        QVERIFY(outcomes.contains(TuningOutcome::Undecided));
    }

    void aCandidateThatLostByBadLuckGetsAnotherChance() {
        int trialsInWal = 0;
        const Tuning tuning = tuned(
            requestWith(),
            [&](const Experiment& with) {
                const bool wal = has(with, "journal_mode", "wal");
                return Behaviour{.reads = wal && ++trialsInWal > 1 ? 30'000.0 : 10'000.0 - trialsInWal};
            },
            0.3);
        VERIFY_CONTAINS(changesOf(tuning), "journal_mode = WAL");
    }

    void aDeadTrialIsTakenAgainAndThenReported() {
        const auto tunedDying = [](int deaths) {
            return tuned(requestWith(), [&](const Experiment& with) {
                const bool wal = has(with, "journal_mode", "wal");
                return Behaviour{.reads = wal ? 30'000.0 : 10'000.0, .breaksDown = wal && deaths-- > 0};
            });
        };
        QCOMPARE(changesOf(tunedDying(1)), "journal_mode = WAL"s);
        const Tuning tuning = tunedDying(1000);
        VERIFY_CONTAINS(tuningJson(tuning), R"("outcome": "incomplete")");
        QCOMPARE(remarksOn(tuning).at(0), "No trial could measure journal_mode = WAL: the disk is full."s);
    }

    void aGroupThatFinishesNothingGetsLongerTrialsAndNoAllClear() {
        const Tuning tuning = tuned(requestWith(), [](const Experiment&) { return Behaviour{.writes = 0}; });
        QVERIFY(tuning.trialLength > trialLengthFor(requestWith()));
        QCOMPARE(tuning.outcome, TuningOutcome::Incomplete);
        VERIFY_CONTAINS(tuningJson(tuning), "The group writer finished no operation");
    }

    void aTrialIsLongEnoughForASlowGroupsTurn() {
        TuningRequest request = requestWith({"groups.writer.rate=0.25", "run.duration=1s"});
        QCOMPARE(trialLengthFor(request), 5s);
        request.budget = 30s;
        VERIFY_CONTAINS(refusalOf([&] { requireTunable(request); }), "for the group writer to get its turn");
    }

    void theAnswerTheTableAndTheComparisonHaveOneRatio() {
        const Tuning tuning = tuned(requestWith(), walAndMmapHelp, 0.1);
        QCOMPARE(tuning.outcome, TuningOutcome::Improved);
        const auto advised = std::ranges::find(tuning.tried, CandidateRow::Placing::Leading, &CandidateRow::placing);
        QCOMPARE(*advised->value / *tuning.tried.front().value, *tuning.comparison->ratio);
        VERIFY_CONTAINS(answerOf(tuning), formatMeasure(tuning.goal.measure(), advised->value));
    }

    void adviceCarriesTheWalResetBugAndPromisesNoCommits() {
        const Tuning tuning = tuned(requestWith({"groups.writer.threads=2"}), walAndMmapHelp);
        VERIFY_CONTAINS(tuningJson(tuning), R"("id": "wal-reset-bug")");
        QVERIFY(tuningJson(tuning).find("keeps every commit") == std::string::npos);
        VERIFY_CONTAINS(tuningJson(tuned(requestWith(), walAndMmapHelp)), "the tuned one keeps every commit");
    }

    void itFindsWhatHelpsAndDropsWhatAddsNothing() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Tuning tuning = tuned(requestWith(), walAndMmapHelp, 0.015, seed);
            QCOMPARE(changesOf(tuning), "journal_mode = WAL, mmap_size = 268435456"s);
            QCOMPARE(tuning.comparison->verdict, Verdict::Higher);
            QVERIFY(std::abs(tuning.changes[1].estimate.ratio.value() - 1.3) < 0.1);
        }
    }

    // Each passenger has one chance in 40, and with these seeds none takes it.
    void noiseRidesAlongWithNoRealGain() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const auto model = [](const Experiment& with) {
                return Behaviour{.reads = has(with, "journal_mode", "wal") ? 50'000.0 : 10'000.0};
            };
            QCOMPARE(changesOf(tuned(requestWith(), model, 0.08, seed)), "journal_mode = WAL"s);
        }
    }

    void theBudgetIsKept() {
        for (const Duration budget : {6s, 10s, 30s, 120s, 900s}) {
            TuningRequest request = requestWith();
            request.budget = budget;
            requireTunable(request);
            const Tuning tuning = tuned(request, walAndMmapHelp);
            QVERIFY(tuning.elapsed <= budget);
            VERIFY_CONTAINS(changesOf(tuning), "journal_mode = WAL");
        }
        TuningRequest request = requestWith();
        request.budget = 2s;
        VERIFY_CONTAINS(refusalOf([&] { requireTunable(request); }), "too short");
    }

    void durabilityGoesOnlyAsFarAsAllowed() {
        TuningRequest request = requestWith();
        request.mayLose = Durability::RecentCommits;
        QCOMPARE(changesOf(tuned(request, walAndMmapHelp)),
                 "journal_mode = WAL, synchronous = NORMAL, mmap_size = 268435456"s);
        request = requestWith({"pragmas.journal_mode=wal", "pragmas.synchronous=normal", "pragmas.mmap_size=1GiB"});
        request.mayLose = Durability::Durable;
        const Tuning stricter = tuned(request, walAndMmapHelp);
        QCOMPARE(changesOf(stricter), "synchronous = FULL"s);
        VERIFY_CONTAINS(answerOf(stricter), "after a power cut the database can lose recent commits");
    }

    void itDoesNotWinByStarvingFailingOrGrowing() {
        for (const Behaviour& cheat :
             {Behaviour{.reads = 90'000, .writes = 100}, Behaviour{.reads = 90'000, .failures = 1},
              Behaviour{.reads = 90'000, .walGrows = true}}) {
            const auto model = [&](const Experiment& with) {
                return has(with, "journal_mode", "wal") ? cheat : Behaviour();
            };
            QCOMPARE(changesOf(tuned(requestWith(), model)), ""s);
        }
    }

    void aDiskThatFillsIsNoAdvice() {
        int trials = 0;
        const Tuning tuning =
            tuned(requestWith(), [&](const Experiment&) { return Behaviour{.breaksDown = ++trials > 1}; });
        QCOMPARE(tuning.status, Status::Failed);
        VERIFY_CONTAINS(tuning.error, "the disk is full");
    }

    void aGrowingWalGetsItsCheckpointer() {
        const Tuning tuning = tuned(requestWith(), [](const Experiment& with) {
            const bool wal = has(with, "journal_mode", "wal");
            return Behaviour{.reads = wal ? 50'000.0 : 10'000.0, .walGrows = wal && with.groups.size() == 2};
        });
        QCOMPARE(changesOf(tuning), "A TRUNCATE checkpoint twice a second, journal_mode = WAL"s);
        QCOMPARE(tuning.changes[0].neededFor, "the WAL keeps growing"s);
        QVERIFY(advisedSettingsOf(tuning).checkpointer);
        const std::string json = resultJson(*tuning.confirmation);
        QCOMPARE(readResult(json, "r").cellsWithFigures(), 2);
    }

    void failuresAreMendedEvenAtAPrice() {
        const Tuning tuning =
            tuned(requestWith({"pragmas.journal_mode=wal", "pragmas.busy_timeout=0"}), [](const Experiment& with) {
                return has(with, "busy_timeout", std::int64_t{0}) ? Behaviour{.failures = 50}
                                                                  : Behaviour{.reads = 8000};
            });
        QCOMPARE(changesOf(tuning), "busy_timeout = 5000"s);
        QVERIFY(tuning.faultsAfter.empty());
        VERIFY_CONTAINS(tuningJson(tuning), "\"pragmas.busy_timeout\": 5000");
    }

    void aFailureTooRareForTheSearchIsCuredInTheConfirmation() {
        const auto tunedFailingAt = [](int unlucky) {
            int trialsInWal = 0;
            const auto model = [&](const Experiment& with) {
                const bool wal = has(with, "journal_mode", "wal");
                const bool deferred = with.settings.get<std::string>(Section::Group, "begin", "writer") == "deferred";
                const bool fails = wal && ++trialsInWal == unlucky && deferred;
                return Behaviour{.reads = wal ? 50'000.0 : 10'000.0, .failures = fails ? 1 : 0};
            };
            return tuned(requestWith(), model, 0);
        };
        QCOMPARE(changesOf(tunedFailingAt(0)), "journal_mode = WAL"s);
        const Tuning tuning = tunedFailingAt(16);
        QCOMPARE(changesOf(tuning), "BEGIN IMMEDIATE, journal_mode = WAL"s);
        VERIFY_CONTAINS(tuning.changes[0].neededFor, "of the operations of writer failed with SQLITE_BUSY");
        // Without a timeout, BEGIN IMMEDIATE would only fail sooner.
        QCOMPARE(advisedSettingsOf(tuning).busyTimeout.value_or(0ms).count(),
                 tuning.effective.get<std::int64_t>(Section::Pragmas, "busy_timeout"));
    }

    void oneFailureAtAnyTrialIsCuredAndCostsNoOtherGain() {
        TuningRequest request = requestWith();
        request.mayLose = Durability::RecentCommits;
        for (int unlucky = 1;; ++unlucky) {
            int exposedTrials = 0;
            const auto model = [&](const Experiment& with) {
                const bool exposed = has(with, "journal_mode", "wal") &&
                                     with.settings.get<std::string>(Section::Group, "begin", "writer") == "deferred";
                Behaviour behaviour = walAndMmapHelp(with);
                behaviour.failures = exposed && ++exposedTrials == unlucky ? 1 : 0;
                return behaviour;
            };
            ModelTrialSource source(model, 0, 1);
            std::optional<int> trialsBeforeTheAdvice;
            const Tuning tuning = tune(request, source, [&](const Tuning& now) {
                if (!now.changes.empty() && !trialsBeforeTheAdvice) {
                    trialsBeforeTheAdvice = exposedTrials;
                }
            });
            if (unlucky > trialsBeforeTheAdvice.value_or(exposedTrials)) {
                QVERIFY(unlucky > 20);
                return;
            }
            for (const char* change : {"BEGIN IMMEDIATE", "journal_mode = WAL", "synchronous = NORMAL", "mmap_size"}) {
                VERIFY_CONTAINS(changesOf(tuning), change);
            }
            QCOMPARE(tuning.changes.size(), 4);
        }
    }

    void walIsTriedWithTheCureForTheFailuresThatItBrings() {
        const Tuning tuning = tuned(requestWith(), [](const Experiment& with) {
            const bool wal = has(with, "journal_mode", "wal");
            const bool deferred = with.settings.get<std::string>(Section::Group, "begin", "writer") == "deferred";
            return Behaviour{.reads = wal ? 50'000.0 : 10'000.0, .failures = wal && deferred ? 500 : 0};
        });
        QCOMPARE(changesOf(tuning), "BEGIN IMMEDIATE, journal_mode = WAL"s);
    }

    void aRareFailureIsNoCreditToTheCache() {
        for (int unlucky = 0; unlucky < 6; ++unlucky) {
            int trials = 0;
            const auto model = [&](const Experiment& with) {
                const bool wal = has(with, "journal_mode", "wal");
                const bool deferred = with.settings.get<std::string>(Section::Group, "begin", "writer") == "deferred";
                const bool mapped = !has(with, "mmap_size", std::int64_t{0});
                const bool exposed = wal && deferred && mapped && has(with, "cache_size", std::int64_t{-2000});
                Behaviour behaviour = walAndMmapHelp(with);
                behaviour.failures = exposed && trials++ % 6 == unlucky ? 1 : 0;
                return behaviour;
            };
            const std::string changes = changesOf(tuned(requestWith(), model));
            VERIFY_CONTAINS(changes, "journal_mode = WAL");
            QVERIFY2(changes.find("cache_size") == std::string::npos, changes.c_str());
        }
    }

    void workInTheApplicationIsReportedApart() {
        const Tuning tuning = tuned(requestWith(), [](const Experiment& with) {
            return Behaviour{
                .reads = with.settings.get<std::int64_t>(Section::Group, "batch", "writer") > 1 ? 20'000.0 : 10'000.0};
        });
        QCOMPARE(changesOf(tuning), ""s);
        QCOMPARE(tuning.applicationChanges.at(0).estimate.verdict, Verdict::Higher);
    }
};

const RegisterSuite<TunerTest> tunerTest;

} // namespace pragmascope::test

#include "tuner_test.moc"
