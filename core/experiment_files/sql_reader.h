#pragma once

// The tables of an experiment file that hold SQL.

#include "core/experiment_files/toml_cursor.h"

namespace pragmascope {

/// `tables` are all those named "operations": quoted dotted keys each make their own. Throws InputError.
std::vector<OperationSpec> readOperations(TomlCursor& cursor, const std::vector<const TomlNode*>& tables);

/// The same for those named "checks". A check's `growsBy` is as it was typed.
std::vector<CheckSpec> readChecks(TomlCursor& cursor, const std::vector<const TomlNode*>& tables);

} // namespace pragmascope
