#include "core/result_files/result_json.h"

#include "core/findings/findings.h"
#include "core/result/comparison.h"
#include "core/result_files/json_fields_p.h"
#include "core/result_files/shared_json.h"
#include "core/result_files/stored_fields.h"
#include "core/settings/value_text.h"
#include "core/summaries/answer.h"
#include "core/summaries/side_by_side.h"
#include "core/support/overloaded.h"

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

Json jsonOfFindings(const Result& result, const CellResult& cell) {
    Json findings = Json::array();
    for (const Finding& finding : findingsOf(result, cell)) {
        findings.push_back({{"id", idOf(finding.kind)},
                            {"operation", finding.operation.empty() ? Json() : Json(finding.operation)},
                            {"text", finding.text()}});
    }
    return findings;
}

Json jsonOf(const Result& result, const CellResult& cell) {
    const std::vector<std::string>& groups = result.experiment.groups;
    Json out = outlineOf(result, cell);
    out["groups"] = Json::object();
    if (!cell.error().empty()) {
        out["error"] = cell.error();
    }
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (auto figures = cell.figures(index)) {
            Json& group = out["groups"][groups[index]];
            describeFigures(Fields(group), *figures, Histograms::LeftOut);
            group["effective"] = jsonOfPragmas(cell.counted().front()->effective.at(index).at(0));
            for (const Share& share : cell.spec.workload.groups.at(index).mix) {
                GroupFigures ofPart = *cell.figures(index, share.operation);
                Json& operation = group["operations"][share.operation];
                describeFigures(Fields(operation), ofPart, Histograms::LeftOut);
                operation.erase("workers");
            }
        }
    }
    for (const WalSize size : {WalSize::Peak, WalSize::AtTheEnd}) {
        out[Metric{.wal = size}.text()] = storedFormOf(cell.walBytes(size));
    }
    if (const auto rows = result.valueOf({.lost = Lost::Rows}, cell)) {
        out["lost_rows"] = wholeIfPossible(*rows);
        out["lost_ms"] = storedFormOf(result.valueOf({.lost = Lost::Time}, cell));
    }
    if (const EngineReport* report = cell.engineReport()) {
        EngineReport copy = *report;
        describeEngine(Fields(out["engine"]), copy, cell.spec);
    }
    std::vector<Check> checks = cell.checks();
    Fields(out).list("checks", checks, describeCheck);
    out["findings"] = jsonOfFindings(result, cell);
    writeStatementsOf(cell, out);
    out["published"] = Json::object();
    for (const Published& entry : result.experiment.published) {
        for (const Published::Figure& figure : entry.figures) {
            if (const auto citation = publishedFigure(result.experiment, cell.cell.settings, figure.metric)) {
                out["published"][figure.metric.text()] = wholeIfPossible(citation->value);
            }
        }
    }
    out["trials"] = Json::array();
    for (TrialRecord trial : cell.trials) {
        describeTrial(Fields(out["trials"].emplace_back()), trial, cell.spec);
    }
    return out;
}

} // namespace

Json withEstimate(Json out, const RatioEstimate& estimate) {
    out["ratio"] = storedFormOf(estimate.ratio);
    out["low"] = estimate.interval ? Json(estimate.interval->low) : Json();
    out["high"] = estimate.interval ? Json(estimate.interval->high) : Json();
    out["verdict"] = idOf(estimate.verdict);
    out["rounds"] = estimate.rounds;
    return out;
}

Json wholeIfPossible(double number) {
    return number == std::floor(number) ? Json(std::llround(number)) : Json(number);
}

Json jsonOfSetting(const Key& key, const Value& value) {
    return std::visit(Overloaded{[](Unset) { return Json(); }, [](double number) { return wholeIfPossible(number); },
                                 [&](Duration) { return Json(canonicalText(*key.setting, value)); },
                                 [](const auto& plain) { return Json(plain); }},
                      value);
}

std::string resultJson(const Result& result) {
    Json out;
    describeHeader(Fields(out), result);
    if (const auto answer = answerOf(result)) {
        out["answer"] = answer->withBadge();
        out["caveats"] = answer->remarks();
    }
    if (result.watch()) {
        CellResult copy = result.cells.front();
        out["findings"] = jsonOfFindings(result, copy);
        describeWatch(Fields(out), copy);
        return printed(out);
    }
    out["cells"] = Json::array();
    for (const CellResult& cell : result.cells) {
        out["cells"].push_back(jsonOf(result, cell));
    }
    out["comparisons"] = Json::array();
    for (const Comparison& each : comparisonsOf(result)) {
        out["comparisons"].push_back(
            withEstimate({{"baseline", each.baseline}, {"cell", each.cell}, {"metric", each.metric.text()}}, each));
        out["comparisons"].back()["spoiled_rounds"] = each.spoiledRounds;
    }
    return printed(out);
}

std::string outlineJson(const Result& result) {
    if (result.watch()) {
        return resultJson(result);
    }
    Json out;
    describeHeader(Fields(out), result);
    for (const CellResult& cell : result.cells) {
        out["cells"].push_back(outlineOf(result, cell));
        out["cells"].back()["trials"] = Json::array();
    }
    return printed(out);
}

std::string trialJson(const CellResult& cell, TrialRecord trial) {
    Json out;
    describeTrial(Fields(out), trial, cell.spec);
    return printed(out);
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
                                                   {"baseline", storedFormOf(row.cellOfA)},
                                                   {"cell", storedFormOf(row.cellOfB)},
                                                   {"metric", row.metric},
                                                   {"a", storedFormOf(row.a)},
                                                   {"b", storedFormOf(row.b)}},
                                                  row));
    }
    return printed(out);
}

} // namespace pragmascope
