#include "core/result/statistics.h"

#include "core/support/enum_table.h"
#include "core/support/lists.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmascope {
namespace {

// Rounds can agree to the last digit only because a histogram has buckets or a group is paced. That is no precision.
constexpr double leastScatter = 0.01;

// With this many degrees of freedom, Student's distribution has become the normal distribution.
constexpr double endlessDegrees = 1e9;

struct Moments {
    double count = 0;
    double mean = 0;
    double variance = 0;
};

Moments momentsOf(std::span<const double> values) {
    Moments moments{static_cast<double>(values.size())};
    moments.mean = std::reduce(values.begin(), values.end()) / moments.count;
    for (const double value : values) {
        moments.variance += (value - moments.mean) * (value - moments.mean) / std::max(moments.count - 1, 1.0);
    }
    return moments;
}

/// Two series on the log scale. Where either holds a zero, every figure is first raised by one step.
class Logarithms {
public:
    Logarithms(std::span<const double> subject, std::span<const double> baseline, Grain grain)
        : subject_(subject), baseline_(baseline), grain_(grain),
          shifted_(std::ranges::count(subject, 0.0) + std::ranges::count(baseline, 0.0) > 0) {}

    std::vector<double> ofSubject() const { return of(subject_); }
    std::vector<double> ofBaseline() const { return of(baseline_); }

    /// `gap` is the mean difference of the logarithms, and `degrees` are the degrees of freedom of its standard error.
    RatioEstimate estimate(double gap, double standardError, double degrees, double risk) const {
        RatioEstimate estimate{static_cast<int>(std::min(subject_.size(), baseline_.size()))};
        if (!shifted_) {
            estimate.ratio = std::exp(gap);
        }
        if (estimate.rounds < leastRoundsForAVerdict) {
            return estimate;
        }
        estimate.scatter = standardError * std::sqrt(estimate.rounds);
        double margin = studentQuantile(degrees, risk) * standardError;
        const double subjectSteps = stepsIn(subject_);
        const double baselineSteps = stepsIn(baseline_);
        if (!shifted_) {
            const double countingError = grain_.counted ? std::sqrt(1 / subjectSteps + 1 / baselineSteps) : 0;
            margin = std::max(margin, studentQuantile(endlessDegrees, risk) * countingError);
            estimate.interval = {std::exp(gap - margin), std::exp(gap + margin)};
        }
        estimate.verdict = Verdict::NoDetectableDifference;
        if (std::abs(gap) > margin && (!shifted_ || beyondCountingNoise(subjectSteps, baselineSteps, risk))) {
            estimate.verdict = gap > 0 ? Verdict::Higher : Verdict::Lower;
        }
        return estimate;
    }

private:
    std::vector<double> of(std::span<const double> figures) const {
        return mapped(figures, [&](double figure) { return std::log(figure + (shifted_ ? grain_.step : 0)); });
    }

    double stepsIn(std::span<const double> figures) const {
        return std::reduce(figures.begin(), figures.end()) / grain_.step;
    }

    // If nothing differed, each event would fall to a side by a coin's toss, weighted by that side's rounds.
    bool beyondCountingNoise(double subjectSteps, double baselineSteps, double risk) const {
        const double share =
            static_cast<double>(subject_.size()) / static_cast<double>(subject_.size() + baseline_.size());
        const double events = subjectSteps + baselineSteps;
        return std::abs(subjectSteps - share * events) - 0.5 >
               studentQuantile(endlessDegrees, risk) * std::sqrt(events * share * (1 - share));
    }

    std::span<const double> subject_;
    std::span<const double> baseline_;
    Grain grain_;
    bool shifted_;
};

} // namespace

std::string_view idOf(Verdict verdict) {
    static constexpr EnumNames<Verdict> ids{{Verdict::TooFewRounds, "too-few-rounds"},
                                            {Verdict::NoDetectableDifference, "no-detectable-difference"},
                                            {Verdict::Higher, "higher"},
                                            {Verdict::Lower, "lower"}};
    return ids[verdict];
}

std::string_view describe(Verdict verdict) {
    static constexpr EnumNames<Verdict> words{{Verdict::TooFewRounds, "too few rounds"},
                                              {Verdict::NoDetectableDifference, "no detectable difference"},
                                              {Verdict::Higher, "higher"},
                                              {Verdict::Lower, "lower"}};
    return words[verdict];
}

RatioEstimate pairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain, double risk) {
    if (subject.empty()) {
        return {};
    }
    const Logarithms logarithms(subject, baseline, grain);
    std::vector<double> gaps = logarithms.ofSubject();
    std::ranges::transform(gaps, logarithms.ofBaseline(), gaps.begin(), std::minus());
    const auto [count, mean, variance] = momentsOf(gaps);
    return logarithms.estimate(mean, std::max(std::sqrt(variance), leastScatter) / std::sqrt(count), count - 1, risk);
}

RatioEstimate unpairedRatio(std::span<const double> subject, std::span<const double> baseline, Grain grain,
                            double risk) {
    if (subject.empty() || baseline.empty()) {
        return {};
    }
    const Logarithms logarithms(subject, baseline, grain);
    const Moments ours = momentsOf(logarithms.ofSubject());
    const Moments theirs = momentsOf(logarithms.ofBaseline());
    const auto varianceOfMean = [](const Moments& side) {
        return std::max(side.variance, leastScatter * leastScatter) / side.count;
    };
    const auto doubtIn = [&](const Moments& side) {
        return std::pow(varianceOfMean(side), 2) / std::max(side.count - 1, 1.0);
    };
    const double variance = varianceOfMean(ours) + varianceOfMean(theirs);
    const double welchDegrees = variance * variance / (doubtIn(ours) + doubtIn(theirs));
    return logarithms.estimate(ours.mean - theirs.mean, std::sqrt(variance), welchDegrees, risk);
}

std::optional<Interval> intervalOfMean(std::span<const double> figures, double risk) {
    if (figures.size() < leastRoundsForAVerdict) {
        return std::nullopt;
    }
    const auto [count, mean, variance] = momentsOf(figures);
    const double margin = studentQuantile(count - 1, risk) * std::sqrt(variance / count);
    return Interval{std::max(0.0, mean - margin), mean + margin};
}

// This is Byar's approximation of the exact Poisson limits.
Interval intervalOfCount(std::int64_t count) {
    const auto limitOf = [](double events, double deviations) {
        return events * std::pow(1 - 1 / (9 * events) + deviations / (3 * std::sqrt(events)), 3);
    };
    const double deviations = studentQuantile(endlessDegrees, 0.05);
    const auto seen = static_cast<double>(count);
    return {count == 0 ? 0 : limitOf(seen, -deviations), limitOf(seen + 1, deviations)};
}

int roundsToShow(double factor, double scatter, double risk) {
    constexpr double forFourTimesInFive = 0.84;
    const auto neededWith = [&](double degrees) {
        return std::pow((studentQuantile(degrees, risk) + forFourTimesInFive) * scatter / std::log(factor), 2);
    };
    int rounds = static_cast<int>(std::clamp<double>(neededWith(endlessDegrees), leastRoundsForAVerdict, 1e9));
    while (rounds < 1000 && rounds < neededWith(rounds - 1)) {
        ++rounds;
    }
    return rounds;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double studentQuantile(double degreesOfFreedom, double risk) {
    // In long double, which is Boost's default, it takes several times as long for digits that nobody sees.
    using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return quantile(complement(boost::math::students_t_distribution<double, InDouble>(degreesOfFreedom), risk / 2));
}

} // namespace pragmascope
