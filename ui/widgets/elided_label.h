#pragma once

#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {

/// One line of quiet text that changes often. It ends in an ellipsis rather than ever asking the layout for room.
class ElidedLabel : public QWidget {
public:
    ElidedLabel(const ThemeManager& themes, TextStyle style);

    void setText(const QString& text);
    const QString& text() const { return text_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const ThemeManager& themes_;
    QString text_;
};

} // namespace pragmascope
