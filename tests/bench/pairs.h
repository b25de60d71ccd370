#pragma once

#include "tests/bench/statistics.h"

#include <functional>

namespace pragmascope::bench {

/// Measures one side once.
using Measurement = std::function<double()>;

struct PairedFigures {
    Estimate ratio; ///< Subject ÷ baseline.
    double subjectMedian;
    double baselineMedian;
};

/// Alternates in the order ABBA, so that neither a machine's drift nor going first favours a side.
PairedFigures measureInPairs(int pairs, const Measurement& subject, const Measurement& baseline);

} // namespace pragmascope::bench
