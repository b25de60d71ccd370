#pragma once

#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"

#include <QScrollArea>

class QHBoxLayout;

namespace pragmascope::sandbox {

/// A card for each connection, side by side, and scrolled if they are many.
class ConnectionCards : public QScrollArea {
public:
    ConnectionCards(Playhead& playhead, const ThemeManager& themes);

    /// Returns where the connection's card is within this widget, or an empty rectangle.
    QRect cardOf(const std::string& name) const;

private:
    void refresh();

    Playhead& playhead_;
    const ThemeManager& themes_;
    std::map<std::string, QWidget*> cards_;
    std::vector<std::string> shown_;
    QHBoxLayout* row_;
};

} // namespace pragmascope::sandbox
