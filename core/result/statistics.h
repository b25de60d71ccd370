#pragma once

// Decides whether two series of rounds differ. docs/method.md#verdicts gives the reasoning.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pragmascope {

enum class Verdict { TooFewRounds, NoDetectableDifference, Higher, Lower };

/// Returns the verdict as the result file spells it: "no-detectable-difference".
std::string_view idOf(Verdict verdict);
/// Returns the verdict for people: "no detectable difference".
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
    double step = 1;      ///< The smallest value above zero that the figure can take.
    bool counted = false; ///< The figure counts events, and few events prove little however alike the rounds are.
};

struct RatioEstimate {
    int rounds = 0; ///< The length of the shorter series.
    /// The geometric mean of subject ÷ baseline. There is no ratio if any figure is zero.
    std::optional<double> ratio{};
    /// An interval needs a ratio and enough rounds. It leaves out 1 exactly when the verdict is Higher or Lower.
    std::optional<Interval> interval{};
    Verdict verdict = Verdict::TooFewRounds;
    /// The standard deviation of one round's log ratio, or zero with too few rounds.
    double scatter = 0;

    bool differs() const { return verdict == Verdict::Higher || verdict == Verdict::Lower; }
};

/// The two series must be equally long, with one round's figures at each position. No figure may be negative.
RatioEstimate pairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain, double risk);

/// Uses Welch's test on series of any lengths, whose rounds have nothing to do with each other.
RatioEstimate unpairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain,
                            double risk);

/// Returns Student's interval on the mean, never below zero, or nothing with too few rounds.
std::optional<Interval> intervalOfMean(std::span<const double> figures, double risk);

/// Returns the 95% interval on the expected number of random events, of which `count` were seen.
Interval intervalOfCount(std::int64_t count);

/// Estimates how many paired rounds would, four times in five, show a difference of `factor`, which is above 1.
int roundsToShow(double factor, double scatter, double risk);

/// The median of an even number of values is the mean of the middle two. `values` must not be empty.
double median(std::vector<double> values);

/// The number of standard errors that Student's distribution passes, on either side, with a chance of `risk`.
double studentQuantile(double degreesOfFreedom, double risk);

} // namespace pragmascope
