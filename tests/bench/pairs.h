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

enum class Side { Subject, Baseline };

/// Sets up both sides afresh, and measures them in pairs.
using BenchSession = std::function<std::vector<PairedFigures>(Side setUpFirst)>;

/// A process, a file and its WAL each keep their luck for as long as they last, so the pairs of one bout agree better
/// than two bouts do. The interval here is between bouts, and the sides take turns to be set up first. Takes at least
/// two.
std::vector<PairedFigures> measureInSessions(int sessions, const BenchSession& session);

} // namespace pragmascope::bench
