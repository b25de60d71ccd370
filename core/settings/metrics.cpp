#include "core/settings/metrics.h"

#include "core/settings/probe_fields.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace pragmascope {
namespace {

using Figure = std::optional<double>;

template <Histogram Tally::* Which, int PerTenThousand>
Figure percentile(const GroupFigures& figures) {
    // Where everything failed, the last attempts are all that is in the histogram, and would pass for a fine latency.
    if (figures.tally.successes == 0 && figures.tally.errors() > 0) {
        return std::nullopt;
    }
    const auto duration = (figures.tally.*Which).percentile(PerTenThousand / 10'000.0);
    return duration ? Figure(toMilliseconds(*duration)) : std::nullopt;
}

// An operation that failed after a long wait kept its caller waiting just as long.
Figure worst(const GroupFigures& figures) {
    return figures.tally.slowestFailed() ? toMilliseconds(figures.tally.longestFailure)
                                         : percentile<&Tally::latency, 10'000>(figures);
}

template <std::int64_t Tally::* Which>
Figure count(const GroupFigures& figures) {
    return static_cast<double>(figures.tally.*Which);
}

template <std::int64_t Tally::* Which>
Figure countOfGroup(const GroupFigures& figures) {
    return figures.isPartOfMix ? std::nullopt : count<Which>(figures);
}

template <std::int64_t Tally::* Which>
Figure rowCount(const GroupFigures& figures) {
    return figures.tally.rowsUncounted ? std::nullopt : count<Which>(figures);
}

template <class Order>
Figure workerCommits(const GroupFigures& figures) {
    const auto first = std::ranges::min_element(figures.workers, Order(), &WorkerCount::commits);
    return first == figures.workers.end() ? std::nullopt : Figure(static_cast<double>(first->commits));
}

constexpr std::array fields{
    Field{"ops", "{}s", Measure::Count, count<&Tally::successes>, MetricKind::Work},
    Field{"ops_per_s", "{}s/s", Measure::PerSecond, [](const GroupFigures& of) -> Figure { return of.opsPerSecond; },
          MetricKind::Work},
    Field{"p50_ms", "{} p50", Measure::Milliseconds, percentile<&Tally::latency, 5000>, MetricKind::Percentile},
    Field{"p95_ms", "{} p95", Measure::Milliseconds, percentile<&Tally::latency, 9500>, MetricKind::Percentile},
    Field{"p99_ms", "{} p99", Measure::Milliseconds, percentile<&Tally::latency, 9900>, MetricKind::Percentile},
    Field{"p999_ms", "{} p99.9", Measure::Milliseconds, percentile<&Tally::latency, 9990>, MetricKind::Percentile,
          99.9},
    Field{"p9999_ms", "{} p99.99", Measure::Milliseconds, percentile<&Tally::latency, 9999>, MetricKind::Percentile,
          99.99},
    Field{"max_ms", "worst {}", Measure::Milliseconds, worst, MetricKind::Worst},
    Field{"service_p50_ms", "{} service p50", Measure::Milliseconds, percentile<&Tally::service, 5000>,
          MetricKind::ServiceTime},
    Field{"service_p99_ms", "{} service p99", Measure::Milliseconds, percentile<&Tally::service, 9900>,
          MetricKind::ServiceTime},
    Field{"backlog", "backlog", Measure::Count, countOfGroup<&Tally::backlog>, MetricKind::Backlog},
    Field{"busy_errors", "BUSY errors", Measure::Count,
          [](const GroupFigures& of) -> Figure { return static_cast<double>(of.tally.busyErrors()); },
          MetricKind::Busy},
    Field{"busy_waits", "BUSY waits", Measure::Count, count<&Tally::busyWaits>, MetricKind::Busy},
    Field{"busy_wait_ms", "BUSY wait time", Measure::Milliseconds,
          [](const GroupFigures& of) -> Figure { return toMilliseconds(of.tally.busyWaitTime); }, MetricKind::Busy},
    Field{"unfinished", "unfinished {}s", Measure::Count, count<&Tally::unfinished>},
    Field{"failed", "failed {}s", Measure::Count,
          [](const GroupFigures& of) -> Figure { return static_cast<double>(of.tally.errors()); }},
    Field{"retries", "retries", Measure::Count, count<&Tally::retries>},
    Field{"commits", "commits", Measure::Count, countOfGroup<&Tally::commits>, MetricKind::Commits},
    Field{"worker_commits_min", "unluckiest worker's commits", Measure::Count, workerCommits<std::less<>>,
          MetricKind::OneWorker},
    Field{"worker_commits_max", "luckiest worker's commits", Measure::Count, workerCommits<std::greater<>>,
          MetricKind::OneWorker},
    Field{"rows_returned", "rows returned", Measure::Count, rowCount<&Tally::rowsReturned>, MetricKind::Work},
    Field{"rows_changed", "rows changed", Measure::Count, rowCount<&Tally::rowsChanged>, MetricKind::Work},
};

} // namespace

std::span<const Field> allFields() {
    static const std::vector<Field> all = [] {
        std::vector<Field> joined(fields.begin(), fields.end());
        std::ranges::copy(probeFields(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

const Field& fieldNamed(std::string_view name) {
    for (const Field& field : allFields()) {
        if (field.name == name) {
            return field;
        }
    }
    throw std::logic_error("no field named " + std::string(name));
}

Metric Metric::parse(std::string_view text, std::span<const std::string> groups) {
    std::vector<std::string> spellings;
    for (Metric metric : {Metric{.wal = WalSize::Peak}, Metric{.wal = WalSize::AtTheEnd}, Metric{.lost = Lost::Rows},
                          Metric{.lost = Lost::Time}}) {
        if (spellings.emplace_back(metric.text()) == text) {
            return metric;
        }
    }
    const auto firstDot = text.find('.');
    const auto secondDot = text.find('.', firstDot + 1);
    const std::string second(secondDot == std::string_view::npos ? ""
                                                                 : text.substr(firstDot + 1, secondDot - firstDot - 1));

    for (const std::string& group : groups) {
        for (const Field& field : allFields()) {
            // The second word is an operation, unless it begins the field's own name.
            const bool beginsTheField = field.name.starts_with(second + ".");
            if (Metric metric{group, &field, beginsTheField ? "" : second};
                spellings.emplace_back(metric.text()) == text) {
                return metric;
            }
        }
    }
    throw InputError("unknown metric " + quote(text) + didYouMean(text, spellings));
}

Measure Metric::measure() const {
    if (lost) {
        return lost == Lost::Rows ? Measure::Count : Measure::Milliseconds;
    }
    return field ? field->measure : Measure::Bytes;
}

std::string Metric::text() const {
    if (lost) {
        return lost == Lost::Rows ? "lost_rows" : "lost_ms";
    }
    if (!field) {
        return wal == WalSize::Peak ? "wal_peak_bytes" : "wal_end_bytes";
    }
    return group + "." + (operation.empty() ? "" : operation + ".") + std::string(field->name);
}

std::string formatMeasure(Measure measure, std::optional<double> value) {
    if (!value) {
        return "–";
    }
    switch (measure) {
    case Measure::Count:
        return formatCount(std::llround(*value));
    case Measure::PerSecond:
        return formatNumber(*value);
    case Measure::Milliseconds:
        return formatDuration(fromSeconds(*value / 1000), Zeros::Keep);
    case Measure::Share:
        return formatShare(*value);
    case Measure::Bytes:
        break;
    }
    return formatBytes(std::llround(*value), Zeros::Keep);
}

std::string formatField(const Field& field, const GroupFigures& figures) {
    const Figure value = field.read(figures);
    const bool lowerBound = field.metricKind == MetricKind::Worst
                                ? figures.tally.slowestIsUnfinished()
                                : field.metricKind == MetricKind::Percentile && figures.tally.successes == 0;
    const bool failed = field.metricKind == MetricKind::Worst && !lowerBound && figures.tally.slowestFailed();
    return (value && lowerBound ? "≥" : "") + formatMeasure(field.measure, value) + (failed ? " (failed)" : "");
}

} // namespace pragmascope
