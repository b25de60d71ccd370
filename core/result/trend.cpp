#include "core/result/trend.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr double leastTrend = 1.3;
/// Neighbouring samples are alike, which the test does not allow for. A small risk makes up for that.
constexpr double riskOfAFalseTrend = 0.01;
constexpr double fewestOperationsInAThird = 50;

std::vector<double> ratesBetween(const TrialRecord& trial, std::size_t group, Duration from, Duration to) {
    std::vector<double> rates;
    for (const Point& point : trial.points) {
        if (const Duration middle = point.end - point.length / 2; middle > from && middle <= to) {
            rates.push_back(point.perSecond(point.groups.at(group).ops));
        }
    }
    return rates;
}

bool walKeptGrowing(const TrialRecord& trial) {
    constexpr std::int64_t twiceTheUsualWal = 8 << 20;
    const std::int64_t halfway = trial.points[trial.points.size() / 2].walBytes;
    return trial.walEndBytes > twiceTheUsualWal && trial.walEndBytes > halfway + halfway / 10;
}

// The WAL of many an ordinary workload grows too, which is no reason to pass over its trend.
bool isAboutTheWal(const Result& result, const CellResult& cell) {
    const Metric metric = result.experiment.headlineMetric();
    return (!metric.field && !metric.lost) ||
           std::ranges::any_of(cell.spec.workload.groups, [](const GroupSpec& group) {
               const bool holdsASnapshot = group.transaction.hold > 0s && !group.does(Activity::Write);
               return holdsASnapshot || group.pragma("wal_autocheckpoint") == PragmaValue(0);
           });
}

} // namespace

bool changesByDesign(const CellResult& cell) {
    return cell.spec.osCache == OsCache::Cold ||
           std::ranges::any_of(cell.spec.workload.groups, [](const GroupSpec& group) {
               return !group.idle() && (group.pace.start || group.pace.stop || group.pace.count);
           });
}

double rateBetween(const TrialRecord& trial, std::size_t group, Duration from, Duration to) {
    std::int64_t operations = 0;
    Duration length{};
    for (const Point& point : trial.points) {
        if (const Duration middle = point.end - point.length / 2; middle > from && middle <= to) {
            operations += point.groups.at(group).ops;
            length += point.length;
        }
    }
    return length > 0s ? static_cast<double>(operations) / toSeconds(length) : 0;
}

std::optional<Trend> trendOf(const Result& result, const CellResult& cell, std::size_t group) {
    std::vector<const TrialRecord*> trials = cell.counted();
    std::erase_if(trials, [](const TrialRecord* trial) {
        return trial->disturbance() || trial->shortenedTo || trial->points.size() < 4;
    });
    if (trials.empty() || cell.spec.live() || changesByDesign(cell)) {
        return std::nullopt;
    }
    Trend trend;
    double middle = 0;
    std::vector<double> earlyRates;
    std::vector<double> lateRates;
    for (const TrialRecord* trial : trials) {
        const Duration third = trial->measured / 3;
        const auto rounds = static_cast<double>(trials.size());
        trend.early += rateBetween(*trial, group, 0s, third) / rounds;
        middle += rateBetween(*trial, group, third, 2 * third) / rounds;
        trend.late += rateBetween(*trial, group, 2 * third, trial->measured) / rounds;
        std::ranges::copy(ratesBetween(*trial, group, 0s, third), std::back_inserter(earlyRates));
        std::ranges::copy(ratesBetween(*trial, group, 2 * third, trial->measured), std::back_inserter(lateRates));
    }
    const auto [low, high] = std::minmax(trend.early, trend.late);
    const double third = toSeconds(trials.front()->measured) / 3;
    const double slack = (high - low) / 4;
    const bool isLarge = high >= low * leastTrend && high * third >= fewestOperationsInAThird;
    const bool goesOneWay = middle >= low - slack && middle <= high + slack;
    const bool followsTheWal = !trend.rises() && walKeptGrowing(*trials.front()) && isAboutTheWal(result, cell);
    return isLarge && goesOneWay && !followsTheWal &&
                   unpairedRatio(lateRates, earlyRates, {1 / third}, riskOfAFalseTrend).differs()
               ? std::optional(trend)
               : std::nullopt;
}

} // namespace pragmascope
