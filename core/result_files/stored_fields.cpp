#include "core/result_files/stored_fields.h"

#include "core/experiment_files/experiment_writer.h"
#include "core/result_files/json_fields_p.h"
#include "core/result_files/result_json.h"
#include "core/result_files/shared_json.h"
#include "core/settings/probe_fields.h"

#include <algorithm>

namespace pragmascope {
namespace {

void describeHistogram(const Fields& fields, Histogram& histogram) {
    std::int64_t longest = histogram.longest().count();
    std::vector<Histogram::Bucket> buckets = histogram.buckets();
    int previous = -1;
    fields.value("longest_ns", longest, &Node::bytes);
    fields.sizeFrom("buckets", buckets);
    fields.column("buckets", buckets, &Histogram::Bucket::index, [&](const Node& index) {
        return previous = index.between(previous + 1, Histogram::bucketCount - 1);
    });
    fields.column("counts", buckets, &Histogram::Bucket::count, [](const Node& count) {
        count.require(count.count() > 0, "is out of range");
        return count.count();
    });
    histogram = {std::move(buckets), Duration(longest)};
}

void writeMetrics(const GroupFigures& figures, Json& out) {
    for (const Field& field : allFields()) {
        const std::optional<double> value = field.read(figures);
        Json& outer = out[field.name.substr(0, field.name.find('.'))];
        // Where the probe has nothing, the whole object is null.
        if (field.isNested() && !value && outer.is_null()) {
            continue;
        }
        Json& slot = field.isNested() ? outer[field.leaf()] : outer;
        if (value) {
            slot = field.measure == Measure::Count ? wholeIfPossible(*value) : Json(*value);
        }
    }
    out["errors"] = Json::object();
    for (const Failures& kind : figures.tally.failures) {
        out["errors"][kind.code] = out["errors"].value(kind.code, std::int64_t{0}) + kind.count;
    }
}

// The metrics table states these fields. Only its plain counts are read back, since the rest follow from them.
void readMetrics(const Node& node, Tally& tally) {
    tally.successes = node["ops"].count();
    tally.commits = node["commits"].countOrNone();
    tally.rowsUncounted = !node.has("rows_returned") || node["rows_returned"].json().is_null();
    tally.rowsReturned = tally.rowsUncounted ? 0 : node["rows_returned"].count();
    tally.rowsChanged = tally.rowsUncounted ? 0 : node["rows_changed"].count();
    tally.retries = node["retries"].count();
    tally.unfinished = node["unfinished"].count();
    tally.backlog = node["backlog"].countOrNone();
    tally.busyWaits = node["busy_waits"].count();
    tally.busyWaitTime = node["busy_wait_ms"].milliseconds();
    if (!node.has("time_ns")) {
        return;
    }
    ProbeCounts& counts = (tally.probe = ProbeTally())->counts;
    for (const ProbeCount count : ProbeCounts::keys()) {
        if (const Field& field = fieldOf(count); node["probe"].has(field.leaf())) {
            const Node value = node["probe"][field.leaf()];
            counts[count] = field.measure == Measure::Count ? value.countOrNone() : value.milliseconds().count();
        }
    }
}

Duration timeSpentOf(const Node& nanoseconds) {
    constexpr double beyondAnyTrial = 9e16; // A day of a thousand threads.
    nanoseconds.number(-beyondAnyTrial / 100, beyondAnyTrial);
    return Duration(nanoseconds.json().get<std::int64_t>());
}

PragmaValue pragmaValueOf(const Node& value, const Setting& setting) {
    if (setting.kind == Kind::Choice) {
        value.require(std::ranges::count(setting.choices, value.text()) > 0, "cannot be " + quote(value.text()));
        return value.text();
    }
    return setting.kind == Kind::Switch ? static_cast<std::int64_t>(value.flag()) : value.whole();
}

PragmaList pragmasOf(const Node& node) {
    PragmaList pragmas;
    for (const Setting& setting : allSettings()) {
        if (setting.section == Section::Pragmas && node.has(setting.name)) {
            const Node value = node[setting.name];
            pragmas.push_back({std::string(setting.name),
                               value.json().is_null() ? std::nullopt : std::optional(pragmaValueOf(value, setting))});
        }
    }
    return pragmas;
}

void describeGroup(const Fields& fields, TrialRecord& trial, std::size_t group, const std::vector<Share>& mix) {
    GroupFigures figures = trial.figures(group);
    describeFigures(fields, figures, Histograms::Stored);
    fields.value("core_wait_ms", figures.tally.coreWait, &Node::milliseconds);
    fields.value("core_wait_span_ms", figures.tally.coreWaitSpan, &Node::milliseconds);
    TrialRecord::Details& details = trial.details[group];
    trial.tallies[group] = std::move(figures.tally);
    details.resting = trial.measured - figures.measured;
    details.workers = std::move(figures.workers);
    if (mix.size() > 1) {
        const Fields operations = fields.object("operations");
        details.operations.resize(mix.size());
        for (std::size_t part = 0; part < mix.size(); ++part) {
            GroupFigures ofPart = trial.figures(group, part);
            describeFigures(operations.object(mix[part].operation), ofPart, Histograms::Stored);
            details.operations[part] = std::move(ofPart.tally);
        }
    }
    trial.effective.resize(trial.tallies.size());
    fields.sizeFrom("effective", trial.effective[group]);
    fields.column("effective", trial.effective[group], std::identity(), pragmasOf, jsonOfPragmas);
    fields.require("effective", !trial.effective[group].empty(), "is empty");
}

void describeInterference(const Fields& fields, Interference& taken) {
    fields.value("watched_ms", taken.length, &Node::milliseconds);
    fields.value("core_time_ms", taken.coreTime, &Node::milliseconds);
    fields.value("idle_ms", taken.idle, &Node::milliseconds);
    fields.value("others_ms", taken.others, &Node::milliseconds);
    fields.value("stolen_ms", taken.stolen, &Node::milliseconds);
    fields.value("own_disk_bytes", taken.ownDiskBytes, &Node::bytes);
    fields.value("others_disk_bytes", taken.othersDiskBytes, &Node::bytes);
    fields.value("beside_another_copy_ms", taken.besideAnotherCopy, &Node::milliseconds);
    fields.value("paused_ms", taken.paused, &Node::milliseconds);
}

void describeSoundness(const Fields& fields, TrialRecord& trial) {
    fields.optional("shortened_to_ms", trial.shortenedTo, &Node::positiveMilliseconds);
    if (fields.has("automatic_warmup_ms", trial.automaticWarmup.has_value())) {
        trial.automaticWarmup = trial.automaticWarmup.value_or(WarmedUp());
        fields.value("automatic_warmup_ms", trial.automaticWarmup->length, &Node::milliseconds);
        fields.value("warmup_became_steady", trial.automaticWarmup->steady, &Node::flag);
    }
    fields.optional("retakes", trial.retakes, wholeBetween(0, limits::retakes));
    if (fields.has("interference", trial.interference.length > 0s)) {
        describeInterference(fields.object("interference"), trial.interference);
        fields.list("disturbed", trial.disturbedSpans, [](const Fields& each, DisturbedSpan& span) {
            each.value("from_ms", span.from, &Node::milliseconds);
            each.value("to_ms", span.to, &Node::milliseconds);
            each.require("to_ms", span.to >= span.from, "is out of range");
            each.value("cause", span.cause, &Node::choice<Disturbance>);
            describeInterference(each, span.taken);
        });
        fields.writeOnly("spoiled_by", storedFormOf(trial.disturbance()));
    }
}

void describeGroupSamples(const Fields& fields, std::deque<Point>& points, std::size_t group) {
    const auto column = [&](std::string_view key, auto member, auto... form) {
        fields.column(key, points, [=](Point& point) -> auto& { return point.groups[group].*member; }, form...);
    };
    column("ops", &GroupPoint::ops, &Node::count);
    column("errors", &GroupPoint::errors, &Node::count);
    column("busy_errors", &GroupPoint::busyErrors, &Node::count);
    column("busy_waits", &GroupPoint::busyWaits, &Node::count);
    column("resting", &GroupPoint::resting, &Node::count, [](bool resting) { return resting ? 1 : 0; });
    column("p50_ms", &GroupPoint::p50, &Node::millisecondsOrNull);
    column("p99_ms", &GroupPoint::p99, &Node::millisecondsOrNull);
    column("oldest_in_flight_ms", &GroupPoint::stalledFor, &Node::millisecondsOrNull);
}

// Samples are stored by column, so that a name is written once and not for every sample.
void describeSamples(const Fields& fields, TrialRecord& trial, const std::vector<GroupSpec>& groups) {
    std::deque<Point>& points = trial.points;
    if (fields.has("end_ms", !points.empty())) {
        fields.sizeFrom("end_ms", points);
    }
    if (points.empty()) {
        fields.writeOnly("groups", Json::object());
        return;
    }
    fields.column("end_ms", points, &Point::end, &Node::milliseconds);
    fields.require("end_ms", std::ranges::is_sorted(points, {}, &Point::end) && points.back().end <= trial.measured,
                   "is out of range");
    fields.column("length_ms", points, &Point::length, &Node::positiveMilliseconds);
    fields.column("wal_bytes", points, &Point::walBytes, &Node::bytes);
    for (Point& point : points) {
        point.groups.resize(groups.size());
    }
    const Fields byName = fields.object("groups");
    for (std::size_t group = 0; group < groups.size(); ++group) {
        describeGroupSamples(byName.object(groups[group].name), points, group);
    }
}

} // namespace

Json jsonOfPragmas(const PragmaList& pragmas) {
    Json out = Json::object();
    for (const Pragma& pragma : pragmas) {
        out[pragma.name] = jsonOfSetting(Key::of(Section::Pragmas, pragma.name), valueOfPragma(pragma));
    }
    return out;
}

void describeFigures(const Fields& fields, GroupFigures& figures, Histograms histograms) {
    Tally& tally = figures.tally;
    fields.writing() ? writeMetrics(figures, fields.out()) : readMetrics(fields.node(), tally);
    fields.list("failures", tally.failures, [&](const Fields& each, Failures& kind) {
        each.value("code", kind.code, &Node::text);
        each.value("step", kind.step, &Node::choice<Step>);
        each.value("count", kind.count, &Node::count);
        each.optional("line", kind.line, wholeBetween(0, limits::experimentBytes));
        each.writeOnly("at_once", kind.atOnce());
        each.value("waited_ms", kind.waited, &Node::milliseconds);
        each.writeOnly("wait_p50_ms", storedFormOf(kind.waits.percentile(0.5)));
        each.writeOnly("wait_max_ms", storedFormOf(kind.waits.max()));
        if (histograms == Histograms::Stored) {
            describeHistogram(each.object("waits"), kind.waits);
        }
    });
    fields.optional("ops_without_rows", tally.withoutRows, &Node::count);
    fields.optional("longest_failure_ms", tally.longestFailure, &Node::milliseconds);
    // A result that lacks that field still says how long each failure had slept.
    for (const Failures& kind : tally.failures) {
        tally.longestFailure = std::max(tally.longestFailure, kind.waits.longest());
    }
    fields.value("at_work_ms", figures.measured, &Node::milliseconds);
    if (fields.has("workers", !figures.workers.empty())) {
        const Fields workers = fields.object("workers");
        workers.sizeFrom("ops", figures.workers);
        workers.column("ops", figures.workers, &WorkerCount::successes, &Node::count);
        workers.column("commits", figures.workers, &WorkerCount::commits, &Node::count);
    }
    if (histograms == Histograms::Stored) {
        fields.value("oldest_unfinished_ms", tally.oldestUnfinished, &Node::milliseconds);
        if (tally.probe) {
            TimeSpent& time = tally.probe->time;
            std::span upToOther(time.data(), static_cast<std::size_t>(TimeUse::Other) + 1);
            fields.column("time_ns", upToOther, std::identity(), timeSpentOf, std::mem_fn(&Duration::count));
            fields.optional("pool_wait_ms", time[TimeUse::PoolWait], &Node::milliseconds);
        }
        describeHistogram(fields.object("latency"), tally.latency);
        describeHistogram(fields.object("service"), tally.service);
        fields.require("latency", tally.successes == 0 || tally.latency.count() > 0, "is empty");
    }
}

void describeEngine(const Fields& fields, EngineReport& report, const TrialSpec& spec) {
    fields.list("software", report.software, [](const Fields& each, Software& software) {
        each.value("name", software.name, &Node::text);
        each.value("version", software.version, &Node::text);
        each.value("details", software.details, &Node::text);
    });
    const Fields plans = fields.object("plans");
    for (const OperationSpec& operation : spec.operations) {
        if (!plans.writing() && plans.node().has(operation.name)) {
            report.plans.push_back({operation.name, {}});
        }
    }
    for (QueryPlan& plan : report.plans) {
        plans.value(plan.operation, plan.lines, &Node::texts);
    }
    fields.value("set_aside", report.setAside, &Node::texts);
    fields.value("answers_compared", report.answersCompared, &Node::count);
    describeStatementPlans(fields, report, spec);
}

void describeCheck(const Fields& fields, Check& check) {
    const auto textOrNone = [](const Node& node) { return node.json().is_null() ? "" : node.text(); };
    fields.value("name", check.name, &Node::text);
    fields.value("table", check.table, textOrNone,
                 [](const auto& table) { return table.empty() ? Json() : Json(table); });
    fields.writeOnly("passed", check.passed());
    fields.value("expected", check.acknowledged, &Node::count);
    fields.value("found", check.found, &Node::whole);
}

void describeTrial(const Fields& fields, TrialRecord& trial, const TrialSpec& spec) {
    int round = trial.round + 1;
    fields.value("round", round, wholeBetween(round, spec.live() ? 1 : limits::rounds));
    trial.round = round - 1;
    fields.value("status", trial.status, &Node::choice<Status>);
    fields.value("error", trial.error, &Node::text);
    fields.value("measured_ms", trial.measured, &Node::milliseconds);
    fields.value("reached_disk_limit", trial.reachedDiskLimit, &Node::flag);
    fields.value("os_cache_honoured", trial.osCacheHonoured, &Node::flag);
    fields.value("wal_peak_bytes", trial.walPeakBytes, &Node::bytes);
    fields.value("wal_end_bytes", trial.walEndBytes, &Node::bytes);
    fields.list("checks", trial.checks, describeCheck);
    fields.list("truncations", trial.truncations, [](const Fields& each, Truncation& truncation) {
        each.value("at_ms", truncation.at, &Node::milliseconds);
        each.value("wal_bytes", truncation.walBytes, &Node::bytes);
    });
    describeSoundness(fields, trial);
    const bool hasFigures = trial.measured > 0s;
    const std::vector<GroupSpec>& groups = spec.workload.groups;
    const Fields byName = fields.object("groups");
    for (std::size_t group = 0; group < groups.size() && hasFigures; ++group) {
        describeGroup(byName.object(groups[group].name), trial, group, groups[group].mix);
    }
    if (fields.has("engine", !trial.engine.software.empty())) {
        describeEngine(fields.object("engine"), trial.engine, spec);
    }
    describeAttribution(fields, trial.attribution, spec);
    if (fields.has("lost_rows", trial.loss.has_value())) {
        trial.loss = trial.loss.value_or(Loss());
        fields.value("lost_rows", trial.loss->rows, &Node::count);
        fields.value("lost_ms", trial.loss->time, &Node::milliseconds);
        fields.value("acknowledged_rows", trial.loss->acknowledgedRows, &Node::count);
    }
    if (hasFigures || fields.writing()) {
        describeSamples(fields.object("samples"), trial, groups);
    }
    if (hasFigures && fields.has("observations", true)) {
        describeObservations(fields.object("observations"), trial);
    }
}

template <class AnyResult>
void describeHeader(const Fields& fields, AnyResult& result) {
    fields.writeOnly("format", resultFormat);
    fields.value("status", result.status, &Node::choice<Status>);
    const char* mode = result.mode == Mode::Live ? "live" : "cells";
    fields.writeOnly("mode", result.watch() ? "watch" : mode);
    fields.value("started_at", result.startedAt, &Node::timestamp, formatTimestamp);
    fields.value("looks", result.looks, wholeBetween(0, limits::rounds));
    fields.optional("name", result.name, &Node::text);
    fields.optional("note", result.note, &Node::text);
    fields.optional("error", result.error, &Node::text);
    if (fields.has("charts", result.charts != ChartChoices())) {
        ChartChoices charts = result.charts;
        // A stretch of live play that is still running is not stored, and neither is a note on it.
        std::erase_if(charts.notes, [&](const ChartNote& note) {
            return result.mode == Mode::Live && !result.watch() && !isOver(result.status) &&
                   note.cell + 1 >= result.cells.size();
        });
        describeCharts(fields.object("charts"), charts, result);
        if constexpr (!std::is_const_v<AnyResult>) {
            result.charts = std::move(charts);
        }
    }
    if (result.watch()) {
        fields.writeOnly("database", result.cells.front().spec.dataset.file);
    } else if (fields.writing()) {
        fields.writeOnly("experiment", writeExperiment(result.experiment));
    }
    const Fields machine = fields.object("environment");
    machine.value("version", result.environment.version, &Node::text);
    machine.value("sqlite_version", result.environment.sqliteVersion, &Node::text);
    machine.value("sqlite_source_id", result.environment.sqliteSourceId, &Node::text);
    machine.value("compile_options", result.environment.compileOptions, &Node::texts);
    machine.value("cpu", result.environment.cpu, &Node::text);
    machine.value("cores", result.environment.cores, wholeBetween(0, 1'000'000));
    machine.value("memory_bytes", result.environment.memoryBytes, &Node::bytes);
    machine.value("kernel", result.environment.kernel, &Node::text);
    machine.value("filesystem", result.environment.filesystem, &Node::text);
    machine.optional("sync_ms", result.environment.syncTime, &Node::milliseconds);
    machine.optional("host", result.environment.host, &Node::text);
}

template void describeHeader(const Fields&, Result&);
template void describeHeader(const Fields&, const Result&);

} // namespace pragmascope
