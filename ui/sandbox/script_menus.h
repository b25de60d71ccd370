#pragma once

#include "ui/handouts/handout_export.h"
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
    ScriptMenus(Playhead& playhead, RunnerOptions options, const ThemeManager& themes, Banner& banner);

    /// While its steps are followed, an export has the whole of this lesson. It may be null, and must live while it is
    /// set.
    void setLesson(const Lesson* lesson) { lesson_ = lesson; }
    void saveScript();

signals:
    void scriptChosen(const QString& path);
    void scriptSaved(const std::vector<pragmascope::sandbox::Step>& steps);

private:
    void askForCaption();
    void exportStep(const QString& suffix);
    void exportAll(Handout handout);

    Playhead& playhead_;
    RunnerOptions options_;
    const ThemeManager& themes_;
    Banner& banner_;
    const Lesson* lesson_ = nullptr;
};

} // namespace pragmascope::sandbox
