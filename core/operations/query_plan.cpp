#include "core/operations/query_plan.h"

#include "core/sqlite/guard.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "core/support/text_file.h"

#include <sqlite3.h>

#include <algorithm>
#include <map>
#include <utility>

namespace pragmascope {
namespace {

bool isFullScan(std::string_view step) {
    const auto has = [&](std::string_view part) { return step.find(part) != std::string_view::npos; };
    return (step.starts_with("SCAN ") && !has("CONSTANT ROW") && !has("VIRTUAL TABLE") && !has("(subquery")) ||
           has("AUTOMATIC");
}

bool isAnExplain(const std::string& sql) {
    return isSameName(sql.substr(0, 7), "explain");
}

void copyStatistics(sqlite::Connection& original, sqlite::Connection& copy) {
    if (original.queryInteger("SELECT count(*) FROM sqlite_schema WHERE name = 'sqlite_stat1'") == 0) {
        return;
    }
    // The first ANALYZE makes the table, and the second has the planner read it.
    copy.execute("ANALYZE sqlite_schema");
    sqlite::Statement insert = copy.prepare("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)");
    for (sqlite::Statement rows = original.prepare("SELECT tbl, idx, stat FROM sqlite_stat1"); rows.nextRow();) {
        for (int column = 0; column < 3; ++column) {
            insert.bindValue(column + 1, rows.valueAt(column));
        }
        insert.run();
    }
    copy.execute("ANALYZE sqlite_schema");
}

// Of several choices, one that begins with a wildcard decides, because its scan outweighs the other searches.
// A digit stands in for any other text. SQLite uses an index for a numeric prefix only on a TEXT column, so the plan
// never shows a search that a column of numbers would not get.
std::string typicalPatternOf(const ParameterSpec& parameter) {
    if (parameter.generator == Generator::Word) {
        return replaceAll(parameter.pattern, "{}", "1");
    }
    for (const Literal& choice : parameter.literals) {
        if (const auto* text = std::get_if<std::string>(&choice); text && text->find_first_of("%_*?[") == 0) {
            return *text;
        }
    }
    return "1";
}

} // namespace

std::string withPatternsWrittenOut(const std::string& sql, std::span<const ParameterSpec> parameters) {
    const std::vector<Token> tokens = tokensOf(sql);
    std::string written;
    std::size_t copied = 0;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind != Token::Kind::Parameter || !tokens[at - 1].isOneOf({"like", "glob"})) {
            continue;
        }
        if (const auto parameter = std::ranges::find(parameters, token.text.substr(1), &ParameterSpec::name);
            parameter != parameters.end()) {
            written += sql.substr(copied, token.offset - copied) + sqlText(typicalPatternOf(*parameter));
            copied = token.offset + token.spelling.size();
        }
    }
    return written + sql.substr(copied);
}

std::vector<Attempt::PlanLine> planOf(sqlite::Connection& connection, const std::string& sql) {
    std::vector<Attempt::PlanLine> lines;
    if (isAnExplain(sql)) {
        return lines;
    }
    sqlite3_db_config(connection.handle(), SQLITE_DBCONFIG_TRIGGER_EQP, 1, nullptr);
    std::map<std::int64_t, int> depths;
    std::string heading; // A trigger whose statements need no plan gets no line.
    for (sqlite::Statement plan = connection.prepare("EXPLAIN QUERY PLAN " + sql); plan.nextRow();) {
        const std::int64_t id = std::get<std::int64_t>(plan.valueAt(0));
        const std::string step = plan.textAt(3);
        // A row with the id 0 opens a sub-program. A trigger's says "-- TRIGGER name", and a foreign key's nothing.
        if (id == 0) {
            heading = step.empty() ? "FOREIGN KEY ACTION" : step.substr(std::min<std::size_t>(3, step.size()));
            depths = {{0, 1}};
            continue;
        }
        if (!heading.empty()) {
            lines.push_back({0, std::exchange(heading, {}), false});
        }
        const int depth = depths[std::get<std::int64_t>(plan.valueAt(1))];
        depths[id] = depth + 1;
        lines.push_back({depth, step, isFullScan(step)});
    }
    return lines;
}

bool usesVirtualTables(sqlite::Connection& connection, const std::string& sql) {
    if (isAnExplain(sql)) {
        return false;
    }
    for (sqlite::Statement program = connection.prepare("EXPLAIN " + sql); program.nextRow();) {
        if (const std::string opcode = program.textAt(1); opcode == "VOpen" || opcode == "VUpdate") {
            return true;
        }
    }
    return false;
}

sqlite::Connection emptyCopyOf(sqlite::Connection& original) {
    sqlite::Connection copy("schema", sqlite::OpenMode::Memory);
    {
        const sqlite::Guard guard(copy, sqlite::SqlSource::Script);
        // A virtual table makes its own shadow tables, so it must come before them.
        for (sqlite::Statement objects =
                 original.prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL "
                                  "ORDER BY type = 'trigger', type = 'view', type = 'index', rootpage > 0, rowid");
             objects.nextRow();) {
            sqlite3_stmt* create = nullptr;
            if (sqlite3_prepare_v2(copy.handle(), objects.textAt(0).c_str(), -1, &create, nullptr) == SQLITE_OK &&
                create) {
                sqlite::Statement(create).tryRun();
            }
        }
    }
    copyStatistics(original, copy);
    return copy;
}

} // namespace pragmascope
