#include "ui/window/main_window.h"

#include "core/result/result_reader.h"
#include "ui/results/results_page.h"
#include "ui/run/run_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QCloseEvent>
#include <QFile>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>
#include <QShortcut>
#include <QStackedLayout>
#include <QToolButton>

namespace pragmascope {
namespace {

constexpr QSize preferredSize{1440, 900};
constexpr int roomForTitleBar = 60;

QToolButton* makeRailButton(const QString& text, const QString& icon, const ThemeManager& themes) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    button->setProperty("kind", "place");
    button->setFont(fontOf(TextStyle::Caption));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setIconSize({24, 24});
    button->setFixedSize(60, 58);
    const auto tint = [button, icon, &themes] {
        button->setIcon(tintedIcon(icon, button->isChecked() ? themes.theme().accent : themes.theme().secondaryText));
    };
    QObject::connect(button, &QToolButton::toggled, button, tint);
    QObject::connect(&themes, &ThemeManager::changed, button, tint);
    tint();
    return button;
}

QToolButton* makeThemeButton(ThemeManager& themes) {
    QToolButton* button = makeRailButton("Theme", "theme", themes);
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

} // namespace

MainWindow::MainWindow(RunnerOptions options, ThemeManager& themes)
    : themes_(themes), places_(new QButtonGroup(this)), pages_(new QStackedLayout),
      runPage_(new RunPage(std::move(options), history_, themes)) {
    setWindowTitle("Pragmascope");
    setWindowIcon(QIcon(":/icons/pragmascope.svg"));
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(0, 0, content);
    row->addWidget(makeRail());
    row->addLayout(pages_, 1);
    pages_->addWidget(runPage_);
    setCentralWidget(content);
    setMinimumSize(1160, 640);
    resize(preferredSize.boundedTo(screen()->availableSize()));
    // The title bar comes on top of that size, and would push Run off a small screen.
    if (screen()->availableSize().height() < preferredSize.height() + roomForTitleBar) {
        setWindowState(Qt::WindowMaximized);
    }
    setFocus(); // So that no control opens with a focus ring.
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { closeOnceConfirmed(); });
    connect(&history_, &HistoryService::noticed, this, [this](const QString& notice) {
        (pages_->currentWidget() == runPage_ ? runPage_->banner() : resultsPage_->banner()).showError(notice);
    });
}

// The pages use the history, so they go first.
MainWindow::~MainWindow() {
    setFocus(); // Which saves a name or a note that is being typed.
    delete takeCentralWidget();
}

QWidget* MainWindow::makeRail() {
    auto* rail = new QWidget;
    setSurface(rail, Surface::Panel);
    QVBoxLayout* column = makeColumn(space::small, 0, rail);
    column->setContentsMargins(space::small, space::large, space::small, space::medium);
    for (const QString name : {"Run", "Results"}) {
        const int position = column->count();
        QToolButton* button = makeRailButton(name, name.toLower(), themes_);
        button->setObjectName("place:" + name.toLower());
        button->setCheckable(true);
        button->setChecked(position == 0);
        button->setShortcut(QKeySequence(QString("Ctrl+%1").arg(position + 1)));
        button->setToolTip(name + " (" + button->shortcut().toString() + ")");
        places_->addButton(button, position);
        column->addWidget(button);
    }
    column->addStretch();
    column->addWidget(makeThemeButton(themes_));
    connect(places_, &QButtonGroup::idClicked, this, [this](int place) { goTo(static_cast<Place>(place)); });
    return rail;
}

ResultsPage& MainWindow::resultsPage() {
    if (!resultsPage_) {
        resultsPage_ = new ResultsPage(history_, themes_);
        pages_->addWidget(resultsPage_);
        connect(resultsPage_, &ResultsPage::runPageRequested, this, [this] { goTo(Place::Run); });
        connect(resultsPage_, &ResultsPage::runRequested, this, [this](const Experiment& experiment) {
            if (makeWayForARun()) {
                runPage_->setExperiment(experiment);
                runPage_->runCells();
            }
        });
        connect(resultsPage_, &ResultsPage::moreRoundsRequested, this,
                [this](const Result& result, ResultId id, int rounds) {
                    if (makeWayForARun()) {
                        runPage_->setExperiment(result.experiment);
                        runPage_->runMoreRounds(result, id, rounds);
                    }
                });
    }
    return *resultsPage_;
}

void MainWindow::goTo(Place place) {
    places_->button(static_cast<int>(place))->setChecked(true);
    setFocus(); // Or the focus would land on some control of the page, and ring it.
    pages_->setCurrentWidget(place == Place::Run ? static_cast<QWidget*>(runPage_) : &resultsPage());
}

bool MainWindow::makeWayForARun() {
    if (runPage_->running()) {
        resultsPage().banner().showNotice("A run is going. Wait for it, or stop it on the Run page.");
        return false;
    }
    goTo(Place::Run);
    return true;
}

void MainWindow::open(const QString& path) {
    if (path.endsWith(".json", Qt::CaseInsensitive) || looksLikeAResult(QFile::encodeName(path).toStdString())) {
        goTo(Place::Results);
        resultsPage().import(path);
    } else {
        runPage_->openExperiment(path);
    }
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
