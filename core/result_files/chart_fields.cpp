// This file has the function of stored_fields.h that describes a result's chart choices.

#include "core/result_files/json_fields_p.h"
#include "core/result_files/stored_fields.h"

#include <algorithm>

namespace pragmascope {
namespace {

void describeNote(const Fields& fields, ChartNote& note, const Result& result) {
    const auto indexInto = [](const auto& list) {
        return [&list](const Node& node) {
            return static_cast<std::size_t>(node.between(0, static_cast<int>(list.size()) - 1));
        };
    };
    fields.value("text", note.text, &Node::text);
    fields.require("text", note.text.size() <= 4 * ChartNote::longestText, "is too long");
    fields.value("cell", note.cell, indexInto(result.cells));
    fields.value("at_ms", note.at, &Node::milliseconds);
    fields.value("strip", note.strip, &Node::choice<Strip>);
    fields.value("group", note.group, indexInto(result.experiment.groups));
    fields.value("arrow", note.arrow, &Node::flag);
    fields.optional("height", note.height, [](const Node& node) { return node.number(0, 1); });
}

} // namespace

void describeCharts(const Fields& fields, ChartChoices& charts, const Result& result) {
    fields.value("layout", charts.layout, &Node::choice<ChartLayout>);
    fields.sizeFrom("strips", charts.strips);
    fields.column("strips", charts.strips, std::identity(), &Node::choice<Strip>);
    const auto isListedOnce = [&](Strip strip) {
        return std::ranges::count(charts.strips, strip) == 1 && std::ranges::count(usualStrips, strip) == 1;
    };
    fields.require("strips", std::ranges::all_of(charts.strips, isListedOnce), "is out of range");
    fields.optional("focus", charts.focus, &Node::choice<Strip>);
    fields.sizeFrom("hidden_series", charts.hiddenSeries);
    fields.require("hidden_series", std::ssize(charts.hiddenSeries) < limits::cells, "is too long");
    fields.column("hidden_series", charts.hiddenSeries, std::identity(), wholeBetween(0, limits::cells));
    const auto isShown = [&](const CellResult& cell) { return charts.showsSeries(cell.cell.series); };
    fields.require("hidden_series", std::ranges::any_of(result.cells, isShown), "hides every case");
    fields.list("notes", charts.notes, [&](const Fields& each, ChartNote& note) { describeNote(each, note, result); });
    fields.require("notes", charts.notes.size() <= ChartChoices::mostNotes, "is too long");
    fields.optional("title", charts.title, &Node::text);
    fields.value("subtitle", charts.subtitle, &Node::flag);
    fields.value("published", charts.published, &Node::flag);
    fields.value("footer", charts.footer, &Node::flag);
}

} // namespace pragmascope
