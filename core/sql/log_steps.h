#pragma once

// Reduces a log's statements to what matters for telling their transactions apart.

#include "core/protocol/trial_spec.h"

#include <span>
#include <string_view>
#include <vector>

namespace pragmascope {

struct LogStep {
    enum class Kind { Read, Write, Begin, Commit, Rollback, Savepoint, Pragma, Other };

    Kind kind = Kind::Other;
    std::string_view sql;
    std::size_t shape = 0; ///< Queries that differ only in their values, or in how many they list, have one number.
    BeginMode mode = BeginMode::Deferred;

    bool isQuery() const { return kind == Kind::Read || kind == Kind::Write; }
    bool isEnd() const { return kind == Kind::Commit || kind == Kind::Rollback; }
};

/// The steps point into the statements.
std::vector<LogStep> stepsOf(std::span<const std::string> statements);

/// Queries that ran together, or one that ran alone.
struct StepGroup {
    std::vector<const LogStep*> queries;
    const LogStep* begin = nullptr;
};

/// The queries, BEGINs and ends that the log gives for one worker, in order.
using WorkerSteps = std::vector<const LogStep*>;

} // namespace pragmascope
