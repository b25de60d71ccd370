#include "ui/sandbox/sandbox_page.h"

#include "core/lessons/narration.h"
#include "core/lessons/page_versions.h"
#include "core/lessons/script.h"
#include "core/lessons/trace.h"
#include "core/support/errors.h"
#include "ui/diagram/pictures.h"
#include "ui/learn/lesson_panel.h"
#include "ui/sandbox/connection_cards.h"
#include "ui/sandbox/picture_views.h"
#include "ui/sandbox/sandbox_deck.h"
#include "ui/sandbox/script_menus.h"
#include "ui/sandbox/step_controls.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/recent_files.h"

#include <QAccessible>
#include <QFile>
#include <QShortcut>

namespace pragmascope::sandbox {
namespace {

bool beginsWith(std::span<const Step> steps, std::span<const Step> start) {
    return steps.size() >= start.size() && std::ranges::equal(steps.first(start.size()), start);
}

} // namespace

SandboxPage::SandboxPage(const RunnerOptions& options, const ThemeManager& themes)
    : options_(options), themes_(themes), ownSandbox_(options), lessonSandbox_(options), playhead_(ownSandbox_),
      panel_(new LessonPanel(themes)), engine_(new ElidedLabel(themes, TextStyle::Small)), banner_(new Banner),
      narration_(makeParagraph({}, TextStyle::Body)),
      branch_(makeButton("Go on from here", ButtonKind::Link, "branch")) {
    QVBoxLayout* column = makeColumn(space::small);
    column->setContentsMargins(space::large, space::medium, space::large, space::medium);
    column->addLayout(makeHeader());
    column->addWidget(banner_);
    column->addLayout(makePictures(), 1);
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(panel_);
    row->addLayout(column, 1);
    new LinksView(playhead_, themes_, *cards_, *findChild<QWidget*>("log"), *findChild<QWidget*>("file"));

    addKeys();
    connect(&playhead_, &Playhead::changed, this, &SandboxPage::refresh);
    connect(&playhead_, &Playhead::refused, banner_, &Banner::showError);
    connect(&lessonSandbox_, &SandboxRun::changed, this, &SandboxPage::checkLesson);
    connect(panel_, &LessonPanel::closeRequested, this, &SandboxPage::closeLesson);
    connect(panel_, &LessonPanel::lessonRequested, this, &SandboxPage::openLesson);
    connect(panel_, &LessonPanel::experimentRequested, this, &SandboxPage::experimentRequested);
    connect(panel_, &LessonPanel::watchRequested, this, [this] {
        if (const std::string& file = lessonSandbox_.transcript().databaseFile(); !file.empty()) {
            emit watchRequested(qt(file));
        }
    });
    connect(panel_, &LessonPanel::courseRequested, this, [this] {
        closeLesson();
        emit courseRequested();
    });
    orderTabsAsLaidOut(this);
}

// The page's widgets use the playhead, so they are destroyed first.
SandboxPage::~SandboxPage() {
    playhead_.disconnect();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QLayout* SandboxPage::makeHeader() {
    QHBoxLayout* row = makeRow(6);
    row->addWidget(makeLabel("Sandbox", TextStyle::Headline));
    row->addSpacing(space::tiny);
    row->addWidget(engine_, 1);
    addModeControls(playhead_, *row);
    row->addSpacing(space::tiny);
    addDatabaseControls(playhead_, *row);
    QPushButton* again = makeButton("Reset", ButtonKind::Compact, "reset");
    connect(again, &QPushButton::clicked, this, &SandboxPage::reset);
    row->addWidget(again);
    return row;
}

QWidget* SandboxPage::makeNarration() {
    narration_->setObjectName("narration");
    narration_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    narration_->setFocusPolicy(Qt::NoFocus);
    narration_->setMinimumHeight(2 * narration_->fontMetrics().lineSpacing() + 2);
    branch_->setToolTip("Drop the later steps. Otherwise a new step follows the last");
    connect(branch_, &QPushButton::clicked, this, [this] {
        replaceSteps(playhead_.run().transcript().scriptUpTo(playhead_.scene().focus.moment + 1),
                     "The later steps were dropped.");
    });
    narrationBox_ = new QWidget;
    QHBoxLayout* row = makeRow(space::medium, 0, narrationBox_);
    row->setContentsMargins(space::medium, 6, space::medium, 6);
    row->addWidget(narration_, 1);
    row->addWidget(branch_);
    return narrationBox_;
}

QLayout* SandboxPage::makePictures() {
    QPushButton* add = makeButton("+", ButtonKind::Compact, "addConnection");
    add->setAccessibleName("Add a connection");
    add->setToolTip(add->accessibleName());
    add->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    connect(add, &QPushButton::clicked, &playhead_, &Playhead::addConnection);
    cards_ = new ConnectionCards(playhead_, themes_);
    auto* log = new RowView(playhead_, themes_, RowView::Of::Frames);
    auto* file = new RowView(playhead_, themes_, RowView::Of::Pages);
    auto* locks = new PictureView(playhead_, themes_, paintLocks);
    locks->setAccessibleName("Locks");
    connect(&playhead_, &Playhead::changed, log, [this, log, file, locks] {
        const Scene scene = playhead_.scene();
        log->setAccessibleDescription(qt(describeState(scene.state())));
        locks->setAccessibleDescription(log->accessibleDescription());
        if (QAccessible::isActive()) {
            file->setAccessibleDescription(qt(describePages(scene.transcript, scene.moment())));
        }
    });
    menus_ = new ScriptMenus(playhead_, options_, themes_, *banner_);
    connect(menus_, &ScriptMenus::scriptChosen, this, &SandboxPage::openScript);
    connect(menus_, &ScriptMenus::scriptSaved, this, [this](const std::vector<Step>& steps) {
        if (!lesson_) {
            savedSteps_ = steps;
        }
    });

    QVBoxLayout* column = makeColumn(space::small);
    const auto addRow = [&](QWidget* wide, QWidget* other, int otherStretch, int leastHeight, int stretch) {
        QHBoxLayout* row = makeRow(space::small);
        wide->setMinimumHeight(leastHeight);
        wide->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        row->addWidget(wide, 1);
        if (other) {
            row->addWidget(other, otherStretch);
        }
        column->addLayout(row, stretch);
    };
    column->addWidget(makeNarration());
    addRow(cards_, add, 0, 140, 37);
    addRow(log, nullptr, 0, 150, 38);
    addRow(file, locks, 1, 100, 25);
    addRow(new Scrubber(playhead_, themes_), menus_, 0, 50, 0);
    return column;
}

void SandboxPage::addKeys() {
    new QShortcut(Qt::Key_Left, this, [this] { playhead_.stepBy(-1); });
    new QShortcut(Qt::Key_Right, this, [this] { playhead_.stepBy(1); });
    new QShortcut(Qt::Key_Home, this, [this] { playhead_.goTo(0); });
    new QShortcut(Qt::Key_End, this, [this] { playhead_.goTo(playhead_.momentCount()); });
    new QShortcut(Qt::Key_Escape, this, [this] {
        window()->setFocus();
        playhead_.setFocus({playhead_.scene().focus.moment});
    });
}

// The sandbox starts only when it is first shown, since it takes two processes.
void SandboxPage::showEvent(QShowEvent* /*event*/) {
    startIfNew();
}

void SandboxPage::startIfNew() {
    if (!lesson_ && ownSandbox_.steps().empty()) {
        playhead_.take({Action::SampleInWal});
    }
}

void SandboxPage::openScript(const QString& path) {
    try {
        const std::vector<Step> steps = readScriptFile(QFile::encodeName(path).toStdString());
        closeLesson();
        replaceSteps(steps, "The script is at its first step. The right arrow key moves on.");
        savedSteps_ = ownSandbox_.steps();
        noteRecentFile(path);
        playhead_.holdAt(0);
        window()->setFocus();
    } catch (const InputError& error) {
        banner_->showError(QString("The script was not opened. ") + error.what());
    }
}

bool SandboxPage::unsaved() const {
    const std::vector<Step>& steps = ownSandbox_.steps();
    return steps.size() > 1 &&
           (savedSteps_ ? steps != *savedSteps_ : std::ranges::count(steps, Action::Caption, &Step::action) > 0);
}

void SandboxPage::askToSave() {
    closeLesson();
    menus_->saveScript();
}

void SandboxPage::replaceSteps(const std::vector<Step>& steps, const QString& notice) {
    SandboxRun& run = playhead_.run();
    banner_->showNotice(notice);
    if (run.steps().size() > 1) {
        banner_->offer("Undo", [this, &run, earlier = run.script()] {
            run.replay(earlier);
            playhead_.headFor(std::nullopt, Playhead::Pace::AtOnce);
        });
    }
    run.replay(steps);
    playhead_.headFor(std::nullopt, Playhead::Pace::AtOnce);
}

void SandboxPage::reset() {
    if (lesson_) {
        lessonSandbox_.replay({});
        followLesson();
        return;
    }
    savedSteps_.reset();
    const bool wal = ownSandbox_.transcript().state().walMode || playhead_.momentCount() == 0;
    replaceSteps({{wal ? Action::SampleInWal : Action::SampleInDelete}}, "The sandbox has a new database.");
}

void SandboxPage::openLesson(const Lesson& lesson) {
    auto next = std::make_unique<LessonRun>(lesson);
    panel_->setLesson(next.get());
    lesson_ = std::move(next);
    menus_->setLesson(&lesson_->lesson());
    connect(lesson_.get(), &LessonRun::changed, this, &SandboxPage::followLesson);
    lessonSandbox_.replay({});
    playhead_.setRun(lessonSandbox_);
    lessonStepsShown_ = 0;
    followLesson();
}

void SandboxPage::closeLesson() {
    if (lesson_) {
        panel_->setLesson(nullptr);
        menus_->setLesson(nullptr);
        lesson_.reset();
        lessonSandbox_.replay({});
        playhead_.setRun(ownSandbox_);
        banner_->hide();
        startIfNew();
    }
}

// The user's own steps between the lesson's would falsify its text, so the lesson then replays without them.
void SandboxPage::followLesson() {
    const std::span<const Step> wanted = lesson_->steps();
    const bool followsLesson = !lessonSandbox_.failure() && beginsWith(lesson_->lesson().steps, lessonSandbox_.steps());
    const bool goesOn = followsLesson && wanted.size() > lessonStepsShown_ &&
                        (lessonStepsShown_ > 0 ? !lessonSandbox_.steps().empty() : lesson_->progress().page == 0);
    lessonStepsShown_ = wanted.size();
    lessonChecked_ = false;
    banner_->hide();
    if (!followsLesson || wanted.size() > lessonSandbox_.steps().size()) {
        lessonSandbox_.playTo(wanted);
    }
    playhead_.headFor(wanted.size(), goesOn ? Playhead::Pace::Stepwise : Playhead::Pace::AtOnce);
}

void SandboxPage::checkLesson() {
    if (!lesson_ || !lessonSandbox_.idle() || lessonSandbox_.steps().empty() ||
        !beginsWith(lesson_->lesson().steps, lessonSandbox_.steps()) || std::exchange(lessonChecked_, true)) {
        return;
    }
    if (const auto found =
            lesson_->lesson().discrepanciesWith(lessonSandbox_.transcript(), lessonSandbox_.steps().size());
        !found.empty()) {
        banner_->showError("Trust the picture here, not the text. " + qt(found.back()));
    }
}

void SandboxPage::present() {
    new Presenter(std::make_unique<SandboxDeck>(playhead_, themes_), makeStepBar(playhead_), this);
}

void SandboxPage::refresh() {
    const Scene scene = playhead_.scene();
    const Moment& moment = scene.moment();
    if (!scene.transcript.sqliteVersion.empty()) {
        engine_->setText("real SQLite " + qt(scene.transcript.sqliteVersion) + ", real files");
    }
    narration_->setText(qt(narrate(moment)).left(600));
    setSurface(narrationBox_, isRefusal(moment) ? Surface::Error : Surface::Card);
    branch_->setVisible(!lesson_ && playhead_.showsThePast() && playhead_.run().idle());
    const std::optional<std::string>& failure = playhead_.run().failure();
    if (!std::exchange(failureTold_, failure.has_value()) && failure) {
        banner_->showError("The sandbox has stopped: " + qt(*failure));
        banner_->offer("Replay its steps", [this] { playhead_.run().replay(playhead_.run().script()); });
    }
}

} // namespace pragmascope::sandbox
