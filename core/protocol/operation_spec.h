#pragma once

// Operations and checks: the SQL of a trial.

#include "core/protocol/engine_descriptor.h"
#include "core/support/errors.h"
#include "core/support/time.h"

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace pragmascope {

/// One or more SQL statements, which may come from an untrusted file.
struct Sql {
    std::string text;
    Place place{};
    bool operator==(const Sql&) const = default;
};

/// The first alternative is NULL.
using Literal = std::variant<std::monostate, std::int64_t, double, std::string>;

enum class Generator {
    Uniform,     ///< An integer from `low` to `high`.
    UniformReal, ///< A real number between the two `literals`.
    Zipf,        ///< An integer from `low` to `high`, the nth of them in proportion to 1 / n^`skew`.
    Sequence,    ///< `low`, and one more each time that any worker runs the operation.
    Text,        ///< Words, `low` to `high` bytes of them.
    Blob,        ///< Random bytes, `low` to `high` of them.
    Uuid,        ///< Of version 4, as text.
    Now,         ///< Seconds since 1970.
    Choice,      ///< One of the `literals`.
    Column,      ///< A value that `table` held in `column` when the trial began.
    Row,         ///< Like Column. In one run, all that have the same `table` and `low` draw from one row.
    Word,        ///< A word of such a value, in place of the {} of `pattern`.
};

struct ParameterSpec {
    std::string name; ///< The name has no colon.
    Generator generator = Generator::Uniform;
    std::int64_t low = 0;
    std::int64_t high = 0;
    double skew = 0;
    std::vector<Literal> literals{};
    std::string table{};
    std::string column{};
    Place place{};
    std::string pattern{};

    bool drawsStoredValues() const { return generator >= Generator::Column; }
    bool operator==(const ParameterSpec&) const = default;
};

/// What an application does after one statement of a transaction, while it holds the transaction's locks.
struct AfterStatement {
    Duration work{}; ///< This is processor time.
    Duration pause{};

    bool operator==(const AfterStatement&) const = default;
};

enum class Activity { Read, Write, Checkpoint };

enum class OperationForm {
    Statements, ///< The statements run as one transaction.
    Steps,      ///< A request: other operations run in turn, each in its own transaction.
    Script,     ///< Each statement is prepared once the one before has run, and the SQL has its own BEGIN and COMMIT.
};

/// SQL for other engines, by EngineDescriptor::dialect. No entry is empty.
using DialectSql = std::map<std::string, std::vector<Sql>, std::less<>>;

/// Statements that are timed as a unit.
struct OperationSpec {
    std::string name;
    std::vector<Sql> sql; ///< A script has one text, and a request none.
    std::vector<ParameterSpec> parameters{};
    Activity activity = Activity::Read;
    /// No transaction may be put around the operation. That goes for a checkpoint, VACUUM, a script and a request.
    bool standsAlone = false;
    /// For a built-in operation, this table grows by as many rows as the last statement changes.
    std::string insertsInto{};
    /// This replaces `sql` on an engine that needs different SQL.
    DialectSql dialectSql{};
    OperationForm form = OperationForm::Statements;
    std::vector<std::string> steps{}; ///< The names of a request's operations, in order.

    /// This is empty, or has one element for each statement. The last comes before the COMMIT.
    std::vector<AfterStatement> afterStatements{};

    const std::vector<Sql>& sqlFor(Engine engine) const;
    bool operator==(const OperationSpec&) const = default;
};

/// Lists the operation's statements for SQLite. A StatementId is a position in this list.
std::vector<std::string> statementsOf(const OperationSpec& operation);

/// A query whose value must grow during a trial by exactly what SQLite acknowledged.
struct CheckSpec {
    std::string name;
    Sql sql;
    std::string growsBy; ///< The value must grow by one for each success of this operation.
    bool operator==(const CheckSpec&) const = default;
};

} // namespace pragmascope
