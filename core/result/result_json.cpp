#include "core/result/result_json.h"

#include "core/experiment/experiment_writer.h"
#include "core/experiment/value_text.h"
#include "core/result/answer.h"
#include "core/result/comparison.h"
#include "core/result/findings.h"
#include "core/result/observations_json.h"
#include "core/result/shared_json.h"
#include "core/result/side_by_side.h"
#include "core/support/overloaded.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

// Indents objects and lists of objects. A sample or a histogram stays on one line, which keeps the file small.
void print(const Json& node, std::string& out, std::size_t depth = 0) {
    const auto compact = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
    const bool spread =
        !node.empty() && std::ranges::any_of(node, [](const Json& child) { return child.is_structured(); });
    if (!spread && (!node.is_object() || node.size() <= 12)) {
        out += compact(node);
        return;
    }
    const char* separator = node.is_object() ? "{\n" : "[\n";
    for (const auto& entry : node.items()) {
        out.append(std::exchange(separator, ",\n")).append(depth + 1, ' ');
        out += node.is_object() ? compact(entry.key()) + ": " : "";
        print(entry.value(), out, depth + 1);
    }
    out.append("\n").append(depth, ' ').append(node.is_object() ? "}" : "]");
}

std::string printed(const Json& root) {
    std::string text;
    print(root, text);
    return text + '\n';
}

Json wholeIfPossible(double number) {
    return number == std::floor(number) ? Json(std::llround(number)) : Json(number);
}

template <class Number>
Json orNull(std::optional<Number> number) {
    return number ? Json(*number) : Json();
}

Json jsonOf(std::optional<Duration> duration) {
    return duration ? Json(toMilliseconds(*duration)) : Json();
}

Json jsonOf(const Environment& machine) {
    Json out{{"version", machine.version},
             {"sqlite_version", machine.sqliteVersion},
             {"sqlite_source_id", machine.sqliteSourceId},
             {"compile_options", machine.compileOptions},
             {"cpu", machine.cpu},
             {"cores", machine.cores},
             {"memory_bytes", machine.memoryBytes},
             {"kernel", machine.kernel},
             {"filesystem", machine.filesystem}};
    if (!machine.host.empty()) {
        out["host"] = machine.host;
    }
    return out;
}

Json jsonOf(const EngineReport& report) {
    Json out{{"software", Json::array()},
             {"plans", Json::object()},
             {"set_aside", report.setAside},
             {"answers_compared", report.answersCompared}};
    for (const Software& each : report.software) {
        out["software"].push_back({{"name", each.name}, {"version", each.version}, {"details", each.details}});
    }
    for (const QueryPlan& plan : report.plans) {
        out["plans"][plan.operation] = plan.lines;
    }
    return out;
}

Json jsonOf(const PragmaList& pragmas) {
    Json out = Json::object();
    for (const Pragma& pragma : pragmas) {
        out[pragma.name] = jsonOfSetting(Key::of(Section::Pragmas, pragma.name), valueOfPragma(pragma));
    }
    return out;
}

Json jsonOf(const Histogram& histogram) {
    Json buckets = Json::array();
    Json counts = Json::array();
    for (const Histogram::Bucket& bucket : histogram.buckets()) {
        buckets.push_back(bucket.index);
        counts.push_back(bucket.count);
    }
    return {{"longest_ns", histogram.longest().count()}, {"buckets", buckets}, {"counts", counts}};
}

Json jsonOf(const std::vector<Check>& checks) {
    Json out = Json::array();
    for (const Check& check : checks) {
        out.push_back({{"name", check.name},
                       {"table", check.table.empty() ? Json() : Json(check.table)},
                       {"passed", check.passed()},
                       {"expected", check.acknowledged},
                       {"found", check.found}});
    }
    return out;
}

Json jsonOf(const GroupFigures& figures) {
    Json out = Json::object();
    for (const Field& field : allFields()) {
        const std::optional<double> value = field.read(figures);
        Json& outer = out[std::string(field.name.substr(0, field.name.find('.')))];
        // Where the probe has nothing, the whole object is null.
        if (field.isNested() && !value && outer.is_null()) {
            continue;
        }
        Json& slot = field.isNested() ? outer[std::string(field.leaf())] : outer;
        if (value) {
            slot = field.measure == Measure::Count ? wholeIfPossible(*value) : Json(*value);
        }
    }

    Json errors = Json::object();
    Json failures = Json::array();
    for (const Failures& kind : figures.tally.failures) {
        errors[kind.code] = errors.value(kind.code, std::int64_t{0}) + kind.count;
        failures.push_back({{"code", kind.code},
                            {"step", nameOf(kind.step)},
                            {"count", kind.count},
                            {"at_once", kind.atOnce()},
                            {"waited_ms", toMilliseconds(kind.waited)},
                            {"wait_p50_ms", jsonOf(kind.waits.percentile(0.5))},
                            {"wait_max_ms", jsonOf(kind.waits.max())}});
    }
    out["errors"] = errors;
    out["failures"] = failures;
    out["at_work_ms"] = toMilliseconds(figures.measured);
    for (const WorkerCount& worker : figures.workers) {
        out["workers"]["ops"].push_back(worker.successes);
        out["workers"]["commits"].push_back(worker.commits);
    }
    return out;
}

// One list a column, so that a name is written once and not for every sample.
Json samplesOf(const TrialRecord& trial, const std::vector<std::string>& groups) {
    Json out = Json::object();
    Json byGroup = Json::object();
    for (const Point& point : trial.points) {
        out["end_ms"].push_back(toMilliseconds(point.end));
        out["length_ms"].push_back(toMilliseconds(point.length));
        out["wal_bytes"].push_back(point.walBytes);
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const GroupPoint& group = point.groups[index];
            Json& columns = byGroup[groups[index]];
            columns["ops"].push_back(group.ops);
            columns["errors"].push_back(group.errors);
            columns["busy_errors"].push_back(group.busyErrors);
            columns["busy_waits"].push_back(group.busyWaits);
            columns["resting"].push_back(group.resting ? 1 : 0);
            columns["p50_ms"].push_back(jsonOf(group.p50));
            columns["p99_ms"].push_back(jsonOf(group.p99));
            columns["oldest_in_flight_ms"].push_back(jsonOf(group.stalledFor));
        }
    }
    out["groups"] = std::move(byGroup);
    return out;
}

Json withHistograms(const GroupFigures& figures) {
    const Tally& tally = figures.tally;
    Json out = jsonOf(figures);
    out["oldest_unfinished_ms"] = toMilliseconds(tally.oldestUnfinished);
    addTimeSpent(tally, out);
    out["latency"] = jsonOf(tally.latency);
    out["service"] = jsonOf(tally.service);
    for (std::size_t kind = 0; kind < tally.failures.size(); ++kind) {
        out["failures"][kind]["waits"] = jsonOf(tally.failures[kind].waits);
    }
    return out;
}

Json jsonOf(const TrialRecord& trial, const Workload& workload, const std::vector<std::string>& groups) {
    Json out{{"round", trial.round + 1},
             {"status", nameOf(trial.status)},
             {"error", trial.error},
             {"measured_ms", toMilliseconds(trial.measured)},
             {"reached_disk_limit", trial.reachedDiskLimit},
             {"os_cache_honoured", trial.osCacheHonoured},
             {"wal_peak_bytes", trial.walPeakBytes},
             {"wal_end_bytes", trial.walEndBytes},
             {"checks", jsonOf(trial.checks)},
             {"truncations", Json::array()},
             {"groups", Json::object()}};
    if (!trial.engine.software.empty()) {
        out["engine"] = jsonOf(trial.engine);
    }
    if (trial.loss) {
        out["lost_rows"] = trial.loss->rows;
        out["lost_ms"] = toMilliseconds(trial.loss->time);
        out["acknowledged_rows"] = trial.loss->acknowledgedRows;
    }
    for (const Truncation& truncation : trial.truncations) {
        out["truncations"].push_back({{"at_ms", toMilliseconds(truncation.at)}, {"wal_bytes", truncation.walBytes}});
    }
    for (std::size_t index = 0; index < groups.size() && trial.measured > 0s; ++index) {
        const Tally& tally = trial.tallies[index];
        Json group = withHistograms(trial.figures(index));
        group["core_wait_ms"] = toMilliseconds(tally.coreWait);
        group["core_wait_span_ms"] = toMilliseconds(tally.coreWaitSpan);
        const std::vector<Share>& mix = workload.groups.at(index).mix;
        for (std::size_t part = 0; part < mix.size() && mix.size() > 1; ++part) {
            group["operations"][mix[part].operation] = withHistograms(trial.figures(index, part));
        }
        for (const PragmaList& answer : trial.effective.at(index)) {
            group["effective"].push_back(jsonOf(answer));
        }
        out["groups"][groups[index]] = std::move(group);
    }
    out["samples"] = samplesOf(trial, groups);
    if (trial.measured > 0s) {
        out["observations"] = observationsOf(trial);
    }
    return out;
}

Json outlineOf(const Result& result, const CellResult& cell) {
    Json out{{"label", cell.cell.label}, {"status", nameOf(cell.status)}, {"settings", Json::object()}};
    for (const auto& [key, value] : cell.cell.varied) {
        out["settings"][key.text()] = jsonOfSetting(key, value);
    }
    if (result.mode == Mode::Live) {
        out["series"] = cell.cell.series;
    }
    return out;
}

Json outlineOf(const Result& result) {
    Json out{{"format", resultFormat},
             {"status", nameOf(result.status)},
             {"mode", result.mode == Mode::Live ? "live" : "cells"},
             {"started_at", formatTimestamp(result.startedAt)},
             {"looks", result.looks}};
    for (const auto& [key, text] :
         {std::pair("name", result.name), std::pair("note", result.note), std::pair("error", result.error)}) {
        if (!text.empty()) {
            out[key] = text;
        }
    }
    out["experiment"] = writeExperiment(result.experiment);
    out["environment"] = jsonOf(result.environment);
    return out;
}

Json jsonOf(const Result& result, const CellResult& cell) {
    const std::vector<std::string>& groups = result.experiment.groups;
    Json out = outlineOf(result, cell);
    out["groups"] = Json::object();
    if (!cell.error().empty()) {
        out["error"] = cell.error();
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (const auto figures = cell.figures(index)) {
            Json& group = out["groups"][groups[index]] = jsonOf(*figures);
            group["effective"] = jsonOf(cell.counted().front()->effective.at(index).at(0));
            for (const Share& share : cell.spec.workload.groups.at(index).mix) {
                Json& operation = group["operations"][share.operation] = jsonOf(*cell.figures(index, share.operation));
                operation.erase("workers");
            }
        }
    }
    for (const WalSize size : {WalSize::Peak, WalSize::AtTheEnd}) {
        out[Metric{.wal = size}.text()] = orNull(cell.walBytes(size));
    }
    if (const auto rows = result.valueOf({.lost = Lost::Rows}, cell)) {
        out["lost_rows"] = wholeIfPossible(*rows);
        out["lost_ms"] = orNull(result.valueOf({.lost = Lost::Time}, cell));
    }
    if (const EngineReport* report = cell.engineReport()) {
        out["engine"] = jsonOf(*report);
    }
    out["checks"] = jsonOf(cell.checks());
    out["findings"] = Json::array();
    for (const Finding& finding : findingsOf(result, cell)) {
        out["findings"].push_back({{"id", idOf(finding.kind)}, {"text", finding.text()}});
    }
    out["published"] = Json::object();
    for (const Published& entry : result.experiment.published) {
        for (const Published::Figure& figure : entry.figures) {
            if (const auto citation = publishedFigure(result.experiment, cell.cell.settings, figure.metric)) {
                out["published"][figure.metric.text()] = wholeIfPossible(citation->value);
            }
        }
    }
    out["trials"] = Json::array();
    for (const TrialRecord& trial : cell.trials) {
        out["trials"].push_back(jsonOf(trial, cell.spec.workload, groups));
    }
    return out;
}

} // namespace

Json withEstimate(Json out, const RatioEstimate& estimate) {
    out["ratio"] = orNull(estimate.ratio);
    out["low"] = estimate.interval ? Json(estimate.interval->low) : Json();
    out["high"] = estimate.interval ? Json(estimate.interval->high) : Json();
    out["verdict"] = idOf(estimate.verdict);
    out["rounds"] = estimate.rounds;
    return out;
}

Json jsonOfSetting(const Key& key, const Value& value) {
    return std::visit(Overloaded{[](Unset) { return Json(); }, [](double number) { return wholeIfPossible(number); },
                                 [&](Duration) { return Json(canonicalText(*key.setting, value)); },
                                 [](const auto& plain) { return Json(plain); }},
                      value);
}

std::string resultJson(const Result& result) {
    Json out = outlineOf(result);
    if (const auto answer = answerOf(result)) {
        out["answer"] = answer->sentence;
        out["caveats"] = answer->remarks();
    }
    out["cells"] = Json::array();
    for (const CellResult& cell : result.cells) {
        out["cells"].push_back(jsonOf(result, cell));
    }
    out["comparisons"] = Json::array();
    for (const Comparison& each : comparisonsOf(result)) {
        out["comparisons"].push_back(
            withEstimate({{"baseline", each.baseline}, {"cell", each.cell}, {"metric", each.metric.text()}}, each));
    }
    return printed(out);
}

std::string outlineJson(const Result& result) {
    Json out = outlineOf(result);
    for (const CellResult& cell : result.cells) {
        out["cells"].push_back(outlineOf(result, cell));
        out["cells"].back()["trials"] = Json::array();
    }
    return printed(out);
}

std::string trialJson(const Result& result, const CellResult& cell, const TrialRecord& trial) {
    return printed(jsonOf(trial, cell.spec.workload, result.experiment.groups));
}

std::string sideBySideJson(const SideBySide& sides) {
    const auto listOfDifferences = [](const std::vector<SideBySide::Difference>& differences) {
        Json list = Json::array();
        for (const SideBySide::Difference& each : differences) {
            list.push_back({{"what", each.what}, {"a", each.a}, {"b", each.b}});
        }
        return list;
    };
    Json out{{"format", resultFormat},
             {"a", sides.nameOfA},
             {"b", sides.nameOfB},
             {"paired", false},
             {"answer", sides.sentence},
             {"caveats", sides.caveats},
             {"settings", listOfDifferences(sides.settings)},
             {"machine", listOfDifferences(sides.machine)},
             {"comparisons", Json::array()}};
    for (const SideBySide::Row& row : sides.rows) {
        out["comparisons"].push_back(withEstimate({{"label", row.label},
                                                   {"baseline", orNull(row.cellOfA)},
                                                   {"cell", orNull(row.cellOfB)},
                                                   {"metric", row.metric},
                                                   {"a", orNull(row.a)},
                                                   {"b", orNull(row.b)}},
                                                  row));
    }
    return printed(out);
}

} // namespace pragmascope
