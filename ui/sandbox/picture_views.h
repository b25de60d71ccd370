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

private:
    Playhead& playhead_;
    const ThemeManager& themes_;
    Paint paint_;
};

/// Shows a row of frames or pages. The wheel, the overview bar and the keys scroll it, and a frame can be picked.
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

private:
    void scrollTo(int first);
    void pick(std::optional<int> frame);

    Of what_;
    bool dragging_ = false;
    int wheelRemainder_ = 0;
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
