#pragma once

// Sorts the statements of a log into the transactions that really ran.

#include "core/protocol/trial_spec.h"
#include "core/sql/query_log.h"

#include <optional>

namespace pragmascope {

/// A transaction, or a statement that ran outside any.
struct LoggedTransaction {
    std::vector<std::string> statements; ///< Each is a SELECT, INSERT, UPDATE, DELETE, REPLACE or WITH.
    std::optional<BeginMode> begin{};    ///< This is empty where the log shows no BEGIN.
};

struct LoggedTransactions {
    std::vector<LoggedTransaction> all;
    std::vector<std::string> pragmas; ///< The different PRAGMA statements, in order.
    std::int64_t others = 0;          ///< Counts the statements that are no query, such as PRAGMA or CREATE.
    /// Whole sentences on what the log left open, such as where a transaction ended. They quote no value.
    std::vector<std::string> assumptions;
};

LoggedTransactions transactionsOf(const QueryLog& log);

} // namespace pragmascope
