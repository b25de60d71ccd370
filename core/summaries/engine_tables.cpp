#include "core/summaries/engine_tables.h"

#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {

SummaryTable plansTableOf(const Result& result) {
    SummaryTable table{.columns = {{"Operation"}, {"Plan", "As the engine explains it, before the trial"}},
                       .wordColumns = 2};
    std::vector<std::pair<std::string, QueryPlan>> shown;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        const EngineReport* report = result.cells[cell].engineReport();
        for (const QueryPlan& plan : report ? report->plans : std::vector<QueryPlan>()) {
            const std::pair entry(report->software.front().name + " " + report->software.front().version, plan);
            if (std::ranges::count(shown, entry) > 0) {
                continue;
            }
            shown.push_back(entry);
            for (const std::string& line : plan.lines) {
                const bool first = &line == &plan.lines.front();
                table.labels.push_back(first ? entry.first : "");
                table.cells.push_back(cell);
                table.rows.push_back({first ? plan.operation : "", line});
            }
        }
    }
    return table;
}

SummaryTable softwareTableOf(const Result& result) {
    SummaryTable table{.columns = {{"Version"}, {"Build or settings"}}, .wordColumns = 2};
    for (const Software& each : softwareOf(result)) {
        table.labels.push_back(each.name);
        table.rows.push_back({each.version, each.details});
    }
    return table;
}

SummaryTable lossesTableOf(const Result& result) {
    SummaryTable table{.columns = {{"Round"},
                                   {"Acknowledged", "Rows that SQLite had committed, in warm-up too"},
                                   {"Lost rows", "Those that the restored replica lacks"},
                                   {"Lost time", "From the oldest of them to the crash"}}};
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        for (const TrialRecord* trial : result.cells[cell].counted()) {
            if (!trial->loss) {
                continue;
            }

            table.labels.push_back(result.cells[cell].cell.label);
            table.cells.push_back(cell);
            table.rows.push_back({formatCount(trial->round + 1), formatCount(trial->loss->acknowledgedRows),
                                  formatCount(trial->loss->rows),
                                  trial->loss->rows == 0 ? "none" : formatDuration(trial->loss->time, Zeros::Keep)});
        }
    }
    return table;
}

bool comparesEngines(const Result& result) {
    return std::ranges::any_of(result.cells, [&](const CellResult& cell) {
        return !cell.spec.onSqlite() || cell.spec.library != result.cells.front().spec.library;
    });
}

std::string describeAgreement(const Result& result) {
    std::int64_t answers = 0;
    std::vector<std::string> engines;
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord* trial : cell.counted()) {
            answers += trial->engine.answersCompared;
            if (trial->engine.answersCompared > 0) {
                addIfNew(engines, std::string(nameOf(cell.spec.engine)));
            }
        }
    }
    return answers == 0 ? ""
                        : fmt::format("Checked: {} gave the same rows as SQLite in {}.", listOf(engines, "and"),
                                      formatCount(answers, "read"));
}

} // namespace pragmascope
