#include "ui/window/main_window.h"

#include "ui/run/run_page.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

namespace pragmascope {
namespace {

constexpr QSize preferredSize{1440, 900};
constexpr int roomForTitleBar = 60;

QToolButton* makeRailButton(const QString& text, const QString& icon, const ThemeManager& themes,
                            QColor Theme::* color) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    button->setProperty("kind", "place");
    button->setFont(fontOf(TextStyle::Caption));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setIconSize({24, 24});
    button->setFixedSize(60, 58);
    const auto tint = [button, icon, &themes, color] { button->setIcon(tintedIcon(icon, themes.theme().*color)); };
    QObject::connect(&themes, &ThemeManager::changed, button, tint);
    tint();
    return button;
}

QToolButton* makeThemeButton(ThemeManager& themes) {
    QToolButton* button = makeRailButton("Theme", "theme", themes, &Theme::secondaryText);
    button->setObjectName("theme");
    auto* menu = new QMenu(button);
    auto* choices = new QActionGroup(menu);
    for (const auto& [text, appearance] :
         {std::pair("Follow the system", Appearance::System), std::pair("Light", Appearance::Light),
          std::pair("Dark", Appearance::Dark)}) {
        QAction* action = choices->addAction(menu->addAction(text));
        action->setCheckable(true);
        action->setChecked(appearance == themes.appearance());
        QObject::connect(action, &QAction::triggered, &themes,
                         [&themes, chosen = appearance] { themes.setAppearance(chosen); });
    }
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QWidget* makeRail(ThemeManager& themes) {
    QToolButton* run = makeRailButton("Run", "run", themes, &Theme::accent);
    run->setCheckable(true);
    run->setChecked(true);
    run->setAutoExclusive(true);

    auto* rail = new QWidget;
    setSurface(rail, Surface::Panel);
    QVBoxLayout* column = makeColumn(space::small, 0, rail);
    column->setContentsMargins(space::small, space::large, space::small, space::medium);
    column->addWidget(run);
    column->addStretch();
    column->addWidget(makeThemeButton(themes));
    return rail;
}

} // namespace

MainWindow::MainWindow(RunnerOptions options, ThemeManager& themes)
    : runPage_(new RunPage(std::move(options), themes)) {
    setWindowTitle("Pragmascope");
    setWindowIcon(QIcon(":/icons/pragmascope.svg"));
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(0, 0, content);
    row->addWidget(makeRail(themes));
    row->addWidget(runPage_, 1);
    setCentralWidget(content);
    setMinimumSize(1160, 640);
    resize(preferredSize.boundedTo(screen()->availableSize()));
    // The title bar comes on top of that size, and would push Run off a small screen.
    if (screen()->availableSize().height() < preferredSize.height() + roomForTitleBar) {
        setWindowState(Qt::WindowMaximized);
    }
    setFocus(); // So that no control opens with a focus ring.
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { closeOnceConfirmed(); });
}

void MainWindow::closeOnceConfirmed() {
    const QStringList unsaved = runPage_->unsavedTitles();
    if (unsaved.isEmpty()) {
        close();
        return;
    }
    auto* question = new QMessageBox(QMessageBox::NoIcon, "Quit", {}, QMessageBox::NoButton, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText("Your edits to “" + unsaved.join("” and “").left(200) + "” are not saved.");
    QPushButton* discard = makeButton("Quit without saving", ButtonKind::Plain, "discard");
    QPushButton* stay = makeButton("Go back", ButtonKind::Primary, "stay");
    question->addButton(discard, QMessageBox::DestructiveRole);
    question->addButton(stay, QMessageBox::RejectRole);
    question->setDefaultButton(stay);
    connect(discard, &QPushButton::clicked, this, &QWidget::close, Qt::QueuedConnection);
    question->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (event->spontaneous() && !runPage_->unsavedTitles().isEmpty()) {
        event->ignore();
        closeOnceConfirmed();
    } else if (runPage_->running()) {
        event->ignore();
        connect(runPage_, &RunPage::runFinished, this, &QWidget::close, Qt::QueuedConnection);
        runPage_->stop();
    }
}

} // namespace pragmascope
