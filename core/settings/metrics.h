#pragma once

#include "core/protocol/tally.h"

#include <span>

namespace pragmascope {

/// What one group did in one cell, over all its rounds.
struct GroupFigures {
    Tally tally;
    double opsPerSecond = 0;            ///< The median of the rounds' rates.
    Duration measured{};                ///< The time in which the group was at work, summed over the rounds.
    std::vector<WorkerCount> workers{}; ///< The list is empty for one operation of a mix, and until workers stop.
    bool isPartOfMix = false;           ///< The figures are for one operation of a mix, so have no commits or backlog.
};

enum class Measure { Count, PerSecond, Milliseconds, Bytes, Share };

/// What a field measures, which decides how the field is compared and where it has a value.
enum class MetricKind {
    Other,
    Work,      ///< Operations that succeeded, or their rows.
    Commits,   ///< Commits, OneWorker and Backlog are measured for a whole group, never for one operation.
    OneWorker, ///< The commits of the worker that made the most, or the fewest.
    Backlog,
    Percentile, ///< A percentile of latency.
    Worst,      ///< The longest latency, of a success or a failure.
    ServiceTime,
    Busy, ///< SQLITE_BUSY errors and waits, which no other engine has.
};

/// One row of the metrics table: a number of a group in the result file.
struct Field {
    /// A name with a dot, such as "time_share.cpu", is stored in a nested JSON object.
    std::string_view name;
    /// The title is used in headings. A "{}" stands for what the group does: "read" or "write".
    std::string_view title;
    Measure measure;
    /// The function returns nothing when the field was not measured.
    std::optional<double> (*read)(const GroupFigures&);
    MetricKind metricKind = MetricKind::Other;
    /// The highest percentile on show when this field is. The table always has the p99.
    double highestPercentile = 99;

    /// A total adds up over rounds, while any other field stands for a single round.
    bool isTotal() const { return measure == Measure::Count || (measure == Measure::Milliseconds && !isLatency()); }
    bool isLatency() const {
        return metricKind == MetricKind::Percentile || metricKind == MetricKind::Worst ||
               metricKind == MetricKind::ServiceTime;
    }
    /// An extreme is the single highest or lowest value, whose mean over rounds would say nothing.
    bool isExtreme() const { return metricKind == MetricKind::Worst || metricKind == MetricKind::OneWorker; }
    /// Says whether only a whole group has this field, and one operation of a mix does not.
    bool isOfWholeGroups() const {
        return metricKind == MetricKind::Commits || metricKind == MetricKind::OneWorker ||
               metricKind == MetricKind::Backlog || isNested();
    }
    bool isNested() const { return leaf() != name; }
    std::string_view leaf() const { return name.substr(name.find('.') + 1); }
    /// More is better for a field that counts work done. For latency, errors and the rest, less is better.
    bool moreIsBetter() const {
        return metricKind == MetricKind::Work || metricKind == MetricKind::Commits ||
               metricKind == MetricKind::OneWorker;
    }
};

std::span<const Field> allFields();
/// Throws std::logic_error for a name that is not in the metrics table, so never pass a user's text.
const Field& fieldNamed(std::string_view name);

enum class WalSize { Peak, AtTheEnd };
enum class Lost { Rows, Time };

/// A metric names one figure: "GROUP.FIELD" or "GROUP.OPERATION.FIELD". The metrics of a whole trial have no group and
/// no field: "wal_peak_bytes", "wal_end_bytes", "lost_rows" and "lost_ms".
struct Metric {
    std::string group;
    const Field* field = nullptr;
    std::string operation{}; ///< An empty name means the whole group.
    WalSize wal = WalSize::Peak;
    std::optional<Lost> lost{}; ///< When this is set, `wal` is ignored.

    /// Throws InputError, with the nearest valid spelling. The operation's name is not checked.
    static Metric parse(std::string_view text, std::span<const std::string> groups);

    std::string text() const;
    Measure measure() const;
    bool isLatency() const { return field && field->isLatency(); }
    bool operator==(const Metric&) const = default;
};

/// Formats a value with its unit, except for a rate, whose heading carries the unit. No value gives a dash.
std::string formatMeasure(Measure measure, std::optional<double> value);

/// Formats a field likewise, with "≥" before a latency that rests on an operation that had not finished, and "(failed)"
/// after a worst latency that ended in an error.
std::string formatField(const Field& field, const GroupFigures& figures);

} // namespace pragmascope
