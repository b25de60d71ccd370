#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// A cell against the one that differs from it only along the compared axis, paired round by round.
struct Comparison : RatioEstimate {
    std::size_t baseline = 0;
    std::size_t cell = 0;
    Metric metric;
};

/// Over the rounds in which both have the figure. With `among` comparisons that could each have made a headline, the
/// chance of a false verdict is shared out between them.
Comparison compare(const Result& result, std::size_t baseline, std::size_t cell, const Metric& metric,
                   std::size_t among = 1);

/// What gets a verdict: the headline metric, then each group's throughput and p99.
std::vector<Metric> judgedMetricsOf(const Experiment& experiment);

/// Each cell against its baseline, where they have a round in common.
std::vector<Comparison> comparisonsOf(const Result& result, const Metric& metric);
/// For every judged metric in turn.
std::vector<Comparison> comparisonsOf(const Result& result);

/// The metric in each round of the cell that has it.
std::vector<double> roundsOf(const Result& result, const CellResult& cell, const Metric& metric);
Grain grainOf(const Metric& metric, const CellResult& cell);

/// On the figure that `Result::valueOf` gives. Empty with too few rounds, and for the largest of something, which more
/// rounds can only raise.
std::optional<Interval> intervalOf(const Result& result, const CellResult& cell, const Metric& metric);

/// "230×", "0.021×", "1.04×": no more digits than a rerun keeps.
std::string formatRatio(double ratio);
/// "31× to 68×".
std::string formatRatios(Interval interval);

/// Whether the two differ only in settings that had nothing to act on, or that every group overrides.
bool ranTheSameTrial(const CellResult& one, const CellResult& other);

} // namespace pragmascope
