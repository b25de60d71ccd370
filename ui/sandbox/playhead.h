#pragma once

#include "core/lessons/sandbox_run.h"
#include "ui/diagram/canvas.h"
#include "ui/sandbox/frame_motion.h"

#include <QTimer>

namespace pragmascope::sandbox {

/// Decides which moment of which sandbox is on show. Every view draws its scene, and every control acts through it.
class Playhead : public QObject {
    Q_OBJECT

public:
    enum class Pace {
        AtOnce,
        Stepwise, ///< Moments are shown slowly enough to follow. SQLite itself never waits for the display.
    };

    explicit Playhead(SandboxRun& run);

    /// Shows the run's latest moment. The run must live until the playhead is destroyed or is given another run.
    void setRun(SandboxRun& run);
    SandboxRun& run() const { return *run_; }
    Scene scene() const;
    std::size_t momentCount() const { return run_->transcript().moments().size(); }
    /// Returns the moment that the playhead is heading for or resting on.
    std::size_t destination() const;
    bool showsThePast() const { return focus_.moment + 1 < momentCount(); }

    /// Shows that moment and stays on it. On the destination of an idle run, the playhead follows new moments again.
    void goTo(std::size_t moment);
    void stepBy(int moments);
    /// Stays on a moment that may be yet to come. Until it comes, the latest moment is on show.
    void holdAt(std::size_t moment);
    /// Moves to the end of that many steps, or without a count to the latest moment, and follows the run there.
    void headFor(std::optional<std::size_t> steps, Pace pace);
    /// Shows another range of frames or pages, of the same moment.
    void setFocus(const Focus& focus);
    void addConnection();

    /// Takes the step after the latest step, whichever moment is on show, and jumps to it.
    void take(Step step);
    /// Takes `line` as a line of a script. For a bad line, it emits `refused` and returns false.
    bool type(const std::string& line);
    void interrupt(const std::string& connection);

signals:
    void changed();
    /// Only Focus::motion has changed.
    void moved();
    void refused(const QString& why);

private:
    void listConnections();
    void updateFocus();

    SandboxRun* run_ = nullptr;
    std::vector<std::string> connectionNames_;
    std::optional<std::size_t> leastConnections_;
    Focus focus_;
    std::optional<std::size_t> held_; ///< No moment is held while the playhead follows its destination.
    std::optional<std::size_t> stepLimit_;
    FrameMotion motion_;
    std::size_t lastEndShown_ = 0; ///< A moment that took a while has its outcome only after it has come on show.
    QTimer stepTimer_;             ///< The timer runs while the playhead moves stepwise.
};

} // namespace pragmascope::sandbox
