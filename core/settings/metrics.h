#pragma once

#include "core/protocol/tally.h"

#include <span>

namespace pragmascope {

/// What one group did in one cell, over all its rounds.
struct GroupFigures {
    Tally tally;
    double opsPerSecond = 0;            ///< The median of the rounds.
    Duration measured{};                ///< The time in which the group was at work, summed over the rounds.
    std::vector<WorkerCount> workers{}; ///< Empty for one operation of a mix, and until the workers have stopped.
    bool ofOnePart = false;             ///< Of a mix, whose turns and commits belong to no one operation.
};

enum class Measure { Count, PerSecond, Milliseconds, Bytes, Share };

/// What a field tells of, which decides how it is compared and where it has a value.
enum class MetricKind {
    Other,
    Work,      ///< Operations done.
    Commits,   ///< Of a whole group, as the next two are.
    OneWorker, ///< The commits of the luckiest or unluckiest.
    Backlog,
    Percentile, ///< Of latency.
    Worst,      ///< The longest latency.
    ServiceTime,
    Busy, ///< Only SQLite has it.
};

/// One row of the metrics table: a number of a group in the result file.
struct Field {
    /// One with a dot lies in an object of its own: "time_share.cpu".
    std::string_view name;
    /// In a heading. A "{}" stands for what the group does: "read" or "write".
    std::string_view title;
    Measure measure;
    /// Empty when nothing was measured.
    std::optional<double> (*read)(const GroupFigures&);
    MetricKind metricKind = MetricKind::Other;
    /// The highest percentile on show when this field is. The table always has the p99.
    double highestPercentile = 99;

    /// It adds up over rounds, where the others stand for a single one.
    bool isTotal() const { return measure == Measure::Count || (measure == Measure::Milliseconds && !isLatency()); }
    bool isLatency() const {
        return metricKind == MetricKind::Percentile || metricKind == MetricKind::Worst ||
               metricKind == MetricKind::ServiceTime;
    }
    /// The one highest or lowest value, whose mean over rounds would say nothing.
    bool isExtreme() const { return metricKind == MetricKind::Worst || metricKind == MetricKind::OneWorker; }
    /// One operation of a mix has no such figure.
    bool isOfWholeGroups() const {
        return metricKind == MetricKind::Commits || metricKind == MetricKind::OneWorker ||
               metricKind == MetricKind::Backlog || isNested();
    }
    bool isNested() const { return leaf() != name; }
    std::string_view leaf() const { return name.substr(name.find('.') + 1); }
    /// It counts work done. For the others, such as latency and errors, less is better.
    bool moreIsBetter() const {
        return metricKind == MetricKind::Work || metricKind == MetricKind::Commits ||
               metricKind == MetricKind::OneWorker;
    }
};

std::span<const Field> allFields();
/// For the names in the table, so it throws std::logic_error on any other.
const Field& fieldNamed(std::string_view name);

enum class WalSize { Peak, AtTheEnd };
enum class Lost { Rows, Time };

/// "GROUP.FIELD" or "GROUP.OPERATION.FIELD"; or one of a whole trial, which has no group and no field:
/// "wal_peak_bytes", "wal_end_bytes", "lost_rows" or "lost_ms".
struct Metric {
    std::string group;
    const Field* field = nullptr;
    std::string operation{}; ///< Empty is the whole group.
    WalSize wal = WalSize::Peak;
    std::optional<Lost> lost{}; ///< In place of `wal`.

    /// Throws InputError, with the nearest valid spelling. Any operation's name is taken.
    static Metric parse(std::string_view text, std::span<const std::string> groups);

    std::string text() const;
    Measure measure() const;
    bool isLatency() const { return field && field->isLatency(); }
    bool operator==(const Metric&) const = default;
};

/// With its unit, except for a rate, whose heading carries it. A dash if it is empty.
std::string formatMeasure(Measure measure, std::optional<double> value);

/// The same, with "≥" before a latency that rests on an operation that had not finished.
std::string formatField(const Field& field, const GroupFigures& figures);

} // namespace pragmascope
