#pragma once

// Reads the tables of an experiment file that hold SQL.

#include "core/experiment_files/toml_cursor.h"

namespace pragmascope {

/// `tables` are all those named "operations": quoted dotted keys each make their own. Throws InputError.
std::vector<OperationSpec> readOperations(TomlCursor& cursor, const std::vector<const TomlNode*>& tables);

/// Reads all the tables named "checks". A check's `growsBy` is left as it was typed. Throws InputError.
std::vector<CheckSpec> readChecks(TomlCursor& cursor, const std::vector<const TomlNode*>& tables);

} // namespace pragmascope
