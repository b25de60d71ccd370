#pragma once

// An export says nothing of where the user's data lies, or of what is in it. The history keeps everything, so that a
// result can be run again.

#include "core/summaries/side_by_side.h"

#include <map>

namespace pragmascope {

/// This text replaces the value of --host in a redacted result.
constexpr std::string_view unnamedHost = "another machine";

/// A message has this before the output of ssh or a runner, which can name an address and a user.
constexpr std::string_view quotedOutputOpening = ". It said: ";

/// Takes private details out of results and messages. A detail gets the same stand-in each time, and no two get the
/// same, so that results which differed still do.
class Redactor {
public:
    /// Removes the folders of the result's files, its host, the keys of JSON paths in SQL that runs on the user's own
    /// data, and any words of an error that could quote a row. Redacting a result again changes nothing.
    Result redact(Result result);
    /// Removes from an error's message the details that `redact` has met so far, and any other folder.
    std::string redactMessage(std::string message) const;

private:
    void redactPaths(Settings& settings);
    void redactPath(const Key& key, Value& value);
    void redactJsonPaths(std::vector<OperationSpec>& operations);
    void redactExperiment(Experiment& experiment);
    std::string standInForPath(const std::string& path);
    std::string standInForHost(const std::string& host);

    std::map<std::string, std::string> paths_;
    std::map<std::string, std::string> hosts_;
    std::vector<std::string> jsonPaths_;
};

Result redacted(const Result& result);
/// Replaces the host's name in a line that `describeConditions` wrote.
std::string redactedConditions(std::string conditions);
SideBySide redactedSideBySide(const Result& a, const Result& b);

/// Returns a sentence on what a redacted result's experiment lacks, or nothing if it lacks nothing.
std::string describeRedaction(const Result& result);

} // namespace pragmascope
