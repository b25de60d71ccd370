#include "tests/bench/pairs.h"

namespace pragmascope::bench {

PairedFigures measureInPairs(int pairs, const Measurement& subject, const Measurement& baseline) {
    std::vector<double> ofSubject;
    std::vector<double> ofBaseline;
    std::vector<double> ratios;
    for (int pair = 0; pair < pairs; ++pair) {
        if (pair % 2 == 0) {
            ofSubject.push_back(subject());
            ofBaseline.push_back(baseline());
        } else {
            ofBaseline.push_back(baseline());
            ofSubject.push_back(subject());
        }
        ratios.push_back(ofSubject.back() / ofBaseline.back());
    }
    return {geometricMeanOf(ratios), medianOf(ofSubject).value, medianOf(ofBaseline).value};
}

} // namespace pragmascope::bench
