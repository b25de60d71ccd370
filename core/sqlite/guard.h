#pragma once

#include "core/sqlite/connection.h"

namespace pragmascope::sqlite {

enum class SqlSource {
    Operation, ///< Or a check. It may not change the pragmas that the experiment sets.
    Script,    ///< Builds a dataset, and may tune its own connection to do so.
    Sandbox,   ///< A step of the sandbox, whose pragmas are the lesson.
};

/// While it lives, SQL on the connection reaches nothing but that database and SQLite's temporary files. It costs a
/// running statement nothing. Making or destroying one has every statement of the connection prepared again.
///
/// It bounds neither time nor memory nor disk space: the trial does that.
class Guard {
public:
    Guard(Connection& connection, SqlSource source);
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard();

    /// SQLite's message, or the reason for a refusal of ours, of which SQLite says only "not authorized".
    std::string explain(const Error& error);

private:
    int authorise(int action, const char* first, const char* second);
    int authorisePragma(const std::string& name, const char* argument);
    int deny(std::string reason);

    Connection& connection_;
    SqlSource source_;
    std::string refusal_;
};

/// SQLite says only "no query solution" of a table whose primary key needs a collation that is not defined here. This
/// gives a message that names the collations of `table`, or of every table if that is empty. Any other message stays.
std::string withCollationNamed(Connection& connection, const std::string& message, const std::string& table = {});

} // namespace pragmascope::sqlite
