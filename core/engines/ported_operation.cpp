#include "core/engines/ported_operation.h"

#include "core/protocol/ported_sql.h"
#include "core/support/errors.h"

#include <algorithm>

namespace pragmascope::engines {
namespace {

std::size_t indexOfParameter(const OperationSpec& spec, Engine engine, const std::string& name) {
    const auto found = std::ranges::find(spec.parameters, name, &ParameterSpec::name);
    if (found == spec.parameters.end()) {
        refuseOperation(spec, engine, "has no value for :" + name);
    }
    return found - spec.parameters.begin();
}

} // namespace

PortedOperation::PortedOperation(Client& client, const OperationSpec& spec, Engine engine)
    : client_(client), activity_(spec.activity) {
    for (const Sql& sql : spec.sqlFor(engine)) {
        for (const PortedStatement& ported : portedStatementsOf(sql.text)) {
            Statement& statement = statements_.emplace_back(Statement{.text = ported.text});
            std::ranges::transform(ported.parameters, std::back_inserter(statement.parameters),
                                   [&](const std::string& name) { return indexOfParameter(spec, engine, name); });
            try {
                statement.query = client.prepare(statement.text);
            } catch (const EngineError& error) {
                error.throwIfTransient();
                refuseOperation(spec, engine, std::string("refuses it: ") + error.what());
            }
        }
    }
}

sqlite::RowCounts PortedOperation::run(std::size_t statement, const Arguments& arguments, sqlite::RowReader* reader) {
    return statements_[statement].query->run(valuesFor(statements_[statement], arguments), reader);
}

std::vector<std::string> PortedOperation::plan(const Arguments& arguments) {
    std::vector<std::string> lines;
    for (const Statement& statement : statements_) {
        std::ranges::move(client_.planOf(statement.text, valuesFor(statement, arguments), activity_),
                          std::back_inserter(lines));
    }
    return lines;
}

Values PortedOperation::valuesFor(const Statement& statement, const Arguments& arguments) {
    values_.clear();
    for (const std::size_t parameter : statement.parameters) {
        values_.push_back(arguments[parameter]);
    }
    return values_;
}

void refuseOperation(const OperationSpec& spec, Engine engine, const std::string& reason) {
    const Sql& sql = spec.sqlFor(engine).at(0);
    const std::string name(nameOf(engine));
    const std::string key(descriptorOf(engine).dialect);
    const bool shared = &spec.sqlFor(engine) == &spec.sql;
    throw InputError(sql.place.within(sql.text), "operation \"" + spec.name + '"',
                     name + " " + reason.substr(0, reason.find_last_not_of("!.") + 1) +
                         (shared ? ". The operation's " + key + " can give it other SQL" : ". That is its " + key));
}

} // namespace pragmascope::engines
