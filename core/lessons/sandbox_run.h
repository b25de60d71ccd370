#pragma once

#include "core/driver/runner_process.h"
#include "core/lessons/transcript.h"

#include <span>

namespace pragmascope::sandbox {

/// A sandbox in a runner, and its transcript. It lives on a thread with an event loop and never blocks it, except that
/// destroying it waits briefly for the runner to tidy up.
///
/// Steps are sent one at a time, each once the one before has settled. A step for a connection that is waiting for a
/// lock is held until that wait ends, and so is everything behind it.
class SandboxRun : public QObject {
    Q_OBJECT

public:
    explicit SandboxRun(RunnerOptions options, QObject* parent = nullptr);
    ~SandboxRun() override;

    /// Queues a step. The runner starts with the first.
    void take(Step step);
    /// The same, ahead of the queue: for a step that ends what the queue is held up by.
    void takeFirst(Step step);
    void interrupt(const std::string& connection) { takeFirst({Action::Interrupt, connection}); }
    /// Brings it to where exactly these steps lead. It starts again on an empty database, unless they go on from its
    /// own.
    void playTo(std::span<const Step> steps);
    /// The same, always from an empty database.
    void replay(std::span<const Step> steps);

    /// Those taken, then those queued.
    const std::vector<Step>& steps() const { return steps_; }
    /// The same, as a script that would lead to the same ends. See Transcript::scriptUpTo.
    std::vector<Step> script() const;
    const Transcript& transcript() const { return transcript_; }
    /// Nothing is queued, and the transcript has settled.
    bool idle() const { return transcript_.steps().size() == steps_.size() && transcript_.settled(); }
    /// Why the runner is gone, if it is. It then takes no step until it is started again.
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
