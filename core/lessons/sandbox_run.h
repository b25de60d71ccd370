#pragma once

#include "core/driver/runner_process.h"
#include "core/lessons/transcript.h"

#include <span>

namespace pragmascope::sandbox {

/// Runs a sandbox in a runner process, and keeps its transcript. The object lives on a thread with an event loop and
/// never blocks that thread, except that destroying it waits briefly for the runner to tidy up.
///
/// Steps are sent one at a time, each once the one before has settled. A step for a connection that is waiting for a
/// lock is held until that wait ends, and so is everything behind it.
class SandboxRun : public QObject {
    Q_OBJECT

public:
    explicit SandboxRun(RunnerOptions options, QObject* parent = nullptr);
    ~SandboxRun() override;

    /// Queues a step. The first step starts the runner.
    void take(Step step);
    /// Puts a step ahead of the queue, so that it can end the wait that holds the queue up.
    void takeFirst(Step step);
    void interrupt(const std::string& connection) { takeFirst({Action::Interrupt, connection}); }
    /// Plays exactly these steps. The sandbox starts again on an empty database, unless they continue its own steps.
    void playTo(std::span<const Step> steps);
    /// Plays exactly these steps, always from an empty database.
    void replay(std::span<const Step> steps);

    /// Returns the steps that were taken, followed by those that are queued.
    const std::vector<Step>& steps() const { return steps_; }
    /// Returns `steps` as a script that would lead to the same outcomes. See Transcript::scriptUpTo.
    std::vector<Step> script() const;
    const Transcript& transcript() const { return transcript_; }
    /// Whether no step is queued and the transcript has settled.
    bool idle() const { return transcript_.steps().size() == steps_.size() && transcript_.settled(); }
    /// Says why the runner is gone, if it is. No step is then taken until `playTo` or `replay` starts a new runner.
    const std::optional<std::string>& failure() const { return failure_; }

signals:
    /// The transcript has grown or been emptied, or the runner has failed.
    void changed();
    void stepsChanged();

private:
    void sendNext();
    bool canSend(const Step& step) const;
    void start();
    void readEvents();
    void fail(std::string why);
    void dismissRunner();

    RunnerOptions options_;
    QProcess* process_ = nullptr;
    std::vector<Step> steps_;
    Transcript transcript_;
    std::optional<std::string> failure_;
};

} // namespace pragmascope::sandbox
