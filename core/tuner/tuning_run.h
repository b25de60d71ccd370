#pragma once

#include "core/driver/run.h"
#include "core/tuner/tuning.h"

#include <QThread>

#include <atomic>

namespace pragmascope {

/// Runs the tuner on a thread of its own, with real runners. The object belongs to the thread that made it and never
/// blocks that thread, except that destroying it early waits for the runner to tidy up.
class TuningRun : public QObject {
    Q_OBJECT

public:
    /// The search and its budget start at once.
    TuningRun(TuningRequest request, RunnerOptions options, QObject* parent = nullptr);
    ~TuningRun() override;

    void stop() { stopping_ = true; }
    const Tuning& tuning() const { return tuning_; }
    RunProgress progress() const;

signals:
    void advanced();
    /// The tuning is final, and no runner or scratch file is left.
    void finished();

private:
    class RunnerTrialSource;

    TuningRequest request_;
    TimePoint began_ = Clock::now();
    Tuning tuning_;
    std::optional<RunProgress> preparation_;
    std::atomic<bool> stopping_ = false;
    std::unique_ptr<QThread> thread_;
};

} // namespace pragmascope
