#include "core/summaries/summary_table.h"

#include "core/settings/phrases.h"
#include "core/summaries/captions.h"
#include "core/summaries/watch_summaries.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace pragmascope {
namespace {

// The headings of an experiment's own columns all name their group, or none does: "p99", "readers: worst".
std::string headingOf(const Result& result, const Metric& metric) {
    if (!metric.field) {
        return titleOf(result, metric);
    }
    const std::string_view title = isLength(result, metric) ? "length" : metric.field->title;
    std::string quantity = title.starts_with("{} ") ? std::string(title.substr(3)) : quantityOf(result, metric);
    if (title.ends_with(" {}")) {
        quantity = title.substr(0, title.size() - 3);
    }
    std::string whose = result.experiment.groups.size() > 1 ? metric.group : "";
    whose += (whose.empty() || metric.operation.empty() ? "" : ", ") + metric.operation;
    return whose.empty() ? capitalised(quantity) : whose + ": " + quantity;
}

// Settling stops measuring a case once its comparison is settled.
bool hasUnequalRounds(const Result& result) {
    const auto [fewest, most] =
        std::ranges::minmax(mapped(result.cells, [](const CellResult& cell) { return cell.counted().size(); }));
    return result.status == Status::Completed && fewest > 0 && fewest != most;
}

class TableBuilder {
public:
    TableBuilder(const Result& result, PublishedColumns published) : result_(result), published_(published) {
        table_.rows.resize(result.cells.size());
        for (const CellResult& cell : result.cells) {
            const std::string remark(cell.remark());
            table_.cells.push_back(table_.labels.size());
            table_.labels.push_back(cell.cell.label + (remark.empty() ? "" : " (" + remark + ")"));
        }
    }

    // In live play, an operation that has yet to end is in no histogram.
    static std::optional<Duration> stillWaitingIn(const CellResult& cell, std::size_t group) {
        const bool playing = cell.spec.live() && cell.status == Status::Running && !cell.trials.back().points.empty();
        return playing ? cell.trials.back().points.back().groups.at(group).stalledFor : std::nullopt;
    }

    void addMetric(const Metric& metric, const std::string& title, const std::string& help) {
        if (std::ranges::count(shown_, metric) > 0) {
            return;
        }
        shown_.push_back(metric);
        addColumn({title, help}, [&](const CellResult& cell) {
            if (!metric.field) {
                return formatMeasure(metric.measure(), result_.valueOf(metric, cell));
            }
            const std::size_t group = result_.groupIndex(metric.group);
            const auto figures = cell.figures(group, metric.operation);
            if (const auto waiting = stillWaitingIn(cell, group);
                figures && metric.field->metricKind == MetricKind::Worst && metric.operation.empty() &&
                waiting > std::max(figures->tally.latency.longest(), figures->tally.longestFailure)) {
                return "≥" + formatDuration(*waiting, Zeros::Keep);
            }
            return figures && cell.canHave(*metric.field) && !cell.spec.workload.groups.at(group).idle()
                       ? formatField(*metric.field, *figures)
                       : formatMeasure(metric.measure(), {});
        });
        if (published_ == PublishedColumns::All || metric == result_.experiment.headlineMetric()) {
            addPublished(metric);
        }
    }

    enum class Engines { Any, OnlySqlite };

    template <class CountOf>
    void addTotal(SummaryTable::Column column, Engines engines, CountOf countOf) {
        addColumn(std::move(column), [&](const CellResult& cell) {
            std::optional<double> total;
            for (const TrialRecord* trial : cell.counted()) {
                for (const Tally& tally : trial->tallies) {
                    total = total.value_or(0) + static_cast<double>(std::invoke(countOf, tally));
                }
            }
            return formatMeasure(Measure::Count,
                                 engines == Engines::Any || cell.spec.onSqlite() ? total : std::nullopt);
        });
    }

    void dropLastColumnIfOnly(std::initializer_list<std::string_view> texts) {
        if (std::ranges::all_of(table_.rows,
                                [&](const auto& row) { return std::ranges::count(texts, row.back()) > 0; })) {
            table_.columns.pop_back();
            for (auto& row : table_.rows) {
                row.pop_back();
            }
        }
    }

    void addLength(const std::string& help) {
        addColumn({"Measured for", help},
                  [](const CellResult& cell) { return formatDuration(cell.measured(), Zeros::Keep); });
    }

    SummaryTable take() { return std::move(table_); }

private:
    template <class TextOf>
    void addColumn(SummaryTable::Column column, TextOf textOf) {
        table_.columns.push_back(std::move(column));
        for (std::size_t row = 0; row < result_.cells.size(); ++row) {
            table_.rows[row].push_back(textOf(result_.cells[row]));
        }
    }

    void addPublished(const Metric& metric) {
        std::vector<std::string> sources;
        addColumn({"Published", "", true}, [&](const CellResult& cell) -> std::string {
            const auto citation = publishedFigure(result_.experiment, cell.cell.settings, metric);
            if (!citation) {
                return "–";
            }
            if (!citation->source.empty()) {
                addIfNew(sources, citation->source);
                addIfNew(table_.sources, citation->source);
            }
            return formatPublished(metric.measure(), citation->value);
        });
        table_.columns.back().help = listOf(sources, "and");
        dropLastColumnIfOnly({"–"});
    }

    const Result& result_;
    PublishedColumns published_;
    std::vector<Metric> shown_;
    SummaryTable table_;
};

// A group that runs once has no percentiles. What matters is what it did to the others.
void addImpactOnOthers(TableBuilder& table, const Result& result) {
    for (std::size_t group = 0; group < result.experiment.groups.size(); ++group) {
        if (const Metric worst{result.experiment.groups[group], &fieldNamed("max_ms")}; !runsOnce(result, group)) {
            table.addMetric(worst, titleOf(result, worst), "The longest stall of " + theGroup(worst.group));
        }
    }
    table.addMetric({}, titleOf(result, {}), "The WAL's largest size");
}

} // namespace

SummaryTable summaryTableOf(const Result& result, PublishedColumns published) {
    if (result.watch()) {
        return processesTableOf(result);
    }
    const std::string& leading = result.experiment.groups.at(leadingGroupOf(result));
    TableBuilder table(result, published);
    if (result.mode == Mode::Live) {
        table.addLength("How long these settings were in force");
    } else if (hasUnequalRounds(result)) {
        table.addLength("How long the case was measured in all its rounds. Its counts are totals over that time");
    }
    const Metric headline = result.experiment.headlineMetric();
    if (!result.experiment.columns.empty()) {
        for (const Metric& metric : result.experiment.columns) {
            table.addMetric(metric, headingOf(result, metric), metric.text());
        }
        table.addMetric(headline, headingOf(result, headline), headline.text());
        return table.take();
    }
    const auto addLeadingMetric = [&](std::size_t group) {
        const Metric metric = leadingMetricOf(result, group);
        table.addMetric(metric, titleOf(result, metric),
                        isLength(result, metric) ? "How long its one operation took"
                                                 : "Successful operations a second");
    };
    addLeadingMetric(leadingGroupOf(result));
    if (runsOnce(result, leadingGroupOf(result))) {
        addImpactOnOthers(table, result);
    } else {
        table.addMetric({leading, &fieldNamed("p99_ms")}, "p99",
                        "One in a hundred operations of " + theGroup(leading) + " took longer than this");
        table.addMetric({leading, &fieldNamed("max_ms")}, "Worst",
                        "The slowest operation of " + theGroup(leading) +
                            ", even if it failed. ≥ marks one that had not finished");
    }
    table.addMetric(headline, titleOf(result, headline), "What the experiment compares");

    if (result.measuresLoss()) {
        for (const Metric& lost : {Metric{.lost = Lost::Rows}, Metric{.lost = Lost::Time}}) {
            table.addMetric(lost, titleOf(result, lost), "In the worst round");
        }
    }
    // Beside the leading group's columns, plain totals would pass for its own.
    const bool othersFailed = std::ranges::any_of(result.cells, [&](const CellResult& cell) {
        return std::ranges::any_of(result.experiment.groups, [&](const std::string& group) {
            return group != leading && result.valueOf({group, &fieldNamed("busy_errors")}, cell) > 0.0;
        });
    });
    table.addTotal({othersFailed ? "BUSY, all groups" : "BUSY", "Operations of any group that failed with SQLITE_BUSY"},
                   TableBuilder::Engines::OnlySqlite, &Tally::busyErrors);
    table.addTotal({"Waits", "How often any group slept because a lock was taken. A wait is not an error"},
                   TableBuilder::Engines::OnlySqlite, &Tally::busyWaits);
    table.addTotal({"Other errors", "Operations that failed with another code, which the Errors table names"},
                   TableBuilder::Engines::Any, [](const Tally& tally) { return tally.errors() - tally.busyErrors(); });
    table.dropLastColumnIfOnly({"0", "–"});

    for (std::size_t group = 0; group < result.experiment.groups.size(); ++group) {
        addLeadingMetric(group);
    }
    return table.take();
}

std::string formatPublished(Measure measure, double value) {
    const bool whole = measure == Measure::PerSecond && value == std::floor(value);
    return formatMeasure(whole ? Measure::Count : measure, value);
}

std::size_t leadingGroupOf(const Result& result) {
    const Metric headline = result.experiment.headlineMetric();
    if (headline.field) {
        return result.groupIndex(headline.group);
    }
    // It is the writers that make a WAL.
    const auto writes = [&](const std::string& group) {
        return activityOf(result, result.groupIndex(group)) == "write";
    };
    const auto& groups = result.experiment.groups;
    return (std::ranges::find_if(groups, writes) - groups.begin()) % groups.size();
}

std::size_t chartedGroupOf(const Result& result) {
    const std::size_t leading = leadingGroupOf(result);
    std::optional<std::size_t> other;
    for (std::size_t group = 0; group < result.experiment.groups.size() && runsOnce(result, leading); ++group) {
        if (!runsOnce(result, group) &&
            (!other || (activityOf(result, *other) == "read" && activityOf(result, group) != "read"))) {
            other = group;
        }
    }
    return other.value_or(leading);
}

} // namespace pragmascope
