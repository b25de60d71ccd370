#include "core/starter_workload/query_import.h"

#include "core/recorder/recording_file.h"
#include "core/sql/log_transactions.h"
#include "core/sql/own_sql.h"
#include "core/starter_workload/generalizer.h"
#include "core/starter_workload/generated_rows.h"
#include "core/starter_workload/query_units.h"
#include "core/starter_workload/recording_import.h"
#include "core/starter_workload/schema_operations.h"
#include "core/support/format.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

/// The fresh values of a typed operation start past those of every proposal.
constexpr std::size_t firstTypedSeries = 200;

std::string profileFor(LogFormat format) {
    static const std::map<LogFormat, std::string> profiles{{LogFormat::Rails, "rails-7.1"},
                                                           {LogFormat::Django, "django"},
                                                           {LogFormat::SqlAlchemy, "python"},
                                                           {LogFormat::Gorm, "go-sqlite3"},
                                                           {LogFormat::EfCore, "ef-core"}};
    return profiles.contains(format) ? profiles.at(format) : "";
}

Proposals proposalsFromLog(std::string_view bytes, const Schema& stored) {
    const QueryLog log = readQueryLog(bytes);
    const LoggedTransactions transactions = transactionsOf(log);
    Proposals proposals{
        .notes = stored.leftOut, .assumptions = transactions.assumptions, .likelyProfile = profileFor(log.format)};
    std::ranges::copy(log.notes, std::back_inserter(proposals.notes));
    QueryUnits units;
    BeginTally begins;
    std::int64_t bookkeeping = 0;
    for (const LoggedTransaction& transaction : transactions.all) {
        std::vector<ShapeId> shapes;
        std::vector<std::string_view> statements;
        for (const std::string& statement : transaction.statements) {
            if (const std::optional<ShapeId> shape = units.shapeIdOf(statement)) {
                shapes.push_back(*shape);
                statements.emplace_back(statement);
            }
        }
        bookkeeping += std::ssize(transaction.statements) - std::ssize(shapes);
        if (!shapes.empty()) {
            QueryUnit& unit = units.all[units.indexOf(shapes, statements)];
            ++unit.count;
            begins.add(unit, transaction.begin);
        }
    }
    if (units.all.empty()) {
        throw InputError("it has no SELECT, INSERT, UPDATE or DELETE on a table of the application. It can be a "
                         "recording, SQL, a trace, or a framework's log of its SQL" +
                         (log.notes.empty() ? "" : ". " + log.notes.front()));
    }
    begins.state(proposals.stated, proposals.assumptions);
    for (const std::string& pragma : transactions.pragmas) {
        addPragma(pragma, proposals.stated);
    }
    units.propose(withGeneratedRows(stored, units.tablesIn(stored), proposals), proposals);
    if (transactions.others > 0) {
        proposals.notes.push_back(fmt::format("Left out, as no query: {}, such as PRAGMA or CREATE.",
                                              formatCount(transactions.others, "statement")));
    }
    if (bookkeeping > 0) {
        proposals.notes.push_back("Left out, as a framework's bookkeeping: " + formatCount(bookkeeping, "statement") +
                                  ".");
    }
    return proposals;
}

std::vector<ParameterSpec> generatorsFor(std::string_view sql, std::span<const ParameterSpec> known,
                                         std::span<const ParameterSpec> inferred) {
    std::vector<ParameterSpec> parameters;
    for (const std::string& name : parameterNamesIn(sql)) {
        for (const auto source : {known, inferred}) {
            if (const auto found = std::ranges::find(source, name, &ParameterSpec::name); found != source.end()) {
                parameters.push_back(*found);
                break;
            }
        }
    }
    return parameters;
}

OperationSpec operationFrom(std::string name, const std::string& typed, bool keepsValues, const Schema& schema,
                            std::span<const ParameterSpec> known) {
    Generalizer generalizer(schema, firstTypedSeries + std::hash<std::string>()(name) % 1000);
    std::vector<Sql> sql;
    std::string all;
    for (const std::string& statement : readQueryLog(typed).statements) {
        if (const auto first = Tokenizer(statement).next(); first && !first->isOneOf({"begin", "commit", "end"})) {
            const std::string general = generalizer.generalize(statement);
            all += sql.emplace_back(Sql{keepsValues ? statement : general}).text + '\n';
        }
    }
    return makeOperation(std::move(name), std::move(sql), generatorsFor(all, known, generalizer.parameters()));
}

} // namespace

Proposals proposalsFromQueries(std::string_view bytes, const Schema& schema, const QueryOrigin& origin) {
    Proposals proposals =
        record::isARecording(bytes) ? proposalsFromRecording(bytes, schema, origin) : proposalsFromLog(bytes, schema);
    for (const Proposal& spare : proposalsFor(schema).all) {
        if (spare.operation.sql.size() > 1) {
            proposals.add(spare.operation.name, {spare.operation.sql[0].text, spare.operation.sql[1].text},
                          spare.operation.parameters, 0);
        }
    }
    return proposals;
}

OperationSpec operationAsTyped(std::string name, const std::string& sql, const Schema& schema,
                               std::span<const ParameterSpec> known) {
    return operationFrom(std::move(name), sql, true, schema, known);
}

OperationSpec operationWithoutValues(std::string name, const std::string& sql, const Schema& schema,
                                     std::span<const ParameterSpec> known) {
    return operationFrom(std::move(name), sql, false, schema, known);
}

} // namespace pragmascope
