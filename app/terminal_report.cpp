#include "app/terminal_report.h"

#include "app/terminal.h"
#include "core/editing/command_line.h"
#include "core/findings/leading_findings.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/detail_tables.h"
#include "core/summaries/engine_tables.h"
#include "core/summaries/probe_summaries.h"
#include "core/summaries/statement_tables.h"
#include "core/support/spelling.h"

namespace pragmascope {
namespace {

std::string paragraph(const std::string& text, Emphasis emphasis, std::size_t indent = 0) {
    std::string lines = wrapped(text, indent, stdout);
    lines.pop_back();
    return emphasised(lines, emphasis, stdout) + '\n';
}

std::vector<std::string> linesOf(const SummaryTable& table) {
    const std::size_t wordColumns = 1 + table.wordColumns;
    std::vector<std::vector<std::string>> rows{{""}};
    for (const SummaryTable::Column& column : table.columns) {
        rows.front().push_back(column.title);
    }
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        auto& row = rows.emplace_back(table.rows[index]);
        row.insert(row.begin(), table.labels[index]);
    }
    const std::vector<std::string> roomy = alignColumns(rows, wordColumns);
    return fitsOnOneLine(roomy.front(), stdout) ? roomy : alignColumns(rows, wordColumns, 1);
}

std::string textOf(const SummaryTable& table) {
    std::string text;
    for (const std::string& line : linesOf(table)) {
        text += (text.empty() ? emphasised(line, Emphasis::Faint, stdout) : line) + '\n';
    }
    return text;
}

std::string detailText(const std::string& title, SummaryTable table, std::size_t mostRows = 30) {
    if (table.rows.size() > mostRows) {
        return '\n' +
               paragraph(title + ": " + std::to_string(table.rows.size()) + " rows, which --json has", Emphasis::Faint);
    }
    // A label is said once for its run of rows.
    for (std::size_t row = table.labels.size(); row-- > 1;) {
        if (table.labels[row] == table.labels[row - 1]) {
            table.labels[row].clear();
        }
    }
    return table.rows.empty() ? "" : '\n' + paragraph(title, Emphasis::Strong) + textOf(table);
}

std::string tableText(const Result& result) {
    SummaryTable table = summaryTableOf(result, PublishedColumns::All);
    if (table.rows.empty()) {
        return "No process was seen with a lock on the database.\n";
    }
    if (!fitsOnOneLine(linesOf(table).front(), stdout)) {
        table = summaryTableOf(result, PublishedColumns::Headline);
    }
    std::string text = textOf(table);
    for (const std::string& source : table.sources) {
        text += paragraph("Published: " + source, Emphasis::Faint);
    }
    return text;
}

// Where there are many verdicts, only those of the headline metric are shown.
std::string verdictsText(const Result& result) {
    constexpr std::size_t mostRows = 24;
    SummaryTable table = verdictsTableOf(result);
    if (table.rows.size() > mostRows) {
        const auto isOfTheHeadline = [&](const auto& row) { return row.at(1) == table.rows.front().at(1); };
        table.rows.erase(std::ranges::find_if_not(table.rows, isOfTheHeadline), table.rows.end());
    }
    return detailText("Verdicts", table, limits::cells);
}

std::string nextStepText(const Finding& finding, const std::string& reference) {
    if (!finding.nextStep || !std::holds_alternative<Finding::Cure>(finding.nextStep->action)) {
        return {};
    }
    const std::string command = "pragmascope cure " + shellWord(reference) + " " + std::string(idOf(finding.kind));
    // The command has a line of its own, so that no wrapping breaks it.
    return paragraph(finding.nextStep->text + ".", Emphasis::Faint, 2) +
           (reference.empty() ? "" : "    " + printable(command) + '\n');
}

// The first few of the causes, and of the caveats, are given in full.
std::string findingsText(const Result& result, const std::string& reference) {
    constexpr std::size_t toldInFull = 4;
    std::string text;
    std::size_t told = 0;
    std::optional<bool> amongCauses;
    for (const auto& [finding, where, cell] : leadingFindingsOf(result)) {
        if (isCause(finding.kind) != std::exchange(amongCauses, isCause(finding.kind))) {
            text += '\n' + paragraph(isCause(finding.kind) ? "Why" : "Before you quote this", Emphasis::Faint);
            told = 0;
        } else if (told <= toldInFull) {
            text += '\n';
        }
        const std::string title = finding.title + " [" + std::string(idOf(finding.kind)) + "]";
        if (++told > toldInFull) {
            text += told == toldInFull + 1
                        ? paragraph("Also, with their evidence in --json or --report", Emphasis::Faint)
                        : "";
            text += wrapped(title, 2, stdout);
            continue;
        }
        text += paragraph(title, Emphasis::Strong) +
                wrapped(finding.evidence + (where.empty() ? "" : " " + where + "."), 2, stdout) +
                nextStepText(finding, reference);
    }
    return text;
}

// A check that fails is reported as its cell's failure.
std::string checksText(const Result& result) {
    std::vector<std::string> names;
    for (const CellResult& cell : result.cells) {
        for (const Check& check : cell.checks()) {
            if (!check.passed()) {
                return {};
            }
            if (check.table.empty() && check.acknowledged > 0 && std::ranges::count(names, quote(check.name)) == 0) {
                names.push_back(quote(check.name));
            }
        }
    }
    return names.empty() ? ""
                         : paragraph("Checked: " + listOf(names, "and") + " grew by exactly what " +
                                         (comparesEngines(result) ? "was" : "SQLite") + " acknowledged.",
                                     Emphasis::Faint);
}

// These two tables are printed only where a finding blames an operation.
std::string statementsText(const Result& result) {
    if (std::ranges::all_of(leadingFindingsOf(result),
                            [](const LeadingFinding& each) { return each.finding.operation.empty(); })) {
        return {};
    }
    const std::size_t mostOfACell = std::clamp<std::size_t>(12 / result.cells.size(), 1, 6);
    return detailText("Statements", statementsTableOf(result, mostOfACell)) +
           detailText("Who blocked whom", blockingTableOf(result, mostOfACell));
}

std::string enginesText(const Result& result) {
    if (!comparesEngines(result)) {
        return {};
    }
    std::string text = detailText("Plans", plansTableOf(result)) + '\n';
    for (const Software& each : softwareOf(result)) {
        text += paragraph(each.name + " " + each.version + ": " + each.details, Emphasis::Faint);
    }
    const std::string agreement = describeAgreement(result);
    return agreement.empty() ? text : text + paragraph(agreement, Emphasis::Faint);
}

} // namespace

std::string terminalReport(const Result& result, const std::string& reference) {
    const std::optional<Answer> answer = answerOf(result);
    if (result.cellsWithFigures() == 0) {
        return {};
    }
    std::string text = paragraph(answer ? answer->withBadge() : headlineOf(result), Emphasis::Strong) +
                       paragraph(describeConditions(result), Emphasis::Faint);
    for (const std::string& remark : answer ? answer->remarks() : std::vector<std::string>()) {
        text += wrapped(remark, 0, stdout);
    }
    text += '\n' + tableText(result) + checksText(result) + verdictsText(result) +
            detailText("Each operation", operationsTableOf(result)) + detailText("Errors", errorsTableOf(result)) +
            detailText("Commits of each thread", workersTableOf(result)) +
            detailText("Where the time went", timeTableOf(result)) + statementsText(result) +
            detailText("Each crash", lossesTableOf(result)) + enginesText(result);
    return text + findingsText(result, reference);
}

std::string terminalReport(const SideBySide& sides) {
    std::string text = paragraph(sides.sentence, Emphasis::Strong) + paragraph(sides.keyToA(), Emphasis::Faint) +
                       paragraph(sides.keyToB(), Emphasis::Faint);
    for (const std::string& caveat : sides.caveats) {
        text += wrapped(caveat, 0, stdout);
    }
    SummaryTable differences = differencesTableOf(sides);
    for (std::vector<std::string>& row : differences.rows) {
        for (std::string& value : row) {
            constexpr int longestValue = 60;
            const QString line = QString::fromStdString(value).simplified();
            value = (line.size() > longestValue ? line.left(longestValue - 1) + "…" : line).toStdString();
        }
    }
    text += differences.rows.empty() ? "\nThe settings and the machine are the same.\n"
                                     : detailText("What differs", differences, differences.rows.size());
    return text + detailText("Figures", figuresTableOf(sides), sides.rows.size());
}

} // namespace pragmascope
