#pragma once

#include "core/driver/run.h"
#include "core/history/recording.h"
#include "ui/view/result_slide.h"

#include <QTimer>

namespace pragmascope::sandbox {

/// An experiment or a watch on one slide of a class.
class PresentedRun : public QObject {
    Q_OBJECT

public:
    /// With a history, which must outlive this object, the result is saved. The run has not been started.
    PresentedRun(std::unique_ptr<Run> run, HistoryService* history);

    void start();
    void stop();
    bool hasStarted() const { return hasStarted_; }
    /// Says how far the run is, or nothing unless it is going.
    QString progress() const;
    const Result& result() const { return run_->result(); }
    void paint(QPainter& painter, QSize size, double scale, const Theme& theme);

signals:
    void changed();

private:
    void redraw();

    std::unique_ptr<Recording> recording_;
    std::unique_ptr<Run> run_;
    ResultSlide slide_;
    QTimer nextRedraw_;
    bool hasStarted_ = false;
};

} // namespace pragmascope::sandbox
