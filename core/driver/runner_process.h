#pragma once

#include "core/protocol/messages.h"

#include <QObject>
#include <QProcess>
#include <QTimer>

#include <map>

namespace pragmascope {

/// By the name that `run.library` knows it by, the path of a SQLite library.
using Libraries = std::map<std::string, std::string>;

/// Where runners come from and where they work.
struct RunnerOptions {
    QString program = besideThisProgram();
    QString workFolder;  ///< Empty is the cache folder.
    std::string token{}; ///< See Job::token.
    /// By a user's file, the snapshot to use. For any other, one is taken if the file has changed.
    std::map<std::string, std::string> snapshots{};

    std::string host{}; ///< For the user's ssh. Empty is this machine. Paths are then that machine's.
    Libraries libraries{};
    Blocking blocking = Blocking::Refused; ///< Only the user's word allows it, never an experiment file.

    /// For what never runs elsewhere, such as vetting and the sandbox: no host, and so none of its folders.
    RunnerOptions onThisMachine() const { return host.empty() ? *this : RunnerOptions{.program = program}; }
    static QString besideThisProgram();
};

/// One runner doing one job. It lives on a thread with an event loop and never blocks it, except that destroying it
/// early waits briefly for the runner to tidy up.
class RunnerProcess : public QObject {
    Q_OBJECT

public:
    /// How the job ended. A runner that crashed, hung or never started is a Failed too.
    using Outcome = std::variant<Done, Failed>;

    RunnerProcess(RunnerOptions options, Task task, TrialSpec trial, QObject* parent = nullptr);
    ~RunnerProcess() override;

    /// Signals come from the event loop, never from within this call.
    void start();
    void send(const Command& command);
    /// Asks it to stop, and kills it if it has not within a few seconds.
    void stop();

    /// After `ended`: it died without removing its scratch folder.
    bool leftScratchBehind() const { return leftScratchBehind_; }
    qint64 processId() const { return process_.processId(); }

signals:
    /// Every event but Hello, Done and Failed.
    void received(const pragmascope::Event& event);
    /// Once, last, when the process is gone.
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

} // namespace pragmascope
