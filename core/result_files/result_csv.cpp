#include "core/result_files/result_csv.h"

#include "core/findings/findings.h"
#include "core/result/comparison.h"
#include "core/settings/probe_fields.h"
#include "core/settings/value_text.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/text_file.h"

#include <cmath>
#include <set>
#include <utility>

namespace pragmascope {
namespace {

class CsvWriter {
public:
    CsvWriter& text(std::string_view content) {
        // A spreadsheet would run a field that begins like a formula. The apostrophe is its own mark for text.
        const bool likeFormula = content.find_first_of("=+-@\t\r") == 0;
        if (!likeFormula && content.find_first_of("\",;\n\r") == std::string_view::npos) {
            return field(content);
        }
        return field((likeFormula ? "\"'" : "\"") + replaceAll(content, "\"", "\"\"") + '"');
    }

    // Six decimals keep a nanosecond in a column of milliseconds.
    CsvWriter& number(std::optional<double> value) {
        return field(value ? formatExact(std::round(*value * 1e6) / 1e6) : "");
    }
    CsvWriter& count(std::int64_t value) { return field(std::to_string(value)); }
    CsvWriter& milliseconds(std::optional<Duration> value) {
        return number(value ? std::optional(toMilliseconds(*value)) : std::nullopt);
    }
    CsvWriter& setting(const Key& key, const Value& value) {
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole ? count(*whole) : text(canonicalText(*key.setting, value));
    }

    void endRow() {
        csv_ += "\r\n";
        rowBegun_ = false;
    }
    std::string take() { return std::move(csv_); }

private:
    CsvWriter& field(std::string_view content) {
        csv_.append(std::exchange(rowBegun_, true) ? "," : "").append(content);
        return *this;
    }

    std::string csv_;
    bool rowBegun_ = false;
};

std::vector<Key> variedKeys(const Result& result) {
    std::vector<Key> keys;
    for (const CellResult& cell : result.cells) {
        for (const Assignment& varied : cell.cell.varied) {
            addIfNew(keys, varied.key);
        }
    }
    return keys;
}

// Lists the metrics of the groups, of the WAL, and of each operation that some cell mixes with others.
std::vector<Metric> allMetrics(const Result& result) {
    std::vector<Metric> metrics;
    const auto addFields = [&](const std::string& group, const std::string& operation) {
        for (const Field& field : allFields()) {
            if (operation.empty() || !field.isOfWholeGroups()) {
                metrics.push_back({group, &field, operation});
            }
        }
    };
    for (const std::string& group : result.experiment.groups) {
        addFields(group, "");
    }
    metrics.push_back({.wal = WalSize::Peak});
    metrics.push_back({.wal = WalSize::AtTheEnd});
    if (result.measuresLoss()) {
        metrics.insert(metrics.end(), {{.lost = Lost::Rows}, {.lost = Lost::Time}});
    }
    std::set<std::pair<std::string, std::string>> added;
    for (const CellResult& cell : result.cells) {
        for (const GroupSpec& group : cell.spec.workload.groups) {
            for (const Share& share : group.mix) {
                if (group.mix.size() > 1 && added.emplace(group.name, share.operation).second) {
                    addFields(group.name, share.operation);
                }
            }
        }
    }
    return metrics;
}

void addVerdict(CsvWriter& csv, const Result& result, const CellResult& cell) {
    const auto baseline = cell.cell.baseline;
    const Metric metric = result.experiment.headlineMetric();
    const Comparison found = baseline ? compare(result, *baseline, &cell - result.cells.data(), metric) : Comparison();
    const auto bound = [&](double Interval::* end) {
        return found.interval ? std::optional(*found.interval.*end) : std::nullopt;
    };
    csv.text(baseline ? result.cells[*baseline].cell.label : "").text(baseline ? metric.text() : "");
    csv.number(found.ratio).number(bound(&Interval::low)).number(bound(&Interval::high));
    csv.text(baseline ? idOf(found.verdict) : "");
}

// A row's verdict rests on its baseline too, so the baseline's doubts are listed with its own.
std::string doubtIdsOf(const Result& result, const CellResult& cell) {
    std::vector<std::string> ids;
    const auto add = [&](const CellResult& doubted, const std::string& prefix) {
        for (const Doubt& doubt : doubtsAbout(result, doubted)) {
            addIfNew(ids, prefix + std::string(idOf(findingOf(doubt).kind)));
        }
    };
    add(cell, "");
    if (cell.cell.baseline) {
        add(result.cells[*cell.cell.baseline], "baseline:");
    }
    return joined(ids, " ");
}

std::string_view disturbanceDuring(const Point& point, const TrialRecord& trial) {
    const auto span =
        std::ranges::upper_bound(trial.disturbedSpans, point.end - point.length / 2, {}, &DisturbedSpan::to);
    return span != trial.disturbedSpans.end() && span->from < point.end ? nameOf(span->cause) : "";
}

void addWalState(CsvWriter& csv, const std::optional<WalState>& wal) {
    wal ? csv.count(wal->frames).count(wal->checkpointed) : csv.number(std::nullopt).number(std::nullopt);
    wal && wal->oldestReader ? csv.count(wal->oldestReader->frame) : csv.number(std::nullopt);
}

void addObservations(CsvWriter& csv, const Point& point, const std::optional<GroupPoint::Observed>& observed) {
    addWalState(csv, point.wal);
    for (const TimeUse use : TimeSpent::keys()) {
        csv.number(observed && observed->time.total() > 0s ? std::optional(observed->time.shareOf(use)) : std::nullopt);
    }
    for (const ProbeCount count : SampledCounts::keys()) {
        observed ? csv.count(observed->counts[count]) : csv.number(std::nullopt);
    }
}

void addSampleRows(CsvWriter& csv, const Result& result, const CellResult& cell, const TrialRecord& trial) {
    for (const Point& point : trial.points) {
        for (std::size_t index = 0; index < point.groups.size(); ++index) {
            const GroupPoint& group = point.groups[index];
            csv.text(cell.cell.label).count(&cell - result.cells.data()).count(trial.round + 1);
            csv.number(toSeconds(point.end)).number(toSeconds(point.length)).text(result.experiment.groups[index]);
            csv.count(group.ops).number(point.perSecond(group.ops));
            csv.milliseconds(group.p50).milliseconds(group.p99).milliseconds(group.stalledFor);
            csv.count(group.errors).count(group.busyErrors).count(group.busyWaits).count(point.walBytes);
            addObservations(csv, point, group.observed);
            csv.text(disturbanceDuring(point, trial));
            csv.endRow();
        }
    }
}

std::string processesCsv(const WatchRecord& watch) {
    CsvWriter csv;
    for (const char* heading : {"pid", "command", "state", "writing_ms", "reading_ms", "waiting_for_readers_ms",
                                "longest_write_ms", "longest_read_ms", "frames_behind"}) {
        csv.text(heading);
    }
    csv.endRow();
    for (const auto& [place, process, use] : watch.processes) {
        csv.count(process.pid).text(process.command).text(nameOf(process.state));
        csv.milliseconds(use.writing).milliseconds(use.reading).milliseconds(use.waitingForReaders);
        csv.milliseconds(use.longestWrite).milliseconds(use.longestRead).count(use.framesBehind).endRow();
    }
    return csv.take();
}

std::string watchSamplesCsv(const TrialRecord& trial) {
    CsvWriter csv;
    for (const char* heading : {"time_s", "length_s", "commits", "commits_per_s", "longest_write_ms", "wal_bytes",
                                "wal_frames", "wal_checkpointed", "wal_oldest_reader"}) {
        csv.text(heading);
    }
    csv.endRow();
    for (const Point& point : trial.points) {
        const GroupPoint& seen = point.groups.front();
        csv.number(toSeconds(point.end)).number(toSeconds(point.length)).count(seen.ops);
        csv.number(point.perSecond(seen.ops)).milliseconds(std::max(seen.p99, seen.stalledFor)).count(point.walBytes);
        addWalState(csv, point.wal);
        csv.endRow();
    }
    return csv.take();
}

} // namespace

std::string cellsCsv(const Result& result) {
    if (result.watch()) {
        return processesCsv(*result.watch());
    }
    const std::vector<Key> keys = variedKeys(result);
    const std::vector<Metric> metrics = allMetrics(result);

    CsvWriter csv;
    csv.text("label").text("status").text("rounds").text("measured_s");
    for (const Key& key : keys) {
        csv.text(key.text());
    }
    for (const Metric& metric : metrics) {
        csv.text(metric.text());
    }
    csv.text("baseline").text("metric").text("ratio").text("low").text("high").text("verdict").text("doubts");
    csv.endRow();
    for (const CellResult& cell : result.cells) {
        csv.text(cell.cell.label)
            .text(nameOf(cell.status))
            .count(std::ssize(cell.counted()))
            .number(toSeconds(cell.measured()));
        for (const Key& key : keys) {
            csv.setting(key, cell.cell.settings[key]);
        }
        for (const Metric& metric : metrics) {
            csv.number(result.valueOf(metric, cell));
        }
        addVerdict(csv, result, cell);
        csv.text(doubtIdsOf(result, cell));
        csv.endRow();
    }
    return csv.take();
}

std::string samplesCsv(const Result& result) {
    if (result.watch()) {
        return watchSamplesCsv(result.cells.front().trials.front());
    }
    CsvWriter csv;
    for (const char* heading : {"label", "cell", "round", "time_s", "length_s", "group", "ops", "ops_per_s", "p50_ms",
                                "p99_ms", "oldest_in_flight_ms", "errors", "busy_errors", "busy_waits", "wal_bytes",
                                "wal_frames", "wal_checkpointed", "wal_oldest_reader"}) {
        csv.text(heading);
    }
    for (const Field& field : probeFields().first(TimeSpent::length + SampledCounts::length)) {
        csv.text(field.name);
    }
    csv.text("disturbed_by").endRow();
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord* trial : cell.counted()) {
            addSampleRows(csv, result, cell, *trial);
        }
    }
    return csv.take();
}

} // namespace pragmascope
