#pragma once

// Checks a user's SQL by its tokens alone. Only the runner can tell whether SQLite accepts the SQL.

#include "core/protocol/operation_spec.h"

namespace pragmascope {

/// Lists the `:name` parameters without their colons, each once and in order of first use.
std::vector<std::string> parameterNamesIn(std::string_view sql);

/// Whether the text's first statement writes.
bool changesRows(std::string_view sql);
/// Whether the operation writes, and its first statement only reads. A deferred BEGIN then lets it fail at once.
bool readsBeforeWriting(const OperationSpec& operation);

/// Builds an operation, and works out whether it reads, writes or checkpoints. Throws InputError, with the file and
/// line if known, if the SQL is empty, lacks a generator, controls transactions or names another file.
OperationSpec makeOperation(std::string name, std::vector<Sql> sql, std::vector<ParameterSpec> parameters);

/// Builds a script from SQL, or from the lines that Rails or Django logs while it migrates. Each statement keeps its
/// line. Throws InputError if the script is empty, has a parameter, leaves a transaction open or names another file.
OperationSpec makeScript(std::string name, Sql script);
/// Builds a request. Only an experiment can tell whether its steps exist, and what they do.
OperationSpec makeRequest(std::string name, std::vector<std::string> steps);

/// Returns the first words of the statement that runs through `line` of a script, for a message.
std::string statementOnLine(const std::string& script, int line);

/// Gives an operation the times that follow each of its statements. Either list may be empty. Throws InputError unless
/// the other has one time for each statement.
OperationSpec withTimesAfterStatements(OperationSpec operation, const std::vector<Duration>& work,
                                       const std::vector<Duration>& pauses);

/// Gives an operation its SQL for the other engines. Throws InputError as `makeOperation` does.
OperationSpec withDialects(OperationSpec operation, DialectSql dialectSql);

} // namespace pragmascope
