// How often verdicts are wrong, on a model of a noisy machine that runs the real plan.

#include "core/experiment/plan.h"
#include "core/result/contrast.h"
#include "core/support/random.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <cmath>
#include <numbers>

namespace pragmascope::test {
namespace {

/// All in logarithms of speed.
struct Weather {
    const char* name;
    double noise = 0.1;  ///< Of each trial alone.
    double trend = 0;    ///< Added with each trial.
    double wander = 0;   ///< The size of a random walk's steps.
    double seesaw = 0;   ///< Every other trial is slower by this.
    double outliers = 0; ///< The share of trials that a neighbour halves.
};

constexpr std::array weathers{Weather{"steady"}, Weather{"slowing", 0.02, -0.05}, Weather{"wandering", 0.03, 0, 0.1},
                              Weather{"seesawing", 0.1, 0, 0, 0.1}, Weather{"spiky", 0.05, 0, 0, 0, 0.1}};

class ModelMachine {
public:
    ModelMachine(const Weather& weather, std::uint64_t seed) : weather_(weather), random_(seed) {}

    double measure(double trueSpeed) {
        level_ += weather_.trend + weather_.wander * normal();
        const double seesaw = trials_++ % 2 == 0 ? 0 : weather_.seesaw;
        const double outlier = random_.fraction() < weather_.outliers ? std::numbers::ln2 : 0;
        return trueSpeed * std::exp(level_ - seesaw - outlier + weather_.noise * normal());
    }

private:
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - random_.fraction()));
        return radius * std::cos(2 * std::numbers::pi * random_.fraction());
    }

    Weather weather_;
    Random random_;
    double level_ = 0;
    int trials_ = 0;
};

std::vector<PlannedTrial> planWithSeed(Experiment& experiment, int seed) {
    experiment.settings.set(Key::of(Section::Run, "seed"), std::int64_t{seed});
    return planOf(experiment);
}

/// The share of runs that get a verdict of a difference at any of the looks, when the second cell is `factor` faster.
double shareCalledDifferent(const Weather& weather, double factor, const std::vector<int>& roundsAtLooks,
                            double (*riskAt)(int look) = riskOfLook) {
    constexpr int runs = 1500;
    Experiment experiment =
        smallExperiment({"pragmas.journal_mode=wal,delete", "run.rounds=" + std::to_string(roundsAtLooks.back())});
    int called = 0;
    for (int seed = 0; seed < runs; ++seed) {
        ModelMachine machine(weather, seed);
        std::array<std::vector<double>, 2> figures;
        for (const PlannedTrial& trial : planWithSeed(experiment, seed)) {
            figures.at(trial.cell).push_back(machine.measure(trial.cell == 1 ? 1000 * factor : 1000));
        }
        int look = 0;
        const auto differsAfter = [&](int rounds) {
            return pairedRatio(std::span(figures[1]).first(rounds), std::span(figures[0]).first(rounds), {},
                               riskAt(++look))
                .differs();
        };
        called += std::ranges::any_of(roundsAtLooks, differsAfter) ? 1 : 0;
    }
    return static_cast<double>(called) / runs;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void identicalCellsSeldomDifferHoweverOftenOneLooks() {
        for (const Weather& weather : weathers) {
            const double share = shareCalledDifferent(weather, 1, {3, 5, 10, 20});
            qInfo("%s: %.1f%%", weather.name, 100 * share);
            QVERIFY2(share <= 0.055, weather.name);
        }
    }

    void theSameLooksTakenNaivelyWouldMislead() {
        const double share = shareCalledDifferent(weathers.front(), 1, {3, 5, 10, 20}, [](int) { return 0.05; });
        qInfo("naive: %.1f%%", 100 * share);
        QVERIFY(share > 0.11);
    }

    void aDoublingIsFound() {
        QVERIFY(shareCalledDifferent(weathers.front(), 2, {5}) > 0.99);
        for (const Weather& weather : weathers) {
            const double share = shareCalledDifferent(weather, 2, {5, 10});
            qInfo("%s: %.1f%%", weather.name, 100 * share);
            QVERIFY2(share > 0.95, weather.name);
        }
    }

    void theRoundsThatNoiseAsksForAreEnoughFourTimesInFive() {
        const double scatter = weathers.front().noise * std::numbers::sqrt2;
        const double share = shareCalledDifferent(weathers.front(), 1.1, {roundsToShow(1.1, scatter, riskOfLook(1))});
        QVERIFY(share > 0.76 && share < 0.88);
    }

    void manyIdenticalCellsSeldomHaveAWinner() {
        constexpr int runs = 200;
        const Result planned = emptyResult({"groups.readers.threads=1,2,3,4,5,6,7,8,9,10,11,12", "run.rounds=3"});
        int winners = 0;
        int luckyAlone = 0;
        for (int seed = 0; seed < runs; ++seed) {
            Result result = planned;
            ModelMachine machine(weathers.front(), seed);
            for (const PlannedTrial& trial : planWithSeed(result.experiment, seed)) {
                addRound(result.cells[trial.cell], successes(std::llround(machine.measure(1000))));
            }
            const RankedContrasts ranked = rankedContrastsOf(result);
            winners += ranked.decisive.empty() ? 0 : 1;
            luckyAlone += ranked.differingAlone > 0 ? 1 : 0;
        }
        QVERIFY(winners <= runs / 20 && luckyAlone > runs / 10);
    }
};

const RegisterSuite<SimulationTest> simulationTest;

} // namespace pragmascope::test

#include "simulation_test.moc"
