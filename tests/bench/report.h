#pragma once

#include "tests/bench/statistics.h"

#include <string>

namespace pragmascope::bench {

enum class Unit { Ratio, Share, Seconds, Bytes };
enum class Bound { AtLeast, AtMost };

struct Target {
    Bound bound;
    double value;
};

struct Figure {
    std::string title;
    Unit unit;
    Estimate estimate;
    std::optional<Target> target; ///< A control has none.
    std::string detail;

    /// Only when the whole interval lies on the wrong side.
    bool missed() const;
};

/// The table on stdout, printed a row at a time because the rows are minutes apart.
class Report {
public:
    /// Prints the hardware and the headings.
    Report();

    void add(const Figure& figure);
    void addFailure(std::string_view section, std::string_view cause);
    bool allMet() const { return allMet_; }

private:
    bool allMet_ = true;
};

} // namespace pragmascope::bench
