#include "core/experiment/plan.h"

#include "core/support/format.h"
#include "core/support/random.h"

namespace pragmascope {

std::vector<PlannedTrial> planOf(const Experiment& experiment) {
    const std::size_t cells = cellsOf(experiment).size();
    Random random(experiment.settings.get<std::int64_t>(Section::Run, "seed"));
    std::vector<PlannedTrial> plan;
    for (int round = 0; round < experiment.rounds(); ++round) {
        const std::size_t first = plan.size();
        for (std::size_t cell = 0; cell < cells; ++cell) {
            plan.push_back({cell, round});
            if (experiment.rounds() > 1) {
                // Fisher and Yates's shuffle. std::shuffle would give another order with another standard library.
                std::swap(plan.back(), plan[first + random.next() % (cell + 1)]);
            }
        }
    }
    return plan;
}

Duration expectedTimeOf(const Cell& cell) {
    const Settings& settings = cell.settings;
    const Duration around = 50ms + fromSeconds(0.6 * settings.get<double>(Section::Dataset, "scale"));
    return settings.get<Duration>(Section::Run, "warmup") + settings.get<Duration>(Section::Run, "duration") + around;
}

Duration expectedTimeOf(const Experiment& experiment) {
    Duration round{};
    for (const Cell& cell : cellsOf(experiment)) {
        round += expectedTimeOf(cell);
    }
    return round * experiment.rounds();
}

std::string describeSize(const Experiment& experiment) {
    const int rounds = experiment.rounds();
    return formatCount(std::ssize(cellsOf(experiment)), "cell") +
           (rounds > 1 ? " × " + formatCount(rounds, "round") : "") + " · about " + roughly(expectedTimeOf(experiment));
}

std::string roughly(Duration duration) {
    if (duration >= 2min) {
        return formatDuration(std::chrono::round<std::chrono::minutes>(duration));
    }
    return std::to_string(std::max(std::chrono::round<std::chrono::seconds>(duration), 1s).count()) + " s";
}

} // namespace pragmascope
