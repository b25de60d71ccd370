#pragma once

// The sandbox's pictures as widgets that follow the playhead.

#include "ui/diagram/box_row.h"
#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope::sandbox {

class PictureView : public QWidget {
public:
    using Paint = void (*)(Canvas&, const QRect&);

    PictureView(Playhead& playhead, const ThemeManager& themes, Paint paint);

protected:
    void paintEvent(QPaintEvent* event) override;
    Playhead& playhead() const { return playhead_; }
    const Theme& theme() const { return themes_.theme(); }

private:
    Playhead& playhead_;
    const ThemeManager& themes_;
    Paint paint_;
};

/// Shows a row of frames or pages. The wheel, the overview bar and the keys scroll it. A click or Enter opens a page.
class RowView : public PictureView {
public:
    enum class Of { Frames, Pages };

    RowView(Playhead& playhead, const ThemeManager& themes, Of what);

    BoxRow row() const;

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void scrollTo(int first);
    void open(int box);

    Of what_;
    bool dragging_ = false;
    int keyedBox_ = 0; ///< The arrow keys have picked this box. Zero is none.
    int wheelRemainder_ = 0;
};

class ConnectionCards;

/// Lies over the other pictures, and draws what goes from one to another. Clicks pass through it.
class LinksView : public QWidget {
public:
    /// All the widgets must have the same parent, which becomes this view's.
    LinksView(Playhead& playhead, const ThemeManager& themes, ConnectionCards& cards, QWidget& log, QWidget& file);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Playhead& playhead_;
    const ThemeManager& themes_;
    ConnectionCards& cards_;
    QWidget& log_;
    QWidget& file_;
};

/// The moments as dots on a line, to click or drag along.
class Scrubber : public PictureView {
public:
    Scrubber(Playhead& playhead, const ThemeManager& themes);

    QPoint placeOf(std::size_t moment) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
};

} // namespace pragmascope::sandbox
