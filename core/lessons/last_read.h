#pragma once

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// The rows that a connection last read, set against those that other open connections got from the same query.
struct LastRead {
    const Outcome* outcome = nullptr; ///< This points into the transcript, and is null if nothing was read.
    std::vector<bool> differs{};      ///< Each row has a flag, which says that some other connection lacks the row.
    std::vector<std::string> differsFrom{};
};

LastRead lastReadOf(const Transcript& transcript, std::size_t moment, const std::string& connection);

} // namespace pragmascope::sandbox
