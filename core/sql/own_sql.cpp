#include "core/sql/own_sql.h"

#include "core/protocol/ported_sql.h"
#include "core/sql/query_log.h"
#include "core/support/errors.h"
#include "core/support/limits.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace pragmascope {
namespace {

using Tokens = std::span<const Token>;

bool has(Tokens tokens, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return token.depth == 0 && token.isOneOf(words); });
}

bool isParameter(const Token& token) {
    return token.text.starts_with(':') && token.text.size() > 1;
}

std::vector<Tokens> statementsOf(Tokens tokens) {
    std::vector<Tokens> statements;
    StatementEndFinder finder;
    for (std::size_t begin = 0, at = 0; at <= tokens.size(); ++at) {
        if (at == tokens.size() || finder.endsWith(tokens[at].spelling)) {
            if (at > begin) {
                statements.push_back(tokens.subspan(begin, at - begin));
            }
            begin = at + 1;
        }
    }
    return statements;
}

Activity activityOf(Tokens statement) {
    const Token& first = statement.front();
    if (first.text == "pragma") {
        if (has(statement, {"wal_checkpoint"})) {
            return Activity::Checkpoint;
        }
        return has(statement, {"incremental_vacuum", "optimize", "="}) ? Activity::Write : Activity::Read;
    }
    if (first.text == "with") {
        // REPLACE is also a function, but REPLACE INTO is not.
        return has(statement, {"into", "update", "delete"}) ? Activity::Write : Activity::Read;
    }
    return first.isOneOf({"select", "values", "explain"}) ? Activity::Read : Activity::Write;
}

// A framework's record of which migrations have run is no part of the migration, and its values are not logged inline.
std::string scriptOf(const QueryLog& log) {
    std::string script;
    std::int64_t line = 1;
    for (std::size_t index = 0; index < log.statements.size(); ++index) {
        const std::string& statement = log.statements[index];
        if (std::ranges::any_of(tokensOf(statement), [](const Token& token) {
                return token.kind != Token::Kind::Text &&
                       std::ranges::count(std::array{"schema_migrations", "ar_internal_metadata", "django_migrations"},
                                          token.content()) > 0;
            })) {
            continue;
        }
        for (; line < log.lines[index]; ++line) {
            script += '\n';
        }
        script += statement + ";";
        line += std::ranges::count(statement, '\n');
    }
    return script + '\n';
}

class OperationAnalyser {
public:
    explicit OperationAnalyser(OperationSpec& operation) : operation_(operation) {}

    void analyse() {
        if (operation_.parameters.size() > limits::operations) {
            refuse({}, 0, fmt::format("it has more than the limit of {} parameters", limits::operations));
        }
        for (const Sql& sql : operation_.sql) {
            const std::vector<Token> tokens = tokensOf(sql.text);
            for (const Tokens statement : statementsOf(tokens)) {
                analyseStatement(sql, statement);
            }
            for (const Token& token : tokens) {
                analyseParameter(sql, token);
            }
            if (const auto zero = sql.text.find('\0'); zero != std::string::npos) {
                refuse(sql, zero, "it holds a zero byte, where SQLite would stop reading");
            }
        }
        if (statements_ == 0) {
            refuse(operation_.sql.empty() ? Sql{} : operation_.sql.front(), 0, "it has no SQL statement");
        }
    }

    void analyseDialect(const std::vector<Sql>& texts, std::string_view key) const {
        for (const Sql& sql : texts) {
            const std::vector<PortedStatement> statements = portedStatementsOf(sql.text);
            if (statements.empty() || sql.text.find('\0') != std::string::npos) {
                refuse(sql, 0, fmt::format("its {} has no SQL statement, or holds a zero byte", key));
            }
            for (const PortedStatement& statement : statements) {
                const std::vector<Token> words = tokensOf(statement.text);
                if (!words.empty() && words.front().isOneOf({"begin", "start", "commit", "end", "rollback", "abort",
                                                             "savepoint", "release", "set", "reset", "copy"})) {
                    refuse(sql, statement.offset,
                           fmt::format("leave {} out of its {}. Transactions and settings come from the group",
                                       uppercase(words.front().text), key));
                }
                for (const std::string& name : statement.parameters) {
                    requireGenerator(sql, statement.offset, name);
                }
            }
        }
    }

    void analyseScript() const {
        const Sql& sql = operation_.sql.front();
        const std::vector<Token> tokens = tokensOf(sql.text);
        if (statementsOf(tokens).empty() || sql.text.find('\0') != std::string::npos) {
            refuse(sql, 0, "its script has no SQL statement, or holds a zero byte");
        }
        const Token* begun = nullptr;
        for (const Tokens statement : statementsOf(tokens)) {
            refuseOtherFiles(sql, statement);
            if (statement.front().text == "begin") {
                begun = &statement.front();
            } else if (statement.front().isOneOf({"commit", "end", "rollback"}) && !has(statement, {"to"})) {
                begun = nullptr;
            }
        }
        if (begun) {
            refuse(sql, begun->offset, "this BEGIN has no COMMIT, so all that follows would be rolled back");
        }
        if (const auto found = std::ranges::find(tokens, Token::Kind::Parameter, &Token::kind); found != tokens.end()) {
            refuse(sql, found->offset,
                   "a script runs as it is written, so put a value in place of " + quote(found->text));
        }
    }

private:
    void refuseOtherFiles(const Sql& sql, Tokens statement) const {
        const Token& first = statement.front();
        if (first.isOneOf({"attach", "detach"}) || (first.text == "vacuum" && has(statement, {"into"}))) {
            refuse(sql, first.offset,
                   (first.text == "vacuum" ? "VACUUM INTO" : uppercase(first.text)) +
                       " is not allowed: an experiment's SQL reaches nothing but its scratch copy");
        }
    }

    void analyseStatement(const Sql& sql, Tokens statement) {
        const Token& first = statement.front();
        if (first.isOneOf({"begin", "commit", "end", "rollback", "savepoint", "release"})) {
            refuse(sql, first.offset,
                   "leave out " + uppercase(first.text) +
                       ". Several statements already run as one transaction, and the group's begin says which kind. "
                       "SQL with transactions of its own is a script");
        }
        refuseOtherFiles(sql, statement);
        const Activity activity = activityOf(statement);
        operation_.activity = std::max(operation_.activity, activity);
        operation_.standsAlone = operation_.standsAlone || activity == Activity::Checkpoint || first.text == "vacuum";
        if (++statements_ > 1 && operation_.standsAlone) {
            refuse(sql, first.offset,
                   "a checkpoint or VACUUM cannot run in a transaction, so give it an operation of its own");
        }
    }

    void analyseParameter(const Sql& sql, const Token& token) const {
        if (token.text.find_first_of("?@$") == 0) {
            refuse(sql, token.offset,
                   "write the parameter " + quote(token.text) + " as :name, and give it a generator");
        }
        if (isParameter(token)) {
            requireGenerator(sql, token.offset, token.text.substr(1));
        }
    }

    void requireGenerator(const Sql& sql, std::size_t offset, const std::string& name) const {
        if (std::ranges::count(operation_.parameters, name, &ParameterSpec::name) == 0) {
            const std::vector<std::string> others = mapped(operation_.parameters, &ParameterSpec::name);
            refuse(sql, offset,
                   fmt::format(":{} has no generator{}. Give it one, such as params.{} = \"uniform(1, 1000)\"", name,
                               others.empty() ? "" : " (there is one for " + listOf(others, "and") + ")", name));
        }
    }

    [[noreturn]] void refuse(const Sql& sql, std::size_t offset, const std::string& reason) const {
        throw InputError(sql.place.within(sql.text, offset), "operation " + quote(operation_.name), reason);
    }

    OperationSpec& operation_;
    int statements_ = 0;
};

} // namespace

std::vector<std::string> parameterNamesIn(std::string_view sql) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const Token& token : tokensOf(sql)) {
        if (isParameter(token) && seen.insert(token.text).second) {
            names.push_back(token.text.substr(1));
        }
    }
    return names;
}

bool changesRows(std::string_view sql) {
    const std::vector<Token> tokens = tokensOf(sql);
    const std::vector<Tokens> statements = statementsOf(tokens);
    return !statements.empty() && activityOf(statements.front()) == Activity::Write;
}

bool readsBeforeWriting(const OperationSpec& operation) {
    return operation.form == OperationForm::Statements && operation.activity == Activity::Write &&
           !changesRows(operation.sql.front().text);
}

OperationSpec makeOperation(std::string name, std::vector<Sql> sql, std::vector<ParameterSpec> parameters) {
    OperationSpec operation{std::move(name), std::move(sql), std::move(parameters)};
    for (Sql& each : operation.sql) {
        each.text = withPlainSpaces(std::move(each.text));
    }
    OperationAnalyser(operation).analyse();
    return operation;
}

OperationSpec makeScript(std::string name, Sql script) {
    const std::optional<QueryLog> log = readFrameworkLog(script.text);
    if (log && !log->isWhole) {
        throw InputError(script.place, "operation " + quote(name),
                         "its script is a log, and only a whole migration can be run. " +
                             log->notes.front().substr(0, log->notes.front().size() - 1));
    }
    script.text = withPlainSpaces(log ? scriptOf(*log) : std::move(script.text));
    OperationSpec operation{.name = std::move(name),
                            .sql = {std::move(script)},
                            .activity = Activity::Write,
                            .standsAlone = true,
                            .form = OperationForm::Script};
    OperationAnalyser(operation).analyseScript();
    return operation;
}

OperationSpec makeRequest(std::string name, std::vector<std::string> steps) {
    if (steps.empty() || steps.size() > limits::operations) {
        throw InputError({}, "operation " + quote(name),
                         fmt::format("its steps must name from 1 to {} operations", limits::operations));
    }
    return {.name = std::move(name), .standsAlone = true, .form = OperationForm::Steps, .steps = std::move(steps)};
}

std::string statementOnLine(const std::string& script, int line) {
    constexpr std::size_t mostWords = 5;
    const std::vector<Token> tokens = tokensOf(script);
    std::size_t counted = 0;
    std::int64_t lineReached = 1;
    for (const Tokens statement : statementsOf(tokens)) {
        const std::size_t end = statement.back().offset;
        lineReached += std::ranges::count(std::string_view(script).substr(counted, end - counted), '\n');
        counted = end;
        if (lineReached >= line) {
            // The words end before any value, since a message may be published.
            const auto isAWord = [](const Token& token) {
                return token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName;
            };
            const Tokens first = statement.first(std::min(statement.size(), mostWords));
            const Tokens words(first.begin(), std::ranges::find_if_not(first, isAWord));
            return joined(words, " ", &Token::spelling) + (words.size() < statement.size() ? " …" : "");
        }
    }
    return {};
}

OperationSpec withTimesAfterStatements(OperationSpec operation, const std::vector<Duration>& work,
                                       const std::vector<Duration>& pauses) {
    const std::size_t statements = statementsOf(operation).size();
    for (const auto& [key, times, member] :
         {std::tuple("work", &work, &AfterStatement::work), std::tuple("pauses", &pauses, &AfterStatement::pause)}) {
        if (!times->empty() && (times->size() != statements || operation.standsAlone)) {
            throw InputError({}, "operation " + quote(operation.name),
                             operation.standsAlone
                                 ? fmt::format("it cannot run in a transaction, so it can have no {}", key)
                                 : fmt::format("its {} must list one time for each statement, and so {}, but lists {}",
                                               key, statements, times->size()));
        }
        for (std::size_t index = 0; index < times->size(); ++index) {
            if ((*times)[index] > 0s) {
                operation.afterStatements.resize(statements);
                operation.afterStatements[index].*member = (*times)[index];
            }
        }
    }
    return operation;
}

OperationSpec withDialects(OperationSpec operation, DialectSql dialectSql) {
    for (auto& [dialect, texts] : dialectSql) {
        for (Sql& each : texts) {
            each.text = withPlainSpaces(std::move(each.text));
        }
        OperationAnalyser(operation).analyseDialect(texts, dialect);
    }
    operation.dialectSql = std::move(dialectSql);
    return operation;
}

} // namespace pragmascope
