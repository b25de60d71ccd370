#include "ui/window/main_window.h"

#include "core/lessons/course.h"
#include "core/lessons/lesson_reader.h"
#include "core/result_files/result_reader.h"
#include "core/support/errors.h"
#include "core/user_files/preferences.h"
#include "ui/course/class_deck.h"
#include "ui/course/class_dialog.h"
#include "ui/course/class_plan.h"
#include "ui/data/data_page.h"
#include "ui/learn/learn_page.h"
#include "ui/results/results_page.h"
#include "ui/run/run_page.h"
#include "ui/sandbox/sandbox_page.h"
#include "ui/setup/gallery.h"
#include "ui/view/result_view.h"
#include "ui/watch/watch_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/controls.h"
#include "ui/window/about_dialog.h"
#include "ui/window/cache_dialog.h"
#include "ui/window/menu_bar.h"

#include <QCloseEvent>
#include <QFile>
#include <QMimeData>
#include <QScreen>
#include <QStackedLayout>

namespace pragmascope {
namespace {

constexpr QSize preferredSize{1440, 900};
constexpr int roomForTitleBar = 60;

constexpr auto geometryKey = "layout/geometry";
constexpr auto pageKey = "layout/page";
constexpr auto openableFiles =
    "Anything that Pragmascope opens (*.toml *.json *.db *.db3 *.sqlite *.sqlite3 *.sql *.sandbox *.md);;"
    "Experiments (*.toml);;Results (*.json);;Databases and dumps (*.db *.db3 *.sqlite *.sqlite3 *.sql);;"
    "Sandbox scripts (*.sandbox);;Lessons (*.md);;All files (*)";

} // namespace

MainWindow::MainWindow(RunnerOptions options, ThemeManager& themes)
    : options_(options.onThisMachine()), themes_(themes), rail_(new Rail(themes)), pages_(new QStackedLayout),
      runPage_(new RunPage(std::move(options), history_, themes)) {
    setWindowTitle("Pragmascope");
    setWindowIcon(QIcon(":/icons/pragmascope.svg"));
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(0, 0, content);
    row->addWidget(rail_);
    row->addLayout(pages_, 1);
    pages_->addWidget(runPage_);
    setCentralWidget(content);
    addMenus();
    setMinimumSize(1160, 660);
    setAcceptDrops(true);
    takeUsualSize();
    setFocus(); // The window takes the focus, so that no control opens with a focus ring.
    connect(rail_, &Rail::pageChosen, this, &MainWindow::goTo);
    connect(rail_, &Rail::presentRequested, this, &MainWindow::present);
    connect(&history_, &HistoryService::noticed, this, [this](const QString& notice) {
        (pages_->currentWidget() == resultsPage_ ? resultsPage_->banner() : runPage_->banner()).showError(notice);
    });
    connect(runPage_, &RunPage::lessonRequested, this, &MainWindow::explain);
    connect(runPage_, &RunPage::glossaryRequested, this, [this] { goTo(Page::Learn); });
    connect(runPage_, &RunPage::galleryRequested, this, [this] { goTo(Page::Gallery); });
}

// The pages use the history, so they go first.
MainWindow::~MainWindow() {
    setFocus(); // Taking the focus saves a name or a note that is being typed.
    delete takeCentralWidget();
}

void MainWindow::addMenus() {
    auto* menus = new MenuBar(*rail_);
    setMenuBar(menus);
    connect(menus, &MenuBar::openRequested, this, [this] {
        chooseFile(this, FileChoice::Open, "Open", {}, openableFiles, [this](const QString& path) { open(path); });
    });
    connect(menus, &MenuBar::fileChosen, this, &MainWindow::open);
    connect(menus, &MenuBar::quitRequested, this, &MainWindow::closeOnceConfirmed);
    connect(menus, &MenuBar::cacheRequested, this,
            [this] { (new CacheDialog(runPage_->running() || (dataPage_ && dataPage_->tuning()), this))->open(); });
    connect(menus, &MenuBar::aboutRequested, this,
            [this] { (new AboutDialog(runPage_->machine(), themes_, this))->open(); });
    connect(menus, &MenuBar::layoutResetRequested, this, [this] {
        setWindowState(Qt::WindowNoState);
        takeUsualSize();
        runPage_->unfoldSettings();
        ResultView::forgetSplit(*this);
    });
}

void MainWindow::takeUsualSize() {
    resize(preferredSize.boundedTo(screen()->availableSize()));
    // The title bar comes on top of that size, and would push Run off a small screen.
    if (screen()->availableSize().height() < preferredSize.height() + roomForTitleBar) {
        setWindowState(Qt::WindowMaximized);
    }
}

void MainWindow::resumeLayout() {
    keepsLayout_ = true;
    const QSettings stored = preferences();
    restoreGeometry(stored.value(geometryKey).toByteArray()); // Qt keeps the window on a screen that still exists.
    for (const Page page : allPages) {
        if (stored.value(pageKey).toString() == nameOf(page)) {
            goTo(page);
        }
    }
}

Gallery& MainWindow::gallery() {
    if (!gallery_) {
        gallery_ = new Gallery(themes_);
        pages_->addWidget(gallery_);
        // Every way out of the gallery leads to the Run page, which then does what was chosen.
        for (const auto signal : {&Gallery::closed, &Gallery::newRequested}) {
            connect(gallery_, signal, this, [this] { goTo(Page::Run); });
        }
        connect(gallery_, &Gallery::newRequested, runPage_, &RunPage::openNewExperiment);
        connect(gallery_, &Gallery::presetChosen, this, [this](const QString& name) {
            goTo(Page::Run);
            runPage_->openExperiment(name);
        });
        connect(gallery_, &Gallery::draftChosen, this, [this](const ExperimentDraft* draft) {
            goTo(Page::Run);
            runPage_->turnTo(*draft);
        });
    }
    return *gallery_;
}

ResultsPage& MainWindow::resultsPage() {
    if (!resultsPage_) {
        resultsPage_ = new ResultsPage(history_, themes_);
        pages_->addWidget(resultsPage_);
        connect(resultsPage_, &ResultsPage::runPageRequested, this, [this] { goTo(Page::Run); });
        connect(resultsPage_, &ResultsPage::lessonRequested, this, &MainWindow::explain);
        connect(resultsPage_, &ResultsPage::glossaryRequested, this, [this] { goTo(Page::Learn); });
        connect(resultsPage_, &ResultsPage::runRequested, this, [this](const Experiment& experiment) {
            if (makeWayForARun(resultsPage_->banner())) {
                runPage_->setExperiment(experiment);
                runPage_->runCells();
            }
        });
        connect(resultsPage_, &ResultsPage::watchRequested, this, [this](const QString& file, const QString& host) {
            goTo(Page::Watch);
            watchPage().watch(file, host);
        });
        connect(resultsPage_, &ResultsPage::moreRoundsRequested, this,
                [this](const Result& result, ResultId id, RoundsToAdd rounds) {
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
        connect(sandboxPage_, &SandboxPage::courseRequested, this, [this] { goTo(Page::Learn); });
        connect(sandboxPage_, &SandboxPage::watchRequested, this, [this](const QString& file) {
            goTo(Page::Watch);
            watchPage().watch(file);
        });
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
        auto* planner = new sandbox::ClassDialog(options_, learnPage_);
        connect(learnPage_, &sandbox::LearnPage::teachingRequested, planner, &QDialog::open);
        connect(planner, &sandbox::ClassDialog::presentRequested, this, &MainWindow::present);
        connect(learnPage_, &sandbox::LearnPage::lessonChosen, this, [this](const sandbox::Lesson& lesson) {
            sandboxPage().openLesson(lesson);
            goTo(Page::Sandbox);
        });
    }
    return *learnPage_;
}

DataPage& MainWindow::dataPage() {
    if (!dataPage_) {
        dataPage_ = new DataPage(options_, themes_,
                                 {[this] { return runPage_->running(); }, [this] { return runPage_->workFolder(); }});
        pages_->addWidget(dataPage_);
        connect(dataPage_, &DataPage::resultsRequested, this, [this] {
            goTo(Page::Results);
            if (confirmation_) {
                resultsPage_->reveal(*confirmation_);
            }
        });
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
            confirmation_.reset();
            history_.ask([confirmation](History& history) { return history.import(confirmation); }, this,
                         [this](ResultId id) {
                             confirmation_ = id;
                             emit history_.changed();
                         },
                         [this](const QString& why) {
                             dataPage_->banner().showError("The confirmation was not saved: " + why);
                         });
        });
    }
    return *dataPage_;
}

WatchPage& MainWindow::watchPage() {
    if (!watchPage_) {
        watchPage_ = new WatchPage(options_, history_, themes_);
        pages_->addWidget(watchPage_);
        connect(watchPage_, &WatchPage::lessonRequested, this, &MainWindow::explain);
        connect(watchPage_, &WatchPage::glossaryRequested, this, [this] { goTo(Page::Learn); });
        connect(watchPage_, &WatchPage::recordingRequested, this, [this](const QString& database) {
            goTo(Page::Data);
            dataPage().openAndRecord(database);
        });
    }
    return *watchPage_;
}

QWidget& MainWindow::pageOf(Page page) {
    switch (page) {
    case Page::Gallery:
        return gallery();
    case Page::Results:
        return resultsPage();
    case Page::Sandbox:
        return sandboxPage();
    case Page::Learn:
        return learnPage();
    case Page::Data:
        return dataPage();
    case Page::Watch:
        return watchPage();
    case Page::Run:
        break;
    }
    return *runPage_;
}

void MainWindow::goTo(Page page) {
    rail_->showPage(page);
    setFocus(); // Otherwise the focus, and its ring, would land on some control of the page.
    pages_->setCurrentWidget(&pageOf(page));
    if (page == Page::Gallery) {
        runPage_->fillGallery(*gallery_);
    }
}

void MainWindow::present() {
    if (pages_->currentWidget() == runPage_) {
        if (runPage_->isEnabled()) {
            runPage_->present();
        }
    } else if (pages_->currentWidget() == resultsPage_) {
        resultsPage_->present();
    } else if (pages_->currentWidget() == watchPage_) {
        watchPage_->present();
    } else if (pages_->currentWidget() == learnPage_) {
        presentClass(nullptr, learnPage_->banner());
    } else if (sandboxPage().lesson()) {
        presentClass(sandboxPage_->lesson(), sandboxPage_->banner());
    } else {
        sandboxPage_->present();
    }
}

void MainWindow::presentClass(const sandbox::LessonRun* from, Banner& banner) {
    using namespace sandbox;
    try {
        auto deck = std::make_unique<ClassDeck>(
            from ? classThatBeginsWith(from->lesson()) : loadLessons(plannedLessons()),
            from ? from->progress().page : 0,
            ClassDeck::Surroundings{options_, history_, themes_,
                                    [this] { return runPage_->running() || (dataPage_ && dataPage_->tuning()); }});
        QWidget* controls = deck->makeControls();
        new Presenter(std::move(deck), controls, pages_->currentWidget());
    } catch (const InputError& error) {
        banner.showError(QString("The class was not presented. ") + error.what());
    }
}

void MainWindow::explain(FindingKind kind) {
    sandboxPage().openLesson(*sandbox::lessonThatExplains(kind));
    goTo(Page::Sandbox);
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
    goTo(Page::Run);
    return true;
}

void MainWindow::open(const QString& path) {
    if (pages_->currentWidget() == watchPage_ && DataPage::looksLikeData(path) && !path.endsWith(".sql")) {
        watchPage_->watch(path);
    } else if (DataPage::looksLikeData(path)) {
        goTo(Page::Data);
        dataPage().open(path);
    } else if (sandbox::isLessonFile(QFile::encodeName(path).toStdString())) {
        goTo(Page::Learn);
        learnPage().openLesson(path);
    } else if (path.endsWith(".sandbox", Qt::CaseInsensitive)) {
        sandboxPage().openScript(path);
        goTo(Page::Sandbox);
    } else if (path.endsWith(".json", Qt::CaseInsensitive) || looksLikeAResult(QFile::encodeName(path).toStdString())) {
        goTo(Page::Results);
        resultsPage().import(path);
    } else if (pages_->currentWidget() == dataPage_ && !path.endsWith(".toml", Qt::CaseInsensitive)) {
        dataPage_->open(path); // The page says why the file is no database.
    } else {
        goTo(Page::Run);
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

QStringList MainWindow::unsavedWork() const {
    QStringList work;
    for (const QString& title : runPage_->unsavedTitles()) {
        work << "“" + title.left(80) + "”";
    }
    if (sandboxPage_ && sandboxPage_->unsaved()) {
        work << "the sandbox's script";
    }
    if (dataPage_ && dataPage_->unsaved()) {
        work << "the workload under My data";
    }
    return work;
}

void MainWindow::askToSaveSomeWork() {
    if (!runPage_->unsavedTitles().isEmpty()) {
        goTo(Page::Run);
        runPage_->askToSaveEdits();
    } else if (sandboxPage_ && sandboxPage_->unsaved()) {
        goTo(Page::Sandbox);
        sandboxPage_->askToSave();
    } else if (dataPage_ && dataPage_->unsaved()) {
        goTo(Page::Data);
        dataPage_->askToSave();
    }
}

void MainWindow::closeOnceConfirmed() {
    if (const QStringList work = unsavedWork(); work.isEmpty()) {
        close();
    } else {
        confirmLoss(
            this, "Your edits to " + work.join(" and ").left(400) + " are not saved.", "Quit", [this] { close(); },
            [this] { askToSaveSomeWork(); });
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (event->spontaneous() && !unsavedWork().isEmpty()) {
        event->ignore();
        closeOnceConfirmed();
    } else if (runPage_->running()) {
        event->ignore();
        connect(runPage_, &RunPage::runFinished, this, &QWidget::close, Qt::QueuedConnection);
        runPage_->stop();
    } else if (watchPage_ && watchPage_->watching()) {
        event->ignore();
        connect(watchPage_, &WatchPage::finished, this, &QWidget::close, Qt::QueuedConnection);
        watchPage_->stop();
    } else if (keepsLayout_) {
        QSettings stored = preferences();
        stored.setValue(geometryKey, saveGeometry());
        stored.setValue(pageKey, nameOf(rail_->page()));
    }
}

} // namespace pragmascope
