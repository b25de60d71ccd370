#pragma once

#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"
#include "ui/widgets/presenter.h"

#include <QTimer>

namespace pragmascope {

class ResultView;

/// Presents the charts of a view's result, one a slide, starting with the chart on show. The slides follow a run.
class ResultDeck : public Deck {
public:
    ResultDeck(const ResultView& view, const ThemeManager& themes);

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
    std::size_t shown_ = 0;
    QImage chart_; ///< The image is null once it is out of date.
    QTimer nextRedraw_;
};

/// Presents the view's result full screen, with the chart controls and any other `controls` under the slides.
Presenter* presentResult(ResultView& view, const ThemeManager& themes, QWidget* controls, QWidget* window);

} // namespace pragmascope
