#pragma once

#include "core/lessons/sandbox_run.h"
#include "ui/diagram/canvas.h"

#include <QTimer>

namespace pragmascope::sandbox {

/// Which moment of which sandbox is on show. Every view draws its scene, and every control acts through it.
class Playhead : public QObject {
    Q_OBJECT

public:
    enum class Pace {
        AtOnce,
        Stepwise, ///< Slowly enough to follow. The engine itself never waits for the eye.
    };

    explicit Playhead(SandboxRun& run);

    /// Shows its latest moment. It must outlive this, or the next call.
    void setRun(SandboxRun& run);
    SandboxRun& run() const { return *run_; }
    Scene scene() const { return {run_->transcript(), cast_, focus_}; }
    std::size_t momentCount() const { return run_->transcript().moments().size(); }
    /// The last that it is heading for or resting on.
    std::size_t destination() const;
    bool showsThePast() const { return focus_.moment + 1 < momentCount(); }

    /// Stays there, unless that is the latest.
    void goTo(std::size_t moment);
    void stepBy(int moments);
    /// Stays on a moment that may be yet to come. Until then the latest is on show.
    void holdAt(std::size_t moment);
    /// Makes for the end of that many steps, or without a count for the latest moment, and keeps up with it.
    void headFor(std::optional<std::size_t> steps, Pace pace);
    /// Another frame or stretch of the same moment.
    void setFocus(const Focus& focus);
    void addConnection();

    /// Always after the latest step, to which it jumps.
    void take(Step step);
    /// As a line of a script. A bad one is announced by `refused`.
    bool type(const std::string& line);
    void interrupt(const std::string& connection);

signals:
    void changed();
    void refused(const QString& why);

private:
    void recast();
    void sampleIfDue();

    SandboxRun* run_ = nullptr;
    std::vector<std::string> cast_;
    std::size_t leastCast_ = 3;
    Focus focus_;
    std::optional<std::size_t> held_; ///< Empty while it keeps up with its destination.
    std::optional<std::size_t> stepLimit_;
    QTimer beat_; ///< Runs while it moves stepwise.
};

} // namespace pragmascope::sandbox
