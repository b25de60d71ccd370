#pragma once

#include "core/engines/engine.h"
#include "core/operations/arguments.h"

namespace pragmascope::engines {

/// An operation's statements, prepared on one client of another engine. It belongs to that client's thread.
class PortedOperation {
public:
    /// `client` must outlive this. Throws InputError for SQL that the engine refuses, and otherwise EngineError.
    PortedOperation(Client& client, const OperationSpec& spec, Engine engine);

    std::size_t statementCount() const { return statements_.size(); }
    sqlite::RowCounts run(std::size_t statement, const Arguments& arguments, sqlite::RowReader* reader);
    std::vector<std::string> plan(const Arguments& arguments);

private:
    struct Statement {
        std::string text;
        std::vector<std::size_t> parameters; ///< The operation's parameter for each of $1, $2…
        std::unique_ptr<Query> query;
    };

    Values valuesFor(const Statement& statement, const Arguments& arguments);

    Client& client_;
    Activity activity_;
    std::vector<Statement> statements_;
    std::vector<sqlite::ValueView> values_;
};

/// Throws InputError about the SQL of `spec` that `engine` runs, with the way to give it other SQL.
[[noreturn]] void refuseOperation(const OperationSpec& spec, Engine engine, const std::string& reason);

} // namespace pragmascope::engines
