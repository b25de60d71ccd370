#include "core/summaries/statement_tables.h"

#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/sql_tokens.h"

#include <algorithm>
#include <ranges>

namespace pragmascope {
namespace {

std::string timeOrDash(Duration time) {
    return time > 0s ? formatDuration(time, Zeros::Keep) : "–";
}

std::string numberOrDash(double number) {
    return number > 0 ? formatNumber(std::max(number, 0.01)) : "–";
}

// Whole tokens are kept, so that no character is cut in two.
std::string beginningOf(std::string_view sql) {
    constexpr std::size_t longest = 36;
    std::string text;
    std::size_t end = 0;
    for (Tokenizer tokens(sql); const std::optional<Token> token = tokens.next();) {
        const std::string_view spelling = token->kind == Token::Kind::Text ? "'…'" : token->spelling;
        if (text.size() + spelling.size() > longest) {
            return text + " …";
        }
        text.append(token->offset > end && !text.empty() ? " " : "").append(spelling);
        end = token->offset + token->spelling.size();
    }
    return text;
}

template <class RowsOf>
SummaryTable tableOfCells(const Result& result, std::vector<SummaryTable::Column> columns, std::size_t wordColumns,
                          const RowsOf& rowsOf) {
    SummaryTable table{.columns = std::move(columns), .wordColumns = wordColumns};
    for (const CellResult& cell : result.cells) {
        for (std::vector<std::string>& row : rowsOf(cell, StatementNames(cell))) {
            table.labels.push_back(result.cells.size() > 1 ? cell.cell.label : "");
            table.cells.push_back(&cell - result.cells.data());
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

} // namespace

std::vector<SummaryTable::Column> statementColumns() {
    return {{"Operation"},
            {"Statement"},
            {"Time", "Its whole time in SQLite, without its waits for a lock"},
            {"Each", "The mean time of a run"},
            {"Held lock", "How long it held the write lock in all, with the idle time after it"},
            {"Blocked", "How long others waited for a lock that it held"},
            {"Made fail", "The operations that failed behind it"},
            {"Scanned", "The rows that a run visits in full scans, also in triggers, foreign keys and virtual tables"}};
}

std::vector<std::string> textsOf(const StatementNames& names, const StatementRow& row) {
    const StatementTally& tally = row.tally;
    return {names.labelAt(row.site),
            beginningOf(names.sqlAt(row.site)),
            timeOrDash(tally.busyTime()),
            timeOrDash(tally.meanTime()),
            timeOrDash(tally.writeLockTime),
            timeOrDash(row.caused.waited),
            row.caused.failures > 0 ? formatCount(row.caused.failures) : "–",
            tally.each(StatementCount::ScanSteps) >= 1 ? formatCompact(tally.each(StatementCount::ScanSteps)) : "–"};
}

std::string describeInFull(const StatementNames& names, const StatementRow& row) {
    using enum StatementCount;
    const StatementTally& tally = row.tally;
    std::vector<std::string> figures;
    for (const auto& [count, words] :
         {std::pair(RowsReturned, "rows returned "), std::pair(RowsChanged, "rows changed "),
          std::pair(Steps, "steps "), std::pair(VirtualTableSteps, "steps in virtual tables "),
          std::pair(Sorts, "sorts "), std::pair(AutomaticIndexRows, "rows put in automatic indexes ")}) {
        figures.push_back(tally.counts[count] > 0 ? words + numberOrDash(tally.each(count)) : "");
    }
    std::vector<std::string> comments{formatCount(tally.counts[Runs], "run") +
                                      (tally.counts[Steps] > 0 ? ". On average: " + joined(figures, ", ") : "")};
    if (tally.longestHold > 0s) {
        comments.push_back("Its longest transaction held the write lock for " + formatDuration(tally.longestHold));
    }
    if (row.caused.pins > 0) {
        comments.push_back("Its snapshot held the WAL back " + formatTimes(row.caused.pins));
    }
    if (const StatementPlan* plan = names.planAt(row.site)) {
        std::ranges::transform(plan->lines, std::back_inserter(comments),
                               [](const std::string& line) { return "  " + line; });
        for (const IndexProposal& index : plan->indexes) {
            comments.push_back("SQLite would use: " + index.createSql());
        }
        if (plan->changesAfterAnalyze) {
            comments.emplace_back("The plan changes after ANALYZE");
        }
    }
    return names.sqlAt(row.site) + "\n-- " + joined(comments, "\n-- ");
}

SummaryTable statementsTableOf(const Result& result, std::size_t mostOfACell) {
    return tableOfCells(result, statementColumns(), 2, [&](const CellResult& cell, const StatementNames& names) {
        std::vector<StatementRow> rows = statementRowsOf(cell, StatementOrder::ByTime);
        rows.resize(std::min(rows.size(), mostOfACell));
        return mapped(rows, [&](const StatementRow& row) { return textsOf(names, row); });
    });
}

SummaryTable blockingTableOf(const Result& result, std::size_t mostOfACell) {
    const auto rowsOf = [&](const CellResult& cell, const StatementNames& names) {
        std::vector<Blockage> blockages = blockagesOf(cell);
        blockages.resize(std::min(blockages.size(), mostOfACell));
        return mapped(blockages, [&](const Blockage& each) -> std::vector<std::string> {
            const auto doing = static_cast<Doing>(std::ranges::max_element(each.waited) - each.waited.begin());
            return {each.holder ? names.labelAt(*each.holder) : "not seen",
                    std::string(each.holder && each.harm.waited > 0s ? describe(doing) : "–"),
                    names.labelAt(each.waiter),
                    timeOrDash(each.harm.waited),
                    timeOrDash(each.harm.longestWait),
                    formatCount(each.harm.failures)};
        });
    };
    return tableOfCells(result, {{"Holder"}, {"Mostly"}, {"Waiter"}, {"Waited"}, {"Longest"}, {"Failed"}}, 3, rowsOf);
}

} // namespace pragmascope
