#pragma once

#include "tests/bench/statistics.h"

#include <functional>

namespace pragmascope::bench {

/// Measures one side once, and gives as many figures each time.
using Measurement = std::function<std::vector<double>()>;

struct PairedFigures {
    Estimate ratio; ///< Subject ÷ baseline.
    double subjectMedian;
    double baselineMedian;
};

/// Alternates in the order ABBA, so that neither a machine's drift nor going first favours a side.
std::vector<PairedFigures> measureInPairs(int pairs, const Measurement& subject, const Measurement& baseline);

} // namespace pragmascope::bench
