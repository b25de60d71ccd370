#pragma once

#include <optional>
#include <vector>

namespace pragmascope::bench {

struct Estimate {
    struct Interval {
        double low;
        double high;
    };

    double value = 0;
    std::optional<Interval> interval; ///< 95%. Empty for a single reading or a worst case.
};

/// With Student's interval on the logarithms. Takes at least two ratios.
Estimate geometricMeanOf(const std::vector<double>& ratios);

/// With the interval that the order of the values gives, whatever their distribution. It takes six to reach 95%.
Estimate medianOf(std::vector<double> values);

} // namespace pragmascope::bench
