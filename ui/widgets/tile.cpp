#include "ui/widgets/tile.h"

#include "ui/widgets/controls.h"

#include <QPainter>

namespace pragmascope {

Tile::Tile(const ThemeManager& themes) : themes_(themes) {
    setSurface(this, Surface::Card);
    setFixedHeight(tileHeight);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Tile::setContent(const Content& content) {
    if (content != content_) {
        content_ = content;
        setAccessibleName(content.caption + ": " + content.figure + " " + content.unit);
        setToolTip(plainToolTip(accessibleName()));
        update();
    }
}

void Tile::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themes_.theme();
    QPainter painter(this);
    const auto write = [&](const QString& text, TextStyle style, const QColor& color, int x, int baseline) {
        painter.setFont(fontOf(style));
        painter.setPen(color);
        const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, width() - x - space::small);
        painter.drawText(x, baseline, shown);
        return x + painter.fontMetrics().horizontalAdvance(shown);
    };
    const int baseline = height() - 7;
    write(content_.caption, TextStyle::Caption, theme.mutedText, space::medium, 15);
    const int figureEnd = write(content_.figure, TextStyle::Headline, theme.text, space::medium, baseline);
    write(content_.unit, TextStyle::Body, theme.secondaryText, figureEnd + 6, baseline);
}

} // namespace pragmascope
