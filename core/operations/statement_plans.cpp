#include "core/operations/statement_plans.h"

#include "core/operations/index_search.h"
#include "core/operations/query_plan.h"
#include "core/sqlite/guard.h"
#include "core/support/lists.h"
#include "core/support/sql_tokens.h"

#include <algorithm>

namespace pragmascope {
namespace {

struct PlannedStatement {
    std::string sql;
    bool foreignKeys;
    StatementPlan plan;
};

bool runs(const TrialSpec& trial, const std::string& outer, const std::string& operation) {
    const auto spec = std::ranges::find(trial.operations, outer, &OperationSpec::name);
    return outer == operation ||
           std::ranges::any_of(spec->steps, [&](const std::string& step) { return runs(trial, step, operation); });
}

bool runsWithForeignKeys(const TrialSpec& trial, const OperationSpec& operation) {
    return std::ranges::any_of(trial.workload.groups, [&](const GroupSpec& group) {
        return group.pragma("foreign_keys") == PragmaValue(1) &&
               std::ranges::any_of(group.mix,
                                   [&](const Share& share) { return runs(trial, share.operation, operation.name); });
    });
}

// Returns no lines for a statement that cannot be prepared.
std::vector<std::string> linesOf(sqlite::Connection& database, const std::string& sql) {
    try {
        const sqlite::Guard guard(database, sqlite::SqlSource::Operation);
        return mapped(planOf(database, sql), [](const Attempt::PlanLine& line) {
            return std::string(std::size_t{2} * line.depth, ' ') + line.text;
        });
    } catch (const sqlite::Error&) {
        return {};
    }
}

bool onlyLooksUpKeys(const StatementPlan& plan) {
    return std::ranges::all_of(plan.lines,
                               [](const std::string& line) { return line.ends_with("PRIMARY KEY (rowid=?)"); });
}

// ANALYZE with a limit reads a few pages of each index, however large the database.
void noteWhatAnalyzeChanges(sqlite::Connection& database, std::vector<PlannedStatement>& statements, bool foreignKeys) {
    const auto mayChange = [&](const PlannedStatement& each) {
        return each.foreignKeys == foreignKeys && !onlyLooksUpKeys(each.plan);
    };
    if (std::ranges::none_of(statements, mayChange)) {
        return;
    }
    database.setPragma("foreign_keys", std::int64_t{foreignKeys ? 1 : 0});
    try {
        database.execute("PRAGMA analysis_limit = 1000; BEGIN; ANALYZE");
        for (PlannedStatement& each : statements) {
            each.plan.changesAfterAnalyze =
                each.plan.changesAfterAnalyze || (mayChange(each) && linesOf(database, each.sql) != each.plan.lines);
        }
    } catch (const sqlite::Error& error) {
        // An index that needs the application's collation cannot be analysed here.
        if (sqlite::isBreakdown(error.code())) {
            throw;
        }
    }
    if (database.inTransaction()) {
        database.execute("ROLLBACK");
    }
}

} // namespace

void addPlans(EngineReport& report, sqlite::Connection& database, const TrialSpec& trial) {
    std::vector<PlannedStatement> statements;
    IndexSearch search(database);
    for (int index = 0; const OperationSpec& operation : trial.operations) {
        const bool foreignKeys = runsWithForeignKeys(trial, operation);
        database.setPragma("foreign_keys", std::int64_t{foreignKeys ? 1 : 0});
        QueryPlan whole{operation.name};
        const std::vector<std::string> texts = statementsOf(operation);
        for (std::size_t position = 0; position < std::min(texts.size(), static_cast<std::size_t>(lastStatement));
             ++position) {
            const std::string sql = withPatternsWrittenOut(texts[position], operation.parameters);
            StatementPlan plan{index, static_cast<StatementId>(position), linesOf(database, sql)};
            if (plan.lines.empty()) {
                continue;
            }
            if (!onlyLooksUpKeys(plan)) {
                plan.indexes = search.indexesFor(sql, foreignKeys);
            }
            whole.lines.insert(whole.lines.end(), plan.lines.begin(), plan.lines.end());
            statements.push_back({sql, foreignKeys, std::move(plan)});
        }
        if (!whole.lines.empty()) {
            report.plans.push_back(std::move(whole));
        }
        ++index;
    }
    noteWhatAnalyzeChanges(database, statements, true);
    noteWhatAnalyzeChanges(database, statements, false);
    report.statements = mapped(statements, &PlannedStatement::plan);
}

} // namespace pragmascope
