#include "ui/window/menu_bar.h"

#include "ui/sandbox/frame_motion.h"
#include "ui/widgets/recent_files.h"

#include <QDir>
#include <QFileInfo>

namespace pragmascope {
namespace {

QString menuTextOfFile(const QString& path, const QFontMetrics& metrics) {
    constexpr int widest = 280;
    const QFileInfo file(path);
    const QString home = QDir::homePath() + '/';
    const QString folder = file.path() + '/';
    const QString shown = folder.startsWith(home) ? "~/" + folder.mid(home.size()) : folder;
    QString text = metrics.elidedText(file.fileName(), Qt::ElideMiddle, widest) + "  ·  " +
                   metrics.elidedText(shown, Qt::ElideMiddle, widest);
    return text.replace('&', "&&").replace('\t', ' ');
}

} // namespace

MenuBar::MenuBar(Rail& rail) {
    setObjectName("menus");
    addFileMenu();
    addExperimentMenu();
    addViewMenu(rail);
    addHelpMenu(rail);
}

void MenuBar::addFileMenu() {
    QMenu* file = addMenu("&File");
    addCommands(file, {PageCommand::New});
    file->addAction("&Open…", Qt::CTRL | Qt::Key_O, this, &MenuBar::openRequested);
    QMenu* recent = file->addMenu("Open &recent");
    connect(file, &QMenu::aboutToShow, this, [this, recent] { fillWithRecentFiles(recent); });
    file->addSeparator();
    addCommands(file, {PageCommand::Save, PageCommand::Export});
    file->addSeparator();
    file->addAction("Dataset &cache…", this, &MenuBar::cacheRequested);
    file->addSeparator();
    file->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &MenuBar::quitRequested);
}

void MenuBar::addExperimentMenu() {
    using enum PageCommand;
    QMenu* experiment = addMenu("E&xperiment");
    addCommands(experiment, {Run, PlayLive, PageCommand::Capacity, Stop});
    experiment->addSeparator();
    addCommands(experiment, {EditWorkload, Explain});
}

void MenuBar::addViewMenu(Rail& rail) {
    QMenu* view = addMenu("&View");
    for (const Page page : allPages) {
        view->addAction(nameOf(page), keyOf(page), &rail, [&rail, page] { emit rail.pageChosen(page); });
    }
    view->addSeparator();
    addCommands(view, {PageCommand::Find});
    QAction* present = view->addAction("&Present", Qt::Key_F5, &rail, [&rail] {
        if (canBePresented(rail.page())) {
            emit rail.presentRequested();
        }
    });
    // Present is disabled only while the menu is open, since its key must work as soon as the page changes.
    connect(view, &QMenu::aboutToShow, present, [present, &rail] { present->setEnabled(canBePresented(rail.page())); });
    connect(view, &QMenu::aboutToHide, present, [present] { present->setEnabled(true); });
    view->addSeparator();
    view->addMenu(rail.themeMenu());
    QAction* motion = view->addAction("&Animate frames in the sandbox", sandbox::setFramesMove);
    motion->setCheckable(true);
    motion->setChecked(sandbox::framesMove());
    view->addAction("Reset the &layout", this, &MenuBar::layoutResetRequested);
}

void MenuBar::addHelpMenu(Rail& rail) {
    QMenu* help = addMenu("&Help");
    help->addAction("&Lessons and glossary", Qt::Key_F1, &rail, [&rail] { emit rail.pageChosen(Page::Learn); });
    help->addAction("&About Pragmascope", this, &MenuBar::aboutRequested);
}

void MenuBar::addCommands(QMenu* menu, std::initializer_list<PageCommand> commands) {
    for (const PageCommand command : commands) {
        // The key is only shown here. It belongs to the widget that offers the command.
        const QString text = menuTextOf(command) + '\t' + keyOf(command).toString(QKeySequence::NativeText);
        QAction* entry = menu->addAction(text, this, [this, command] {
            if (QAction* action = actionFor(command, *window())) {
                action->trigger();
            }
        });
        connect(menu, &QMenu::aboutToShow, entry,
                [this, entry, command] { entry->setEnabled(actionFor(command, *window()) != nullptr); });
    }
}

void MenuBar::fillWithRecentFiles(QMenu* menu) {
    menu->clear();
    const QStringList files = recentFiles();
    for (const QString& path : files) {
        const QString number = QString("&%1  ").arg(menu->actions().size() + 1);
        menu->addAction(number + menuTextOfFile(path, fontMetrics()), this, [this, path] { emit fileChosen(path); });
    }
    menu->addSeparator();
    menu->addAction("&Clear the list", this, forgetRecentFiles);
    menu->setEnabled(!files.isEmpty());
}

} // namespace pragmascope
