#include "core/result/settling.h"
#include "core/result/trend.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope::bench {
namespace {

constexpr Target withinFifteenPercent{Bound::AtMost, 0.15};

// The distance of a ratio from 1, whichever way. The ratio's own interval goes in the detail.
Figure gapOf(const std::string& title, const std::vector<double>& ratios) {
    const Estimate ratio = geometricMeanOf(ratios);
    const auto [least, most] = std::ranges::minmax(ratios);
    return {title,
            Unit::Share,
            {std::abs(ratio.value - 1)},
            withinFifteenPercent,
            fmt::format("ratio {:.2f}; single rounds {:.2f} to {:.2f}", ratio.value, least, most)};
}

// A starved group finishes a handful of operations, whose thirds say nothing.
bool isAtWork(const CellResult& cell, std::size_t group) {
    return cell.figures(group)->opsPerSecond >= 100;
}

} // namespace

void measureSteadiness(const Effort& effort, Report& report) {
    const Result whole = resultOf(effort.headline(), {"run.rounds=" + std::to_string(effort.repeats(5))});
    for (const CellResult& cell : whole.cells) {
        for (std::size_t group = 0; group < whole.experiment.groups.size(); ++group) {
            std::vector<double> ratios;
            for (const TrialRecord* trial :
                 isAtWork(cell, group) ? cell.counted() : std::vector<const TrialRecord*>()) {
                const Duration third = trial->measured / 3;
                ratios.push_back(rateBetween(*trial, group, 2 * third, trial->measured) /
                                 rateBetween(*trial, group, 0s, third));
            }
            if (!ratios.empty()) {
                report.add(gapOf("Thirds: " + cell.cell.label + ", " + whole.experiment.groups[group], ratios));
            }
        }
    }
    const Result lengths = resultOf(effort.headline(), {"pragmas.journal_mode=wal", "groups.writer.rate=1000, max",
                                                        effort.quick ? "run.duration=500ms,1s" : "run.duration=5s,30s",
                                                        "run.rounds=" + std::to_string(effort.repeats(4))});
    for (std::size_t cell = 0; cell < lengths.cells.size(); cell += 2) {
        for (const std::string& group : lengths.experiment.groups) {
            const Metric rate{group, &fieldNamed("ops_per_s")};
            std::vector<double> ratios = roundsOf(lengths, lengths.cells[cell + 1], rate);
            std::ranges::transform(ratios, roundsOf(lengths, lengths.cells[cell], rate), ratios.begin(),
                                   std::divides());
            report.add(gapOf(lengths.cells[cell + 1].cell.label + " ÷ short, " + group, ratios));
        }
    }
}

void measureSettling(const Effort& effort, Report& report) {
    constexpr Duration budget = 2min;
    for (const std::string rate : {"0", "1000"}) {
        const Experiment experiment =
            effort.headline({"pragmas.journal_mode=wal", "groups.writer.rate=" + rate, "pragmas.mmap_size=256MiB,0"});
        const TimePoint began = Clock::now();
        const Result result = resultOf(experiment, {}, UntilSettled{effort.quick ? 10s : budget});
        const Comparison found = compare(result, 0, 1, experiment.headlineMetric());
        report.add(
            {"Settling mmap, writer at " + rate + ": time",
             Unit::Seconds,
             {toSeconds(Clock::now() - began)},
             Target{Bound::AtMost, toSeconds(budget)},
             formatCount(found.rounds, "round") + (unsettledComparisonsOf(result).empty() ? "" : ", unsettled")});
        report.add({"  its margin",
                    Unit::Share,
                    {found.interval.value().high / *found.ratio - 1},
                    Target{Bound::AtMost, worthKnowing - 1},
                    "off ÷ on is " + formatRatio(*found.ratio) + ", " + formatRatios(*found.interval)});
    }
}

} // namespace pragmascope::bench
