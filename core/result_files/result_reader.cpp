#include "core/result_files/result_reader.h"

#include "core/experiment_files/experiment_reader.h"
#include "core/result_files/json_fields_p.h"
#include "core/result_files/result_json.h"
#include "core/result_files/stored_fields.h"
#include "core/settings/value_parsing.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

// The depth is counted first. The parser's callback could count it, but takes quadratic time over a list of objects.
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

void readTrial(const Node& node, CellResult& cell) {
    const int earliestRound = cell.trials.empty() ? 0 : cell.trials.back().round + 1;
    TrialRecord& trial = cell.trials.emplace_back(earliestRound, cell.spec.workload.groups.size(), cell.spec.duration);
    describeTrial(Fields(node), trial, cell.spec);
    trial.status = isOver(trial.status) ? trial.status : Status::Cancelled;
}

CellResult stretchOf(const Node& node, const Experiment& experiment) {
    Cell cell{.series = node["series"].between(0, 1'000'000)};
    node["settings"].require(node["settings"].json().is_object(), "is not a table");
    for (const auto& [name, value] : node["settings"].json().items()) {
        const Key key = Key::parse(name, experiment.groups);
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        cell.varied.set(key, value.is_null() ? Value() : experiment.withNamesResolved(key, parseValue(key, text)));
    }
    cell.settings = experiment.settingsOf(cell.varied[Key::variant()]);
    cell.settings.setAll(cell.varied);
    experiment.pinnedTo(cell.settings).validate();
    TrialSpec spec = liveTrialOf(experiment, cell.settings);
    return {std::move(cell), std::move(spec)};
}

void requireKnownFormat(const Node& root) {
    if (!root.has("format") || !root["format"].json().is_number()) {
        throw InputError("it is not a Pragmascope result: it is JSON, but has no \"format\"");
    }
    if (const auto format = root["format"].json().get<double>(); format > resultFormat) {
        throw InputError(
            fmt::format("it has format {}, from a newer Pragmascope. This one reads format {}", format, resultFormat));
    }
}

Result watchOf(const Node& root) {
    Result result = Result::watching(root["database"].text());
    describeWatch(Fields(root), result.cells.front());
    describeHeader(Fields(root), result);
    result.setStatuses(isOver(result.status) ? result.status : Status::Cancelled);
    return result;
}

Experiment experimentOf(const Node& root) {
    if (!root.has("experiment") || !root.has("cells")) {
        throw InputError(R"(it is not a Pragmascope result: it lacks "experiment" or "cells")");
    }
    try {
        return readExperiment(root["experiment"].text(), "its experiment");
    } catch (const InputError& error) {
        const Node machine = root["environment"];
        throw InputError(fmt::format("{} (it was written by Pragmascope {})", error.what(),
                                     quote(machine.has("version") ? machine["version"].text() : "")));
    }
}

Result resultOf(const Node& root, std::span<const TrialText> storedTrials) {
    requireKnownFormat(root);
    if (root.has("mode") && root["mode"].json() == "watch") {
        return watchOf(root);
    }
    Experiment experiment = experimentOf(root);
    const bool live = root["mode"].text() == "live";
    Result result = live ? Result{std::move(experiment), Mode::Live} : Result::planned(std::move(experiment));
    const std::vector<Node> cells = live ? root["cells"].items() : root["cells"].items(result.cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (live) {
            result.cells.push_back(stretchOf(cells[cell], result.experiment));
        }
        // A case keeps the name that it was saved under, even if labels are worded differently by now.
        result.cells[cell].cell.label = cells[cell]["label"].text();
        for (const Node& trial : cells[cell]["trials"].items()) {
            readTrial(trial, result.cells[cell]);
        }
    }
    for (const TrialText& stored : storedTrials) {
        root["cells"].require(stored.cell < result.cells.size(), "has the wrong length");
        readTrial({parsed(stored.json), "trials"}, result.cells[stored.cell]);
    }
    // A stretch of live play that was running at a crash has no trial.
    std::erase_if(result.cells, [&](const CellResult& cell) { return live && cell.trials.empty(); });
    root["cells"].require(!result.cells.empty(), "is empty");

    describeHeader(Fields(root), result);
    isOver(result.status) ? result.setStatuses(result.status) : result.conclude(Status::Cancelled);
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
