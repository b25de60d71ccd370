#pragma once

#include "core/driver/run.h"
#include "core/tuner/tuning.h"

#include <QThread>

#include <atomic>

namespace pragmascope {

/// The tuner on a thread of its own, with real runners. This object belongs to the thread that made it, which it never
/// blocks, except that destroying it early waits for the runner to tidy up.
class TuningRun : public QObject {
    Q_OBJECT

public:
    /// Starts at once, and with that the budget.
    TuningRun(TuningRequest request, RunnerOptions options, QObject* parent = nullptr);
    ~TuningRun() override;

    void stop() { stopping_ = true; }
    const Tuning& tuning() const { return tuning_; }
    RunProgress progress() const;

signals:
    void advanced();
    /// No runner or scratch file is left.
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
