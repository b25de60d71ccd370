#include "app/commands.h"
#include "app/terminal.h"
#include "core/editing/command_line.h"
#include "core/recorder/command_recorder.h"
#include "core/settings/value_parsing.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::int64_t sizeLimitIn(const std::string& typed) {
    constexpr double least = 1000;
    const double bytes = parseAmount(typed, Kind::Bytes);
    if (bytes < least || bytes > static_cast<double>(record::largestRecording)) {
        throw InputError("it must be from 1 kB to 64 MiB");
    }
    return static_cast<std::int64_t>(bytes);
}

void explainAnEmptyRecording(const record::RecordOutcome& outcome) {
    if (outcome.sawAConnection) {
        printError("nothing was recorded: the program opened a database, but ran no statement on it");
        return;
    }
    if (!outcome.libraryWasLoaded) {
        printError("nothing was recorded: the command did not load the recording library. A static or setuid program "
                   "cannot, and neither can one in a container or behind sudo. Run `pragmascope record` in there");
        return;
    }
    // A JSON string is a string in each of these languages too.
    const std::string library = fmt::format("{:?}", record::recordingLibrary().string());
    printError("nothing was recorded: no process opened a database through a shared SQLite library");
    printError(
        "if SQLite is linked into the program, add one line right after it opens the database, and record again:");
    printError("  better-sqlite3:  db.loadExtension(" + library + ");");
    printError("  Ruby:            db.enable_load_extension(true); db.load_extension(" + library + ")");
    printError("  Python:          db.enable_load_extension(True); db.load_extension(" + library + ")");
    printError("the line does nothing outside a recording. A server that goes to the background, or runs in a "
               "container, must be started in the foreground instead");
}

void describeRecording(const record::RecordOutcome& outcome, const std::string& file) {
    const std::int64_t processes = std::ssize(outcome.processes);
    printError(fmt::format(
        "recorded {} of {} in {}{}", formatCount(outcome.statements, "statement"), formatCount(processes, "process"),
        file, outcome.refused > 0 ? "; " + formatCount(outcome.refused) + " failed with SQLITE_BUSY" : ""));
    if (outcome.eventsDropped > 0) {
        printError(formatCount(outcome.eventsDropped, "more statement") +
                   " found no room in the recorder, and are left out");
    }
    if (outcome.leftProcessesRunning) {
        printError("the command has ended, but some of its processes go on, and are no longer recorded");
    }
    const auto busiest = std::ranges::max_element(
        outcome.statementsByDatabase, {}, [](const auto& each) { return std::pair(!each.first.empty(), each.second); });
    if (busiest != outcome.statementsByDatabase.end() && !busiest->first.empty()) {
        printError("next: pragmascope init " + shellWord(busiest->first) + " --queries " + shellWord(file) +
                   " > app.toml");
    }
}

} // namespace

ExitCode recordCommand(const RecordArguments& arguments) {
    const record::RecordRequest request{arguments.output, arguments.command,
                                        withErrorSubject("--limit", [&] { return sizeLimitIn(arguments.limit); })};
    const record::RecordOutcome outcome = record::recordCommand(request, [](const std::string& why) {
        printError("the recording has ended, as " + why + ". The program goes on");
    });
    if (outcome.statements > 0) {
        describeRecording(outcome, arguments.output);
    } else if (outcome.whyCutShort.empty()) {
        explainAnEmptyRecording(outcome);
    }
    return static_cast<ExitCode>(outcome.exitCode);
}

} // namespace pragmascope
