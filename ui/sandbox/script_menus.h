#pragma once

#include "core/lessons/lesson.h"
#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// The Script and Export menus, which save the steps as a file or as pictures and report the outcome in the banner.
class ScriptMenus : public QWidget {
    Q_OBJECT

public:
    ScriptMenus(Playhead& playhead, const ThemeManager& themes, Banner& banner);

    /// Exported slides carry this lesson's questions and explanations. It may be null, and must live while it is set.
    void setLesson(const Lesson* lesson) { lesson_ = lesson; }
    void saveScript();

signals:
    void scriptChosen(const QString& path);
    void scriptSaved(const std::vector<pragmascope::sandbox::Step>& steps);

private:
    void askForCaption();
    void exportStep(const QString& suffix);
    void exportSlides();

    Playhead& playhead_;
    const ThemeManager& themes_;
    Banner& banner_;
    const Lesson* lesson_ = nullptr;
};

} // namespace pragmascope::sandbox
