#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Compares a cell, round by round, with the cell that differs from it only along the compared axis.
struct Comparison : RatioEstimate {
    std::size_t baseline = 0;
    std::size_t cell = 0;
    Metric metric;
    int spoiledRounds = 0; ///< In this many of the rounds, a trial of either cell was spoiled.
};

/// Compares two cells over the rounds in which both have the figure. The chance of a false verdict is shared out
/// between `among` comparisons that could each have made a headline.
Comparison compare(const Result& result, std::size_t baseline, std::size_t cell, const Metric& metric,
                   std::size_t among = 1);

/// Lists the metrics that get a verdict: the headline metric, then each group's throughput and p99.
std::vector<Metric> comparedMetricsOf(const Experiment& experiment);

/// Compares each cell with its baseline, where the two have a round in common.
std::vector<Comparison> comparisonsOf(const Result& result, const Metric& metric);
/// Compares each cell with its baseline on each of `comparedMetricsOf` in turn.
std::vector<Comparison> comparisonsOf(const Result& result);

/// Lists the metric's value in each of the cell's rounds that has one.
std::vector<double> roundsOf(const Result& result, const CellResult& cell, const Metric& metric);
Grain grainOf(const Metric& metric, const CellResult& cell);

/// Returns the confidence interval on the figure that `Result::valueOf` gives. There is none with too few rounds, nor
/// for an extreme such as the worst latency, which more rounds can only push further.
std::optional<Interval> intervalOf(const Result& result, const CellResult& cell, const Metric& metric);

/// Formats a ratio with no more digits than a rerun keeps: "230×", "0.021×", "1.04×".
std::string formatRatio(double ratio);
/// Formats a ratio of at least 1 likewise, but rounded down, so that it still holds as a lower bound.
std::string formatLeastRatio(double ratio);
/// Formats an interval on a ratio: "31× to 68×".
std::string formatRatios(Interval interval);

/// Says whether two cells differ only in settings that had nothing to act on, or that every group overrides.
bool ranTheSameTrial(const CellResult& one, const CellResult& other);

} // namespace pragmascope
