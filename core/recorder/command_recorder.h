#pragma once

// Runs a command with the recording library preloaded, and moves its events from the channel to a file.

#include "core/recorder/recording_file.h"

#include <filesystem>
#include <map>
#include <set>
#include <vector>

namespace pragmascope::record {

/// Returns the path of pragmascope-record.so, which lies beside this program.
std::filesystem::path recordingLibrary();

struct RecordRequest {
    std::filesystem::path output;
    std::vector<std::string> command;
    std::int64_t limitBytes = largestRecording;
};

struct RecordOutcome {
    int exitCode = 0; ///< This is the command's, or 128 plus the signal that ended it, as in a shell.
    std::int64_t statements = 0;
    std::int64_t refused = 0; ///< Counts the statements that failed with SQLITE_BUSY.
    std::int64_t eventsDropped = 0;
    std::set<int> processes;
    std::map<std::string, std::int64_t> statementsByDatabase; ///< A database in memory has an empty path.
    bool libraryWasLoaded = false;
    bool sawAConnection = false;
    bool leftProcessesRunning = false; ///< A process that ran SQL has outlived the command.
    std::string whyCutShort;           ///< This is a clause, or empty if the file has everything.
};

/// Blocks until the command has ended. Meanwhile the terminal's Ctrl-C is left to the command, and SIGTERM, SIGHUP,
/// SIGUSR1 and SIGUSR2 are passed on to it. `onCutShort` is called if the file can take no more. Throws InputError
/// before the command has started, and nothing afterwards. The caller must have no other thread.
RecordOutcome recordCommand(const RecordRequest& request, const std::function<void(const std::string&)>& onCutShort);

} // namespace pragmascope::record
