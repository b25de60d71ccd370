#pragma once

#include "core/driver/run.h"

namespace pragmascope {

/// Watches a database that other programs are using. The result is saved once a minute, and when the watch ends.
class WatchRun : public Run {
public:
    /// With a host in `options`, the path is that machine's. Without a `length`, the watch goes on until it is stopped.
    WatchRun(const std::string& file, std::optional<Duration> length, const RunnerOptions& options,
             QObject* parent = nullptr);

    void start() override;
    RunProgress progress() const override;

private:
    void onEvent(const Event& event) override;
    void onEnded(Task task, const RunnerProcess::Outcome& outcome) override;

    std::optional<Duration> length_;
    Duration savedUntil_{};
};

} // namespace pragmascope
