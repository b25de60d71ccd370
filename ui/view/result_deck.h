#pragma once

#include "ui/theme/theme_manager.h"
#include "ui/view/result_slide.h"
#include "ui/widgets/presenter.h"

#include <QTimer>

namespace pragmascope {

class ResultView;

/// Presents the charts of a view's result, one a slide, starting with the chart on show. The slides follow a run.
class ResultDeck : public Deck {
public:
    /// Moving on from the question calls `start`, which may be empty.
    ResultDeck(const ResultView& view, const ThemeManager& themes, std::function<void()> start);

    void paint(QPainter& painter, QSize size, double scale) override;
    void move(Move move) override;
    QString position() const override;
    QString description() const override;

    /// Returns the chart on show, which is the usual stack until something has been measured.
    Figure::Chart chart() const;

private:
    /// Returns no charts until something has been measured.
    std::vector<Figure::Chart> charts() const;
    void redraw();

    const ResultView& view_;
    const ThemeManager& themes_;
    std::function<void()> start_;
    std::size_t shown_ = 0;
    ResultSlide slide_;
    QTimer nextRedraw_;
};

/// Presents the view's result full screen, with the chart controls and any other `controls` under the slides.
Presenter* presentResult(ResultView& view, const ThemeManager& themes, QWidget* controls, QWidget* window,
                         std::function<void()> start = {});

} // namespace pragmascope
