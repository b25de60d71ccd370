#pragma once

#include "core/starter_workload/proposals.h"

#include <filesystem>

namespace pragmascope {

/// Says what a recording is to be held against.
struct QueryOrigin {
    std::filesystem::path database{}; ///< A recording can hold several databases.
    std::string sqliteVersion{};      ///< The version that trials use.
};

/// Turns a recording, or queries as `readQueryLog` reads them, into operations. Statements or transactions of one shape
/// become one operation, weighted by how often they occur. Throws InputError if there is no query.
Proposals proposalsFromQueries(std::string_view bytes, const Schema& schema, const QueryOrigin& origin = {});

/// Makes an operation of SQL as typed. A :parameter gets its generator from `known`, or a new one. Throws InputError.
OperationSpec operationAsTyped(std::string name, const std::string& sql, const Schema& schema,
                               std::span<const ParameterSpec> known);
/// Like `operationAsTyped`, but turns literal values into parameters, so that the saved SQL holds none of the data.
OperationSpec operationWithoutValues(std::string name, const std::string& sql, const Schema& schema,
                                     std::span<const ParameterSpec> known);

} // namespace pragmascope
