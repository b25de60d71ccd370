#pragma once

#include "core/starter_workload/proposals.h"

namespace pragmascope {

/// The user's own queries as operations. See `readQueryLog` for what it reads. Statements of one shape become one
/// operation, weighted by how often they occur, and so do transactions. Throws InputError if there is none.
Proposals proposalsFromQueries(std::string_view bytes, const Schema& schema);

/// SQL as it was typed, with a generator for each :parameter that `known` has none for. Throws InputError.
OperationSpec operationAsTyped(std::string name, const std::string& sql, const Schema& schema,
                               std::span<const ParameterSpec> known);
/// The same with its values turned into parameters, so that it may be kept.
OperationSpec operationWithoutValues(std::string name, const std::string& sql, const Schema& schema,
                                     std::span<const ParameterSpec> known);

} // namespace pragmascope
