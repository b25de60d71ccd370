#include "tests/bench/report.h"

#include "core/datasets/scratch_folder.h"
#include "core/support/format.h"
#include "core/support/host.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <iostream>

namespace pragmascope::bench {
namespace {

std::string textOf(Unit unit, double value) {
    switch (unit) {
    case Unit::Ratio:
        return fmt::format("{:.3f}", value);
    case Unit::Share:
        return fmt::format("{:.1f}%", value * 100);
    case Unit::Seconds:
        return formatDuration(fromSeconds(value));
    case Unit::Bytes:
        return formatBytes(static_cast<std::int64_t>(value));
    }
    return {};
}

void printRow(std::string_view title, std::string_view value, std::string_view interval, std::string_view target,
              std::string_view verdict, std::string_view detail) {
    std::cout << fmt::format("{:<36} {:>8}  {:<18} {:<9} {:<7} {}\n", title, value, interval, target, verdict, detail)
              << std::flush;
}

std::string_view verdictOn(const Figure& figure, const Target& target) {
    if (figure.missed()) {
        return "MISSED";
    }
    const double value = figure.estimate.value;
    const auto [low, high] = figure.estimate.interval.value_or(Estimate::Interval{value, value});
    const bool met = target.bound == Bound::AtLeast ? low >= target.value : high <= target.value;
    return met ? "met" : "unsure";
}

} // namespace

bool Figure::missed() const {
    if (!target) {
        return false;
    }
    const auto [low, high] = estimate.interval.value_or(Estimate::Interval{estimate.value, estimate.value});
    return target->bound == Bound::AtLeast ? high < target->value : low > target->value;
}

Report::Report() {
    std::cout << fmt::format("{} · {} · {} · {} · {} · SQLite {}\n\n", host::cpuModel(),
                             formatCount(host::cores(), "core"), formatBytes(host::memoryBytes()), host::kernel(),
                             host::filesystemOf(cacheFolder()), sqlite3_libversion());
    printRow("", "Figure", "95% interval", "Target", "", "");
}

void Report::add(const Figure& figure) {
    std::string interval;
    if (const auto& bounds = figure.estimate.interval) {
        interval = textOf(figure.unit, bounds->low) + " to " + textOf(figure.unit, bounds->high);
    }
    std::string target;
    std::string verdict;
    if (figure.target) {
        target = (figure.target->bound == Bound::AtLeast ? "≥ " : "≤ ") + textOf(figure.unit, figure.target->value);
        verdict = verdictOn(figure, *figure.target);
    }
    printRow(figure.title, textOf(figure.unit, figure.estimate.value), interval, target, verdict, figure.detail);
    allMet_ = allMet_ && !figure.missed();
}

void Report::addFailure(std::string_view section, std::string_view cause) {
    printRow(section, "", "", "", "FAILED", cause);
    allMet_ = false;
}

} // namespace pragmascope::bench
