#pragma once

// Whether two series of rounds differ. docs/method.md#verdicts gives the reasoning.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pragmascope {

enum class Verdict { TooFewRounds, NoDetectableDifference, Higher, Lower };

/// As the result file has it: "no-detectable-difference".
std::string_view idOf(Verdict verdict);
/// For people: "no detectable difference".
std::string_view describe(Verdict verdict);

constexpr int leastRoundsForAVerdict = 3;

/// The chance of a false verdict that a result's nth look, counted from 1, may take. Over all looks they sum to 5%.
constexpr double riskOfLook(int look) {
    return 0.05 / (static_cast<double>(look) * (look + 1));
}

struct Interval {
    double low = 0;
    double high = 0;
};

/// How coarse a figure is.
struct Grain {
    double step = 1;      ///< The least that it can be, short of zero.
    bool counted = false; ///< It counts events, so that few of them prove little however alike the rounds are.
};

struct RatioEstimate {
    int rounds = 0; ///< Of the shorter series.
    /// The geometric mean of subject ÷ baseline. Empty if any figure is zero.
    std::optional<double> ratio{};
    /// Empty without a ratio, or with too few rounds. It leaves out 1 exactly when the verdict is Higher or Lower.
    std::optional<Interval> interval{};
    Verdict verdict = Verdict::TooFewRounds;
    /// The standard deviation of one round's log ratio. Zero with too few rounds.
    double scatter = 0;

    bool differs() const { return verdict == Verdict::Higher || verdict == Verdict::Lower; }
};

/// The two series are as long as each other, and figures at one position are of one round. None is negative.
RatioEstimate pairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain, double risk);

/// For rounds that have nothing to do with each other, of any number.
RatioEstimate unpairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain,
                            double risk);

/// Student's interval on the mean, never below zero. Empty with too few rounds.
std::optional<Interval> intervalOfMean(std::span<const double> figures, double risk);

/// How many paired rounds would, four times in five, show a difference of `factor`, which is above 1.
int roundsToShow(double factor, double scatter, double risk);

/// The mean of the two middle values where their number is even. `values` is not empty.
double median(std::vector<double> values);

/// The number of standard errors that Student's distribution passes, on either side, with a chance of `risk`.
double studentQuantile(double degreesOfFreedom, double risk);

} // namespace pragmascope
