#pragma once

// What can be told of a user's SQL from its words alone. Only the runner knows whether SQLite takes it.

#include "core/protocol/operation_spec.h"

namespace pragmascope {

/// The names of the `:name` parameters, without the colon, each once and in order of first use.
std::vector<std::string> parameterNamesIn(std::string_view sql);

/// Works out whether it reads, writes or checkpoints. Throws InputError, beginning with the file and line where there
/// are any, if it has no statement, has a parameter with no generator, controls transactions or names another file.
OperationSpec makeOperation(std::string name, std::vector<Sql> sql, std::vector<ParameterSpec> parameters);

/// Gives an operation its SQL for the other engines. Throws InputError as `makeOperation` does.
OperationSpec withDialects(OperationSpec operation, DialectSql dialectSql);

} // namespace pragmascope
