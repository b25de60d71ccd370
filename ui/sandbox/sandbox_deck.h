#pragma once

#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"
#include "ui/widgets/presenter.h"

namespace pragmascope::sandbox {

/// The playhead's moments as slides.
class SandboxDeck : public Deck {
public:
    SandboxDeck(Playhead& playhead, const ThemeManager& themes);

    void paint(QPainter& painter, QSize size, double scale) override;
    void move(Move move) override;
    QString position() const override;
    QString description() const override;

private:
    Playhead& playhead_;
    const ThemeManager& themes_;
};

} // namespace pragmascope::sandbox
