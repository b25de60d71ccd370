#pragma once

#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {

constexpr int tileHeight = 42;

/// A card with one large figure. Its size never depends on what it shows.
class Tile : public QWidget {
public:
    struct Content {
        QString caption;
        QString figure;
        QString unit;
        bool operator==(const Content&) const = default;
    };

    explicit Tile(const ThemeManager& themes);

    void setContent(const Content& content);
    const Content& content() const { return content_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const ThemeManager& themes_;
    Content content_;
};

} // namespace pragmascope
