#pragma once

#include "core/lessons/lesson.h"
#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// Script and Export: the steps as a file, and as pictures. What comes of it is told in the banner.
class ScriptMenus : public QWidget {
    Q_OBJECT

public:
    ScriptMenus(Playhead& playhead, const ThemeManager& themes, Banner& banner);

    /// Slides of a lesson carry its questions and explanations. It must outlive this, or the next call. May be null.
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
