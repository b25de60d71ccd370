#include "core/result/result_reader.h"

#include "core/experiment/experiment_reader.h"
#include "core/experiment/value_parsing.h"
#include "core/result/json_node.h"
#include "core/result/observations_json.h"
#include "core/result/result_json.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

Json parsed(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); at += quoted && text[at] == '\\' ? 2 : 1) {
        quoted = quoted != (text[at] == '"');
        depth += !quoted && (text[at] == '{' || text[at] == '[') ? 1 : 0;
        depth -= !quoted && (text[at] == '}' || text[at] == ']') ? 1 : 0;
        if (depth > limits::nesting) {
            throw InputError(fmt::format("it is nested deeper than the limit of {} levels", limits::nesting));
        }
    }
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const auto* where = dynamic_cast<const Json::parse_error*>(&error);
        if (where && where->byte > text.size()) {
            throw InputError("it is truncated: the JSON stops before its end");
        }
        const std::string_view before = text.substr(0, where ? where->byte : 0);
        throw InputError("it is damaged: the JSON is not valid" +
                         (where ? " on line " + formatCount(std::ranges::count(before, '\n') + 1) : ""));
    }
}

Histogram histogramOf(const Node& node) {
    const std::vector<Node> indices = node["buckets"].items();
    const std::vector<Node> counts = node["counts"].items(indices.size());
    std::vector<Histogram::Bucket> buckets;
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const int least = buckets.empty() ? 0 : buckets.back().index + 1;
        buckets.push_back({indices[at].between(least, Histogram::bucketCount - 1), counts[at].count()});
        counts[at].require(buckets.back().count > 0, "is out of range");
    }
    return {std::move(buckets), Duration(node["longest_ns"].bytes())};
}

Tally tallyOf(const Node& node) {
    Tally tally{.successes = node["ops"].count(),
                .commits = node["commits"].countOrNone(),
                .retries = node["retries"].count(),
                .unfinished = node["unfinished"].count(),
                .backlog = node["backlog"].countOrNone(),
                .latency = histogramOf(node["latency"]),
                .service = histogramOf(node["service"]),
                .busyWaits = node["busy_waits"].count(),
                .busyWaitTime = node["busy_wait_ms"].milliseconds(),
                .oldestUnfinished = node["oldest_unfinished_ms"].milliseconds(),
                .probe = readProbeTally(node)};
    node["latency"].require(tally.successes == 0 || tally.latency.count() > 0, "is empty");
    for (const Node& kind : node["failures"].items()) {
        tally.failures.push_back({kind["code"].text(), kind["step"].choice(Step::Commit), kind["count"].count(),
                                  histogramOf(kind["waits"]), kind["waited_ms"].milliseconds()});
    }
    return tally;
}

PragmaList pragmasOf(const Node& node) {
    PragmaList pragmas;
    for (const Setting& setting : allSettings()) {
        if (setting.section != Section::Pragmas || !node.has(setting.name)) {
            continue;
        }
        const Node value = node[setting.name];
        Pragma& pragma = pragmas.emplace_back(Pragma{std::string(setting.name)});
        if (value.json().is_null()) {
            continue;
        }
        if (setting.kind == Kind::Switch) {
            pragma.value = std::int64_t{value.flag() ? 1 : 0};
        } else if (setting.kind == Kind::Choice) {
            value.require(std::ranges::count(setting.choices, value.text()) > 0, "cannot be " + quote(value.text()));
            pragma.value = value.text();
        } else {
            pragma.value = value.whole();
        }
    }
    return pragmas;
}

void readGroup(const Node& node, const GroupSpec& spec, std::size_t group, TrialRecord& trial) {
    Tally& tally = trial.tallies[group] = tallyOf(node);
    tally.coreWait = node["core_wait_ms"].milliseconds();
    tally.coreWaitSpan = node["core_wait_span_ms"].milliseconds();
    TrialRecord::Details& details = trial.details[group];
    details.resting = trial.measured - node["at_work_ms"].milliseconds();
    for (const Share& share : spec.mix.size() > 1 ? spec.mix : std::vector<Share>()) {
        details.operations.push_back(tallyOf(node["operations"][share.operation]));
    }
    if (node.has("workers")) {
        const std::vector<Node> successes = node["workers"]["ops"].items();
        const std::vector<Node> commits = node["workers"]["commits"].items(successes.size());
        for (std::size_t worker = 0; worker < successes.size(); ++worker) {
            details.workers.push_back({successes[worker].count(), commits[worker].count()});
        }
    }
    std::vector<PragmaList>& answers = trial.effective.emplace_back();
    std::ranges::transform(node["effective"].items(), std::back_inserter(answers), pragmasOf);
    node["effective"].require(!answers.empty(), "is empty");
}

void readSamples(const Node& node, const Workload& workload, TrialRecord& trial) {
    const std::vector<Node> ends = node.has("end_ms") ? node["end_ms"].items() : std::vector<Node>();
    if (ends.empty()) {
        return;
    }
    const auto column = [&](const Node& table, std::string_view name, const auto& read) {
        auto point = trial.points.begin();
        for (const Node& value : table[name].items(ends.size())) {
            read(*point++, value);
        }
    };
    for (const Node& end : ends) {
        const Duration before = trial.points.empty() ? 0s : trial.points.back().end;
        trial.points.push_back({.end = end.milliseconds()});
        end.require(trial.points.back().end >= before && trial.points.back().end <= trial.measured, "is out of range");
    }
    column(node, "length_ms", [](Point& point, const Node& value) {
        point.length = value.milliseconds();
        value.require(point.length > 0s, "is out of range");
    });
    column(node, "wal_bytes", [](Point& point, const Node& value) { point.walBytes = value.bytes(); });
    for (const GroupSpec& group : workload.groups) {
        const Node columns = node["groups"][group.name];
        column(columns, "resting",
               [](Point& point, const Node& value) { point.groups.push_back({.resting = value.count() > 0}); });
        for (const auto& count :
             {std::pair("ops", &GroupPoint::ops), std::pair("errors", &GroupPoint::errors),
              std::pair("busy_errors", &GroupPoint::busyErrors), std::pair("busy_waits", &GroupPoint::busyWaits)}) {
            column(columns, count.first,
                   [&](Point& point, const Node& value) { point.groups.back().*count.second = value.count(); });
        }
        for (const auto& time : {std::pair("p50_ms", &GroupPoint::p50), std::pair("p99_ms", &GroupPoint::p99),
                                 std::pair("oldest_in_flight_ms", &GroupPoint::stalledFor)}) {
            column(columns, time.first, [&](Point& point, const Node& value) {
                point.groups.back().*time.second = value.millisecondsOrNull();
            });
        }
    }
}

std::vector<std::string> textsOf(const Node& list) {
    std::vector<std::string> texts;
    std::ranges::transform(list.items(), std::back_inserter(texts), &Node::text);
    return texts;
}

EngineReport engineReportOf(const Node& node, const TrialSpec& spec) {
    EngineReport report{.setAside = textsOf(node["set_aside"]), .answersCompared = node["answers_compared"].count()};
    for (const Node& each : node["software"].items()) {
        report.software.push_back({each["name"].text(), each["version"].text(), each["details"].text()});
    }
    for (const OperationSpec& operation : spec.operations) {
        if (node["plans"].has(operation.name)) {
            report.plans.push_back({operation.name, textsOf(node["plans"][operation.name])});
        }
    }
    return report;
}

void readTrial(const Node& node, CellResult& cell) {
    const Workload& workload = cell.spec.workload;
    const int earliest = cell.trials.empty() ? 1 : cell.trials.back().round + 2;
    const int round = node["round"].between(earliest, cell.spec.live() ? 1 : limits::rounds);
    TrialRecord& trial = cell.trials.emplace_back(round - 1, workload.groups.size(), cell.spec.duration);
    trial.status = node["status"].choice(Status::Failed);
    trial.status = isOver(trial.status) ? trial.status : Status::Cancelled;
    trial.error = node["error"].text();
    trial.measured = node["measured_ms"].milliseconds();
    trial.reachedDiskLimit = node["reached_disk_limit"].flag();
    trial.osCacheHonoured = node["os_cache_honoured"].flag();
    trial.walPeakBytes = node["wal_peak_bytes"].bytes();
    trial.walEndBytes = node["wal_end_bytes"].bytes();
    if (node.has("engine")) {
        trial.engine = engineReportOf(node["engine"], cell.spec);
    }
    if (node.has("lost_rows")) {
        trial.loss = Loss{node["lost_rows"].count(), node["lost_ms"].milliseconds(), node["acknowledged_rows"].count()};
    }
    for (const Node& check : node["checks"].items()) {
        trial.checks.push_back({check["name"].text(), check["table"].json().is_null() ? "" : check["table"].text(),
                                check["expected"].count(), check["found"].whole()});
    }
    for (const Node& truncation : node["truncations"].items()) {
        trial.truncations.push_back({truncation["at_ms"].milliseconds(), truncation["wal_bytes"].bytes()});
    }
    if (trial.measured > 0s) {
        for (std::size_t group = 0; group < workload.groups.size(); ++group) {
            readGroup(node["groups"][workload.groups[group].name], workload.groups[group], group, trial);
        }
        readSamples(node["samples"], workload, trial);
        if (node.has("observations")) {
            readObservations(node["observations"], trial);
        }
    }
}

CellResult stretchOf(const Node& node, const Experiment& experiment) {
    Cell cell{.label = node["label"].text(), .series = node["series"].between(0, 1'000'000)};
    node["settings"].require(node["settings"].json().is_object(), "is not a table");
    for (const auto& [name, value] : node["settings"].json().items()) {
        const Key key = Key::parse(name, experiment.groups);
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        cell.varied.set(key, value.is_null() ? Value() : experiment.withNamesResolved(key, parseValue(key, text)));
    }
    cell.settings = experiment.settingsOf(cell.varied[Key::variant()]);
    for (const auto& [key, value] : cell.varied) {
        cell.settings.set(key, value);
    }
    experiment.pinnedTo(cell.settings).validate();
    TrialSpec spec = liveTrialOf(experiment, cell.settings);
    return {std::move(cell), std::move(spec)};
}

Environment environmentOf(const Node& node) {
    return {.version = node["version"].text(),
            .sqliteVersion = node["sqlite_version"].text(),
            .sqliteSourceId = node["sqlite_source_id"].text(),
            .compileOptions = textsOf(node["compile_options"]),
            .cpu = node["cpu"].text(),
            .cores = node["cores"].between(0, 1'000'000),
            .memoryBytes = node["memory_bytes"].bytes(),
            .kernel = node["kernel"].text(),
            .filesystem = node["filesystem"].text(),
            .host = node.textOf("host")};
}

Experiment experimentOf(const Node& root) {
    if (!root.has("format") || !root["format"].json().is_number()) {
        throw InputError("it is not a Pragmascope result: it is JSON, but has no \"format\"");
    }
    if (const auto format = root["format"].json().get<double>(); format > resultFormat) {
        throw InputError(
            fmt::format("it has format {}, from a newer Pragmascope. This one reads format {}", format, resultFormat));
    }
    if (!root.has("experiment") || !root.has("cells")) {
        throw InputError(R"(it is not a Pragmascope result: it lacks "experiment" or "cells")");
    }
    try {
        return readExperiment(root["experiment"].text(), "its experiment");
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} (it was written by Pragmascope {})", error.what(),
                                     quote(root["environment"].textOf("version"))));
    }
}

Result resultOf(const Node& root, std::span<const TrialText> storedTrials) {
    Experiment experiment = experimentOf(root);
    const bool live = root["mode"].text() == "live";
    Result result = live ? Result{std::move(experiment), Mode::Live} : Result::planned(std::move(experiment));
    const std::vector<Node> cells = live ? root["cells"].items() : root["cells"].items(result.cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (live) {
            result.cells.push_back(stretchOf(cells[cell], result.experiment));
        }
        for (const Node& trial : cells[cell]["trials"].items()) {
            readTrial(trial, result.cells[cell]);
        }
    }
    for (const TrialText& stored : storedTrials) {
        root["cells"].require(stored.cell < result.cells.size(), "has the wrong length");
        readTrial({parsed(stored.json), "trials"}, result.cells[stored.cell]);
    }
    // The stretch that was in flight at a crash.
    std::erase_if(result.cells, [&](const CellResult& cell) { return live && cell.trials.empty(); });
    root["cells"].require(!result.cells.empty(), "is empty");

    result.name = root.textOf("name");
    result.note = root.textOf("note");
    result.error = root.textOf("error");
    const std::optional<WallTime> started = parseTimestamp(root["started_at"].text());
    root["started_at"].require(started.has_value(), "is not a time");
    result.startedAt = *started;
    result.environment = environmentOf(root["environment"]);
    result.looks = root["looks"].between(0, limits::rounds);
    const Status status = root["status"].choice(Status::Failed);
    isOver(status) ? result.settle(status) : result.conclude(Status::Cancelled);
    return result;
}

std::string_view firstCharacterOf(std::string_view text) {
    return trimmed(text).substr(0, 1);
}

} // namespace

Result readResult(std::string_view outline, std::span<const TrialText> trials, const std::string& origin) {
    try {
        if (firstCharacterOf(outline) != "{") {
            throw InputError(trimmed(outline).empty() ? "it is empty"
                                                      : "it is not a Pragmascope result, which is what --json writes");
        }
        return resultOf({parsed(outline), "the result"}, trials);
    } catch (const InputError& error) {
        throw InputError(origin + ": " + error.what());
    }
}

Result readResult(std::string_view bytes, const std::string& origin) {
    return readResult(decodeText(bytes, origin), {}, origin);
}

Result readResultFile(const std::filesystem::path& path) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    const std::string bytes = !unknown && size > limits::resultBytes ? "" : readAtMost(path, limits::resultBytes);
    if ((unknown ? bytes.size() : size) > limits::resultBytes) {
        throw InputError(fmt::format("{}: it is larger than the limit of {} MiB for a result", path.string(),
                                     limits::resultBytes >> 20));
    }
    return readResult(bytes, path.string());
}

bool looksLikeAResult(const std::filesystem::path& path) {
    try {
        requireRegularFile(path);
        return firstCharacterOf(TextFileReader(path).next(std::size_t{4} << 10)) == "{";
    } catch (const InputError&) {
        return false;
    }
}

} // namespace pragmascope
