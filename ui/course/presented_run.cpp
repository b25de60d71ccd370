#include "ui/course/presented_run.h"

#include "core/experiment/plan.h"
#include "core/summaries/summary_table.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {

PresentedRun::PresentedRun(std::unique_ptr<Run> run, HistoryService* history)
    : recording_(history ? std::make_unique<Recording>(*history) : nullptr), run_(std::move(run)) {
    if (recording_) {
        run_->setSaver(std::bind_front(&Recording::save, recording_.get()));
    }
    nextRedraw_.setSingleShot(true);
    connect(&nextRedraw_, &QTimer::timeout, this, &PresentedRun::redraw);
    connect(run_.get(), &Run::finished, this, &PresentedRun::redraw);
    connect(run_.get(), &Run::advanced, this, [this] {
        if (!nextRedraw_.isActive()) {
            nextRedraw_.start(ResultSlide::redrawInterval);
        }
    });
}

void PresentedRun::start() {
    hasStarted_ = true;
    run_->start();
    redraw();
}

void PresentedRun::stop() {
    if (hasStarted_ && !isOver(result().status)) {
        run_->stop();
    }
}

QString PresentedRun::progress() const {
    if (!hasStarted_ || isOver(result().status) || result().watch()) {
        return {};
    }
    const std::optional<Duration> left = run_->progress().timeLeft;
    return qt((left ? "Measuring, " + roughly(*left) + " left" : "Measuring") + " · → skips the rest");
}

void PresentedRun::redraw() {
    slide_.forgetChart();
    emit changed();
}

void PresentedRun::paint(QPainter& painter, QSize size, double scale, const Theme& theme) {
    const std::size_t group = chartedGroupOf(result());
    std::optional<Figure::Chart> chart;
    if (Timeline(result(), 0).hasSamples()) {
        chart = result().watch() ? Figure::Chart(Figure::Lanes()) : Figure::Stack{.group = group};
    }
    slide_.paint(painter, size, scale, theme, {result(), chart, run_->currentCell().value_or(0), group});
}

} // namespace pragmascope::sandbox
