#pragma once

// Loads saved results for the subcommands, from the history or from files.

#include "core/history/history.h"

namespace pragmascope {

struct LoadedResult {
    Result result;
    std::optional<ResultId> id; ///< The id is empty for a result that came from a file.
};

/// `source` is an id in the history, "last", or a JSON file. Needs an application object. Throws InputError.
LoadedResult loadResult(const std::string& source);

/// Like `loadResult`, but a file that was exported without its private details gets them back from the history.
LoadedResult loadResultToRun(const std::string& source);

/// Says on standard error if a damaged history was set aside.
void printNotices(History& history);

} // namespace pragmascope
