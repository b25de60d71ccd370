#pragma once

// Sets two results beside each other. Their rounds ran at different times, so nothing here is paired.

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// Holds copies of what it needs from both results. The results are called A and B, and a ratio is B ÷ A.
struct SideBySide {
    struct Difference {
        std::string what;
        std::string a;
        std::string b;
    };

    /// One metric of two cells that correspond, or of a cell that has no counterpart.
    struct Row : RatioEstimate {
        std::string label;
        std::optional<std::size_t> cellOfA;
        std::optional<std::size_t> cellOfB;
        std::string metric; ///< The metric as A names it.
        std::string title;
        Measure measure = Measure::Count;
        std::optional<double> a;
        std::optional<double> b;
    };

    std::string nameOfA;
    std::string nameOfB;
    /// A few words that tell the two apart: the setting or the machine that differs, or else "the earlier run".
    std::string labelOfA;
    std::string labelOfB;
    std::size_t groupOfA = 0; ///< The charts over time show these two groups.
    std::size_t groupOfB = 0;
    std::string sentence;
    std::vector<std::string> caveats;
    std::vector<Difference> settings;
    std::vector<Difference> machine;
    std::vector<Row> rows; ///< The rows go metric by metric, with A's headline metric first.

    /// Says which result a letter stands for: "A: WAL (Shop, 2026-12-31 10:00)".
    std::string keyToA() const;
    std::string keyToB() const;
};

SideBySide sideBySide(const Result& a, const Result& b);

/// These two tables leave their `cells` empty.
SummaryTable differencesTableOf(const SideBySide& sides);
SummaryTable figuresTableOf(const SideBySide& sides);

/// Lists what differs between two machines, as far as it could move a figure.
std::vector<SideBySide::Difference> differencesBetween(const Environment& a, const Environment& b);

} // namespace pragmascope
