#pragma once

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

signals:
    void scriptChosen(const QString& path);

private:
    void saveScript();
    void askForCaption();
    void exportStep(const QString& suffix);
    void exportSlides();

    Playhead& playhead_;
    const ThemeManager& themes_;
    Banner& banner_;
};

} // namespace pragmascope::sandbox
