#pragma once

#include "ui/diagram/slides.h"
#include "ui/learn/lesson_run.h"
#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"
#include "ui/widgets/presenter.h"

namespace pragmascope::sandbox {

/// The sandbox's moments as slides. In a lesson, going on past the last asks the question, takes the steps that answer
/// it, explains them, and then turns the page.
class SandboxDeck : public Deck {
public:
    /// `lesson` may be null.
    SandboxDeck(Playhead& playhead, LessonRun* lesson, const ThemeManager& themes);

    /// Makes the controls that take steps by hand during the presentation.
    QWidget* makeControls();

    void paint(QPainter& painter, QSize size, double scale) override;
    void move(Move move) override;
    void choose(int number) override;
    QString position() const override;
    QString description() const override;

private:
    enum class Phase { Stepping, Asking, Explaining };

    SlideWords words() const;
    void enter(Phase phase);
    void goOn();

    Playhead& playhead_;
    LessonRun* lesson_;
    const ThemeManager& themes_;
    Phase phase_ = Phase::Stepping;
};

} // namespace pragmascope::sandbox
