#pragma once

// Takes off what docker compose, journald, foreman and the like wrap around a program's lines.

#include "core/sql/query_log.h"

namespace pragmascope {

/// What one container or process printed, without colours.
struct LogStream {
    std::string source; ///< This is empty if the lines name no container or process.
    std::string text;
    std::vector<std::int32_t> fileLines; ///< The number that each line has in the file. It is empty if they agree.
};

/// A statement over several lines is whole in its stream, even if another container's lines came between them.
std::vector<LogStream> streamsOf(std::string_view text);

/// Finds the process, thread or request in what a logger printed before its message.
LogWorker workerIn(std::string_view prefix);

} // namespace pragmascope
