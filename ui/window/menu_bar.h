#pragma once

#include "ui/widgets/commands.h"
#include "ui/window/rail.h"

#include <QMenuBar>

namespace pragmascope {

/// The window's menus, and the keys that work on every page. A PageCommand goes to whichever widget offers it.
class MenuBar : public QMenuBar {
    Q_OBJECT

public:
    explicit MenuBar(Rail& rail);

signals:
    void openRequested();
    void fileChosen(const QString& path);
    void cacheRequested();
    void quitRequested();
    void layoutResetRequested();
    void aboutRequested();

private:
    void addFileMenu();
    void addExperimentMenu();
    void addViewMenu(Rail& rail);
    void addHelpMenu(Rail& rail);
    void addCommands(QMenu* menu, std::initializer_list<PageCommand> commands);
    void fillWithRecentFiles(QMenu* menu);
};

} // namespace pragmascope
