#include "tests/bench/pairs.h"

namespace pragmascope::bench {

std::vector<PairedFigures> measureInPairs(int pairs, const Measurement& subject, const Measurement& baseline) {
    std::vector<std::vector<double>> ofSubject;
    std::vector<std::vector<double>> ofBaseline;
    for (int pair = 0; pair < pairs; ++pair) {
        if (pair % 2 == 0) {
            ofSubject.push_back(subject());
            ofBaseline.push_back(baseline());
        } else {
            ofBaseline.push_back(baseline());
            ofSubject.push_back(subject());
        }
    }
    std::vector<PairedFigures> figures;
    for (std::size_t figure = 0; figure < ofSubject.front().size(); ++figure) {
        std::vector<double> ours;
        std::vector<double> theirs;
        std::vector<double> ratios;
        ratios.reserve(pairs);
        for (int pair = 0; pair < pairs; ++pair) {
            ratios.push_back(ours.emplace_back(ofSubject[pair][figure]) /
                             theirs.emplace_back(ofBaseline[pair][figure]));
        }
        figures.push_back({geometricMeanOf(ratios), medianOf(ours).value, medianOf(theirs).value});
    }
    return figures;
}

std::vector<PairedFigures> measureInSessions(int sessions, const BenchSession& session) {
    std::vector<std::vector<PairedFigures>> all(sessions);
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = session(index % 2 == 0 ? Side::Subject : Side::Baseline);
    }
    std::vector<PairedFigures> figures;
    for (std::size_t figure = 0; figure < all.front().size(); ++figure) {
        std::vector<double> ours;
        std::vector<double> theirs;
        std::vector<double> ratios;
        for (const std::vector<PairedFigures>& each : all) {
            ours.push_back(each[figure].subjectMedian);
            theirs.push_back(each[figure].baselineMedian);
            ratios.push_back(each[figure].ratio.value);
        }
        figures.push_back({geometricMeanOf(ratios), medianOf(ours).value, medianOf(theirs).value});
    }
    return figures;
}

} // namespace pragmascope::bench
