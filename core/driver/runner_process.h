#pragma once

#include "core/protocol/messages.h"

#include <QEventLoop>
#include <QObject>
#include <QProcess>
#include <QTimer>

#include <map>

namespace pragmascope {

/// Maps the name that `run.library` uses to the path of a SQLite library.
using Libraries = std::map<std::string, std::string>;

/// With this environment variable set, runners do not watch the machine, so no trial is retaken or flagged. It is for
/// tests that run side by side.
constexpr auto unwatchedMachineVariable = "PRAGMASCOPE_UNWATCHED_MACHINE";

/// Says which runner program to start, and on which machine and in which folder it works.
struct RunnerOptions {
    QString program = besideThisProgram();
    QString workFolder;  ///< An empty path means the cache folder.
    std::string token{}; ///< See Job::token.
    /// Maps a user's file to the snapshot to use. A file that is not listed gets a new snapshot if it has changed.
    std::map<std::string, std::string> snapshots{};

    std::string host{}; ///< With an ssh host, runners and their paths are on that machine and not this one.
    Libraries libraries{};
    Blocking blocking = Blocking::Refused; ///< Only the user can allow blocking, never an experiment file.

    /// Drops a remote host with its paths, for work that is always local, such as vetting SQL and the sandbox.
    RunnerOptions onThisMachine() const { return host.empty() ? *this : RunnerOptions{.program = program}; }
    static QString besideThisProgram();
};

/// Runs one job in one runner process. The object lives on a thread with an event loop and never blocks that thread,
/// except that destroying it early waits briefly for the runner to tidy up.
class RunnerProcess : public QObject {
    Q_OBJECT

public:
    /// Says how the job ended. A runner that crashed, hung or never started gives Failed too.
    using Outcome = std::variant<Done, Failed>;

    RunnerProcess(RunnerOptions options, Task task, TrialSpec trial, QObject* parent = nullptr);
    ~RunnerProcess() override;

    /// Signals come from the event loop, never from within this call.
    void start();
    void send(const Command& command);
    /// Asks the runner to stop, and kills it if it has not stopped within a few seconds.
    void stop();

    /// Whether the runner died without removing its scratch folder. The answer is known after `ended`.
    bool leftScratchBehind() const { return leftScratchBehind_; }
    qint64 processId() const { return process_.processId(); }

signals:
    /// Passes on every event but Hello, Done and Failed.
    void received(const pragmascope::Event& event);
    /// This is emitted once, as the last signal, when the process is gone.
    void ended(const pragmascope::RunnerProcess::Outcome& outcome);

private:
    bool remote() const { return !options_.host.empty(); }
    void readEvents();
    void handle(const Event& event);
    void abort(const Outcome& outcome);
    void finish();

    RunnerOptions options_;
    Job job_;
    QProcess process_;
    QTimer watchdog_;
    QTimer heartbeat_;
    bool greeted_ = false;
    std::optional<Outcome> outcome_;
    bool stopping_ = false;
    bool reconfiguring_ = false;
    bool leftScratchBehind_ = false;
};

/// Runs an event loop until a started RunnerProcess or a SqlVetting emits `ended`, and returns the outcome.
template <class Sender>
RunnerProcess::Outcome waitForOutcome(const Sender& sender) {
    QEventLoop loop;
    RunnerProcess::Outcome outcome;
    QObject::connect(&sender, &Sender::ended, &loop, [&](const RunnerProcess::Outcome& ended) {
        outcome = ended;
        loop.quit();
    });
    loop.exec();
    return outcome;
}

} // namespace pragmascope
