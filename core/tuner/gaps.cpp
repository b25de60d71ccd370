#include "core/tuner/gaps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmascope {
namespace {

double meanOf(const std::vector<double>& scores) {
    return std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
}

// The two samples share one variance, since a candidate may have had a single trial.
double marginBetween(const std::vector<double>& ours, const std::vector<double>& theirs) {
    const auto degrees = static_cast<double>(ours.size() + theirs.size()) - 2;
    if (degrees < 2) {
        return INFINITY;
    }
    double squares = 0;
    for (const std::vector<double>* scores : {&ours, &theirs}) {
        for (const double mean = meanOf(*scores); const double score : *scores) {
            squares += (score - mean) * (score - mean);
        }
    }
    const double weight = 1 / static_cast<double>(ours.size()) + 1 / static_cast<double>(theirs.size());
    return studentQuantile(degrees, 0.05) * std::sqrt(squares / degrees * weight);
}

} // namespace

std::vector<Gap> openGapsOf(const CandidateRunner& runner) {
    const std::vector<double> current = runner.scoresOf(runner.current());
    const Assessment today = runner.assess(runner.current());
    std::vector<Gap> gaps;
    for (const auto& [title, candidate] : runner.candidates()) {
        const std::vector<double> scores = runner.scoresOf(candidate);
        if (scores.empty() || current.empty()) {
            continue;
        }
        const Assessment assessment = runner.assess(candidate);
        Gap gap{.changes = candidate.changes,
                .trials = static_cast<int>(scores.size()),
                .gain = meanOf(scores) - meanOf(current),
                .margin = marginBetween(scores, current),
                .mends = assessment.hasFewerFaultsThan(today),
                .hidesACost = assessment.hidesACost,
                .fault = today.hasFewerFaultsThan(assessment) && !assessment.starvesByChance ? assessment.fault() : ""};
        // A candidate that is ruled out is reported only if it is plainly ahead.
        const double most = gap.needsMoreTrials() ? gap.gain + gap.margin : gap.gain;
        if (gap.mends || most > std::log1p(smallGain)) {
            gaps.push_back(std::move(gap));
        }
    }
    std::ranges::stable_sort(gaps, std::greater(), [](const Gap& gap) {
        return std::tuple(gap.fault.empty(), gap.trials >= leastRoundsForAVerdict, gap.mends, gap.gain);
    });
    return gaps;
}

} // namespace pragmascope
