#include "app/application.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "app/named_entry.h"
#include "app/terminal.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/profile_reader.h"
#include "core/settings/value_parsing.h"
#include "core/sql/query_log.h"
#include "core/starter_workload/query_import.h"
#include "core/starter_workload/schema_operations.h"
#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"
#include "core/support/lists.h"
#include "core/support/text_file.h"

#include <QEventLoop>

namespace pragmascope {
namespace {

// Runs the event loop until the database's runners have ended. Returns false if the user interrupted.
bool waitFor(UserDatabase& database) {
    QEventLoop loop;
    ProgressLine progress;
    std::optional<Failed> failure;
    bool interrupted = false;
    const Interruption interruption([&] {
        interrupted = true;
        database.stop();
    });
    QObject::connect(&database, &UserDatabase::progressed, &loop,
                     [&](const RunProgress& shown) { progress.show(shown); });
    QObject::connect(&database, &UserDatabase::failed, &loop, [&](const Failed& failed) { failure = failed; });
    QObject::connect(&database, &UserDatabase::changed, &loop, [&] {
        if (!database.busy()) {
            loop.quit();
        }
    });
    loop.exec();
    progress.clear();
    if (failure) {
        failure->raise();
    }
    return !interrupted;
}

void askForWhatIsMissing(const StatedLoad& load, const std::string& likelyProfile) {
    const std::string profile = "--profile " + (likelyProfile.empty() ? "NAME" : likelyProfile);
    const std::string flags =
        joined(std::array<std::string, 3>{load.profile ? "" : profile, load.processes.empty() ? "--processes N" : "",
                                          load.rate.empty() ? "--rate N" : ""},
               " ");
    if (!flags.empty()) {
        printError("To come closer to your application, add " + flags + ". `pragmascope record` measures all of that.");
    }
}

} // namespace

ExitCode initCommand(const InitArguments& arguments) {
    StatedLoad load{entryNamed(problemNames, arguments.problem, "--problem").problem, std::nullopt, arguments.processes,
                    arguments.threads, arguments.rate};
    if (arguments.profile) {
        load.profile = withErrorSubject("--profile", [&] { return loadProfile(*arguments.profile); });
    }
    // A bad number is refused before the snapshot is taken.
    for (const auto& [name, typed] :
         {std::pair("processes", load.processes), std::pair("threads", load.threads), std::pair("rate", load.rate)}) {
        if (const Key key = Key::of(Section::Group, name, groupDefaults); !typed.empty()) {
            withErrorSubject(std::string("--") + name, [&key, &text = typed] { return parseValue(key, text); });
        }
    }
    const std::string queries = arguments.queries.empty() ? "" : readAtMost(arguments.queries, largestQueryFile);
    const auto application = makeApplication(Graphics::None);
    UserDatabase database(arguments.database, {});
    database.survey([] {}, arguments.blocking);
    if (!waitFor(database)) {
        return ExitCode::Interrupted;
    }
    Proposals proposals = withErrorSubject(arguments.queries, [&] {
        return arguments.queries.empty() ? proposalsFor(*database.schema())
                                         : proposalsFromQueries(queries, *database.schema(), database.origin());
    });
    database.attempt(Task::DryRun, proposals.operations(), proposals.setup,
                     [&](const std::vector<Attempt>& attempts) { proposals.keepThoseThatWorked(attempts); });
    if (!waitFor(database)) {
        return ExitCode::Interrupted;
    }
    std::ranges::for_each(proposals.notes, printError);
    const Starter starter =
        withErrorSubject(arguments.database, [&] { return starterFor(database.source(), proposals, load); });
    std::ranges::for_each(starter.assumptions, printError);
    if (proposals.groups.empty() && load.problem == ReportedProblem::None) {
        askForWhatIsMissing(load, proposals.likelyProfile);
    }
    printOutput(writeExperiment(starter.experiment));
    printError("next, with this saved as app.toml: pragmascope tune app.toml --for STACK");
    return ExitCode::Done;
}

} // namespace pragmascope
