#include "app/terminal_report.h"

#include "app/terminal.h"
#include "core/experiment/spelling.h"
#include "core/result/answer.h"
#include "core/result/captions.h"
#include "core/result/detail_tables.h"
#include "core/result/findings.h"

namespace pragmascope {
namespace {

std::string paragraph(const std::string& text, Emphasis emphasis, std::size_t indent = 0) {
    std::string lines = wrapped(text, indent, stdout);
    lines.pop_back();
    return emphasised(lines, emphasis, stdout) + '\n';
}

// The first `wordColumns`, the labels among them, are aligned left.
std::vector<std::string> linesOf(const SummaryTable& table, std::size_t wordColumns = 1) {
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

std::string textOf(const SummaryTable& table, std::size_t wordColumns = 1) {
    std::string text;
    for (const std::string& line : linesOf(table, wordColumns)) {
        text += (text.empty() ? emphasised(line, Emphasis::Faint, stdout) : line) + '\n';
    }
    return text;
}

std::string detailText(const std::string& title, SummaryTable table, std::size_t wordColumns) {
    constexpr std::size_t mostRows = 30;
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
    return table.rows.empty() ? "" : '\n' + paragraph(title, Emphasis::Strong) + textOf(table, wordColumns);
}

std::string tableText(const Result& result) {
    SummaryTable table = summaryTableOf(result, PublishedColumns::All);
    if (!fitsOnOneLine(linesOf(table).front(), stdout)) {
        table = summaryTableOf(result, PublishedColumns::Headline);
    }
    std::string text = textOf(table);
    for (const std::string& source : table.sources) {
        text += paragraph("Published: " + source, Emphasis::Faint);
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
                         : paragraph("Checked: " + listOf(names, "and") + " grew by exactly what SQLite acknowledged.",
                                     Emphasis::Faint);
}

} // namespace

std::string terminalReport(const Result& result) {
    const std::optional<Answer> answer = answerOf(result);
    if (!answer) {
        return {};
    }
    std::string text =
        paragraph(answer->sentence, Emphasis::Strong) + paragraph(describeConditions(result), Emphasis::Faint);
    for (const std::string& caveat : answer->caveats) {
        text += wrapped(caveat, 0, stdout);
    }
    text += '\n' + tableText(result) + checksText(result) + detailText("Each operation", operationsTableOf(result), 2) +
            detailText("Errors", errorsTableOf(result), 3) + detailText("Commits a worker", workersTableOf(result), 1);
    for (const auto& [finding, where] : leadingFindingsOf(result)) {
        text += '\n' + paragraph(finding.title + " [" + std::string(idOf(finding.kind)) + "]", Emphasis::Strong);
        text += wrapped((where.empty() ? "" : where + ": ") + finding.evidence, 2, stdout);
    }
    return text;
}

} // namespace pragmascope
