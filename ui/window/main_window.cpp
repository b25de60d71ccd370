#include "ui/window/main_window.h"

#include "core/lessons/course.h"
#include "core/lessons/lesson_reader.h"
#include "core/result/result_reader.h"
#include "ui/data/data_page.h"
#include "ui/learn/learn_page.h"
#include "ui/results/results_page.h"
#include "ui/run/run_page.h"
#include "ui/sandbox/sandbox_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QCloseEvent>
#include <QFile>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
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
    : options_(options.onThisMachine()), themes_(themes), places_(new QButtonGroup(this)), pages_(new QStackedLayout),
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
    setAcceptDrops(true);
    resize(preferredSize.boundedTo(screen()->availableSize()));
    // The title bar comes on top of that size, and would push Run off a small screen.
    if (screen()->availableSize().height() < preferredSize.height() + roomForTitleBar) {
        setWindowState(Qt::WindowMaximized);
    }
    setFocus(); // So that no control opens with a focus ring.
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { closeOnceConfirmed(); });
    connect(&history_, &HistoryService::noticed, this, [this](const QString& notice) {
        (pages_->currentWidget() == resultsPage_ ? resultsPage_->banner() : runPage_->banner()).showError(notice);
    });
    connect(runPage_, &RunPage::lessonRequested, this, &MainWindow::explain);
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
    for (const QString name : {"Run", "Results", "Sandbox", "Learn", "My data"}) {
        const int position = column->count();
        const QString id = name.section(' ', -1).toLower();
        QToolButton* button = makeRailButton(name, id, themes_);
        button->setObjectName("place:" + id);
        button->setCheckable(true);
        button->setChecked(position == 0);
        button->setShortcut(QKeySequence(QString("Ctrl+%1").arg(position + 1)));
        button->setToolTip(name + " (" + button->shortcut().toString() + ")");
        places_->addButton(button, position);
        column->addWidget(button);
    }
    column->addStretch();
    QToolButton* presents = makeRailButton("Present", "present", themes_);
    presents->setObjectName("present");
    presents->setShortcut(Qt::Key_F5);
    presents->setToolTip("Full screen, in large type (F5)");
    connect(presents, &QToolButton::clicked, this, &MainWindow::present);
    presentButton_ = presents;
    column->addWidget(presents);
    column->addWidget(makeThemeButton(themes_));
    connect(places_, &QButtonGroup::idClicked, this, [this](int place) { goTo(static_cast<Place>(place)); });
    return rail;
}

ResultsPage& MainWindow::resultsPage() {
    if (!resultsPage_) {
        resultsPage_ = new ResultsPage(history_, themes_);
        pages_->addWidget(resultsPage_);
        connect(resultsPage_, &ResultsPage::runPageRequested, this, [this] { goTo(Place::Run); });
        connect(resultsPage_, &ResultsPage::lessonRequested, this, &MainWindow::explain);
        connect(resultsPage_, &ResultsPage::runRequested, this, [this](const Experiment& experiment) {
            if (makeWayForARun(resultsPage_->banner())) {
                runPage_->setExperiment(experiment);
                runPage_->runCells();
            }
        });
        connect(resultsPage_, &ResultsPage::moreRoundsRequested, this,
                [this](const Result& result, ResultId id, int rounds) {
                    if (makeWayForARun(resultsPage_->banner())) {
                        runPage_->setExperiment(result.experiment);
                        runPage_->runMoreRounds(result, id, rounds);
                    }
                });
    }
    return *resultsPage_;
}

sandbox::SandboxPage& MainWindow::sandboxPage() {
    using sandbox::SandboxPage;
    if (!sandboxPage_) {
        sandboxPage_ = new SandboxPage(options_, themes_);
        pages_->addWidget(sandboxPage_);
        connect(sandboxPage_, &SandboxPage::courseRequested, this, [this] { goTo(Place::Learn); });
        connect(sandboxPage_, &SandboxPage::experimentRequested, this, [this](const QString& preset) {
            if (makeWayForARun(sandboxPage_->banner())) {
                runPage_->openExperiment(preset);
                runPage_->runCells();
            }
        });
    }
    return *sandboxPage_;
}

sandbox::LearnPage& MainWindow::learnPage() {
    if (!learnPage_) {
        learnPage_ = new sandbox::LearnPage;
        pages_->addWidget(learnPage_);
        connect(learnPage_, &sandbox::LearnPage::lessonChosen, this, [this](const sandbox::Lesson& lesson) {
            sandboxPage().openLesson(lesson);
            goTo(Place::Sandbox);
        });
    }
    return *learnPage_;
}

DataPage& MainWindow::dataPage() {
    if (!dataPage_) {
        dataPage_ = new DataPage(options_, themes_, [this] { return runPage_->running(); });
        pages_->addWidget(dataPage_);
        connect(dataPage_, &DataPage::resultsRequested, this, [this] { goTo(Place::Results); });
        connect(dataPage_, &DataPage::runRequested, this, [this](const Experiment& experiment) {
            if (makeWayForARun(dataPage_->banner())) {
                runPage_->setExperiment(experiment);
                runPage_->runCells();
            }
        });
        connect(dataPage_, &DataPage::tuningChanged, this, [this](bool going) {
            runPage_->setEnabled(!going);
            runPage_->banner().showNotice(
                "The tuner is measuring, and a run would disturb it. It can be stopped under My data.");
            runPage_->banner().setVisible(going);
        });
        connect(dataPage_, &DataPage::confirmed, this, [this](const Result& confirmation) {
            history_.change([confirmation](History& history) { history.import(confirmation); }, this, [] {},
                            [this](const QString& why) {
                                dataPage_->banner().showError("The confirmation was not saved: " + why);
                            });
        });
    }
    return *dataPage_;
}

QWidget& MainWindow::pageOf(Place place) {
    switch (place) {
    case Place::Results:
        return resultsPage();
    case Place::Sandbox:
        return sandboxPage();
    case Place::Learn:
        return learnPage();
    case Place::Data:
        return dataPage();
    case Place::Run:
        break;
    }
    return *runPage_;
}

void MainWindow::goTo(Place place) {
    places_->button(static_cast<int>(place))->setChecked(true);
    setFocus(); // Or the focus would land on some control of the page, and ring it.
    pages_->setCurrentWidget(&pageOf(place));
    presentButton_->setEnabled(place != Place::Learn && place != Place::Data);
}

void MainWindow::present() {
    if (pages_->currentWidget() == runPage_) {
        runPage_->present();
    } else if (pages_->currentWidget() == resultsPage_) {
        resultsPage_->present();
    } else {
        sandboxPage().present();
    }
}

void MainWindow::explain(FindingKind kind) {
    sandboxPage().openLesson(*sandbox::lessonThatExplains(kind));
    goTo(Place::Sandbox);
}

bool MainWindow::makeWayForARun(Banner& banner) {
    if (dataPage_ && dataPage_->tuning()) {
        banner.showNotice("The tuner is measuring. Wait for it, or stop it under My data.");
        return false;
    }
    if (runPage_->running()) {
        banner.showNotice("A run is going. Wait for it, or stop it on the Run page.");
        return false;
    }
    goTo(Place::Run);
    return true;
}

void MainWindow::open(const QString& path) {
    if (DataPage::looksLikeData(path)) {
        goTo(Place::Data);
        dataPage().open(path);
    } else if (sandbox::isLessonFile(QFile::encodeName(path).toStdString())) {
        goTo(Place::Learn);
        learnPage().openLesson(path);
    } else if (path.endsWith(".sandbox", Qt::CaseInsensitive)) {
        sandboxPage().openScript(path);
        goTo(Place::Sandbox);
    } else if (path.endsWith(".json", Qt::CaseInsensitive) || looksLikeAResult(QFile::encodeName(path).toStdString())) {
        goTo(Place::Results);
        resultsPage().import(path);
    } else if (pages_->currentWidget() == dataPage_ && !path.endsWith(".toml", Qt::CaseInsensitive)) {
        dataPage_->open(path); // Which says what else it is.
    } else {
        goTo(Place::Run);
        runPage_->openExperiment(path);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (const QList<QUrl> urls = event->mimeData()->urls(); urls.size() == 1 && urls.front().isLocalFile()) {
        event->setDropAction(Qt::CopyAction); // A move would have the file manager delete the original.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(event->mimeData()->urls().value(0).toLocalFile());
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
