#pragma once

// The history, as the commands use it.

#include "core/history/history.h"

namespace pragmascope {

struct LoadedResult {
    Result result;
    std::optional<ResultId> id; ///< Empty for a file.
};

/// `source` is an id in the history, "last", or a JSON file. Needs an application object. Throws InputError.
LoadedResult loadResult(const std::string& source);

/// The same, for running it again. A file that was exported without its private details gets them back from the
/// history.
LoadedResult loadResultToRun(const std::string& source);

/// Says on standard error if a damaged history was set aside.
void printNotices(History& history);

} // namespace pragmascope
