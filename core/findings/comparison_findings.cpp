#include "core/findings/cell_evidence.h"
#include "core/result/durability.h"
#include "core/result/settling.h"
#include "core/summaries/answer_wording.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

/// Scatter that leaves a verdict open is worth a mention sooner than scatter that only blurs a figure.
constexpr double noisyIfUndecided = 0.05;
constexpr double noisyAnyway = 0.2;
constexpr double roughlyKnown = 1.25;

Finding noisy(const Result& result, const RatioEstimate& estimate, const std::string& what, double factor,
              const std::string& aim) {
    const int needed =
        std::max(roundsToShow(factor, estimate.scatter, riskOfLook(result.looks + 1)), estimate.rounds + 1);
    const double spread = std::exp(estimate.scatter);
    const std::string scatter =
        spread < 1.9 ? "about " + formatShare(spread - 1) : "a factor of " + formatNumber(std::round(spread * 10) / 10);
    Finding finding{FindingKind::Noisy,
                    estimate.differs() && result.experiment.comparedAxis() ? "The gap is real, but its size is rough"
                                                                           : "The rounds disagreed",
                    "The rounds varied by " + scatter,
                    fmt::format("{} varied by {} from round to round. It would take ", what, scatter),
                    std::nullopt,
                    estimate.scatter};
    const int more = needed - estimate.rounds;
    if (more > limits::rounds - result.roundsBegun()) {
        finding.evidence += fmt::format("some {} rounds {}, past the limit of {}. Try longer trials or a quieter "
                                        "machine.",
                                        formatNumber(needed), aim, limits::rounds);
    } else {
        finding.evidence += fmt::format("about {} rounds in all {}.", needed, aim);
        finding.nextStep = {"Run " + formatCount(more, "more round"), Finding::MoreRounds{more}};
    }
    return finding;
}

std::optional<Finding> noiseIn(const Result& result, const CellResult& cell) {
    const Metric metric = result.experiment.headlineMetric();
    const std::string toPinItDown = "to know the figure to within " + formatShare(roughlyKnown - 1);
    if (!result.experiment.comparedAxis()) {
        const std::vector<double> rounds = roundsOf(result, cell, metric);
        const RatioEstimate alone = pairedRatio(rounds, std::vector(rounds.size(), 1.0), {}, result.risk());
        const bool rough = alone.interval && alone.scatter >= noisyAnyway;
        return rough && alone.interval->high > *alone.ratio * roughlyKnown
                   ? std::optional(
                         noisy(result, alone, capitalised(subjectOf(result, metric)), roughlyKnown, toPinItDown))
                   : std::nullopt;
    }
    if (!cell.cell.baseline) {
        return std::nullopt;
    }
    const Comparison comparison = compare(result, *cell.cell.baseline, &cell - result.cells.data(), metric);
    if (!comparison.interval) {
        return std::nullopt;
    }
    const std::string what = fmt::format("For {}, the ratio between this case and “{}”", subjectOf(result, metric),
                                         result.cells[comparison.baseline].cell.label);
    const double margin = comparison.interval->high / *comparison.ratio;
    if (!comparison.differs() && comparison.scatter >= noisyIfUndecided && margin > worthKnowing) {
        const double gap = std::max({*comparison.ratio, 1 / *comparison.ratio, worthKnowing});
        return noisy(result, comparison, what, gap, "to show a gap of " + formatRatio(gap));
    }
    return comparison.scatter >= noisyAnyway && margin > roughlyKnown
               ? std::optional(noisy(result, comparison, what, roughlyKnown, toPinItDown))
               : std::nullopt;
}

} // namespace

void findObstaclesToComparing(const CellEvidence& evidence, std::vector<Finding>& findings) {
    const Result& result = evidence.result;
    const CellResult& cell = evidence.cell;
    // While rounds are still coming, a word on their scatter would be one more look at them.
    if (auto noise = isOver(result.status) ? noiseIn(result, cell) : std::nullopt) {
        findings.push_back(std::move(*noise));
    }
    if (cell.cell.baseline) {
        const CellResult& baseline = result.cells[*cell.cell.baseline];
        const AnswerWording wording(result);
        if (const auto gap =
                describeDurabilityGap(cell, "the database with " + wording.side(&cell - result.cells.data()), baseline,
                                      "the one with " + wording.side(*cell.cell.baseline))) {
            findings.push_back({FindingKind::DurabilityDiffers, "The cases are not equally safe", "After a power cut",
                                capitalised(*gap) + ". Part of any gap in speed may be the price of that."});
        }
    }
}

} // namespace pragmascope
