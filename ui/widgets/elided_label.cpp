#include "ui/widgets/elided_label.h"

#include "ui/widgets/controls.h"

#include <QPainter>

namespace pragmascope {

ElidedLabel::ElidedLabel(const ThemeManager& themes, TextStyle style) : themes_(themes) {
    setFont(fontOf(style));
    setFixedHeight(fontMetrics().height() + 2);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void ElidedLabel::setText(const QString& text) {
    if (text != text_) {
        text_ = text;
        setAccessibleName(text);
        setToolTip(plainToolTip(text));
        update();
    }
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(themes_.theme().mutedText);
    painter.drawText(contentsRect(), Qt::AlignVCenter,
                     fontMetrics().elidedText(text_, Qt::ElideRight, contentsRect().width()));
}

} // namespace pragmascope
