#include "ui/watch/watch_page.h"

#include "core/driver/runner_preferences.h"
#include "core/support/spelling.h"
#include "ui/view/result_deck.h"
#include "ui/view/result_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedLayout>

namespace pragmascope {

WatchPage::WatchPage(RunnerOptions options, HistoryService& history, const ThemeManager& themes)
    : options_(std::move(options)), history_(history), themes_(themes), file_(makeField("Database", "watchedFile")),
      host_(makeField("Machine", "watchedHost")),
      record_(makeButton("Record the application…", ButtonKind::Compact, "recordFromWatch")),
      toggle_(makeButton("Watch", ButtonKind::Primary, "toggleWatch")), banner_(new Banner), views_(new QStackedLayout),
      view_(new ResultView(themes)) {
    views_->addWidget(makeEmptyView());
    views_->addWidget(view_);
    QVBoxLayout* banners = makeColumn(0);
    banners->setContentsMargins(space::large, space::small, space::large, 0);
    banners->addWidget(banner_);
    QVBoxLayout* right = makeColumn(0);
    right->addLayout(banners);
    right->addLayout(views_, 1);
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(makePanel());
    row->addLayout(right, 1);

    connect(view_, &ResultView::lessonRequested, this, &WatchPage::lessonRequested);
    connect(view_, &ResultView::glossaryRequested, this, &WatchPage::glossaryRequested);
    connect(view_, &ResultView::chartsChosen, this, [this](const ChartChoices& charts) {
        run_->setCharts(charts);
        view_->refreshCharts();
    });
    showButtons();
    orderTabsAsLaidOut(this);
}

// The view reads the run's result, so it goes first.
WatchPage::~WatchPage() {
    delete findChild<QWidget*>("presenter");
    delete view_;
}

QWidget* WatchPage::makePanel() {
    file_->setPlaceholderText("/srv/app/db.sqlite3");
    host_->setPlaceholderText("This one");
    host_->setToolTip("A host that your ssh reaches without a prompt. The path is then that machine's");
    QPushButton* choose = makeButton("Choose…", ButtonKind::Link, "chooseWatched");
    QHBoxLayout* fileHeading = makeRow(space::small);
    fileHeading->addWidget(makeLabel("Database", TextStyle::Strong), 1);
    fileHeading->addWidget(choose);
    QVBoxLayout* content = makeColumn(space::small, space::large);
    content->addWidget(makeLabel("Watch", TextStyle::Title));
    content->addWidget(makeParagraph("It takes no lock, runs no SQL and writes nothing, so it is safe in production.",
                                     TextStyle::Small, Tone::Secondary));
    content->addLayout(fileHeading);
    content->addWidget(file_);
    content->addWidget(makeLabel("Machine", TextStyle::Strong));
    content->addWidget(host_);
    content->addSpacing(space::medium);
    content->addWidget(makeLabel("Seeing “database is locked”?", TextStyle::Strong));
    content->addWidget(makeParagraph("A watch names a process that keeps a lock. To find the statement, and a fix "
                                     "that is tested, record the application while it is in use.",
                                     TextStyle::Small, Tone::Secondary));
    content->addWidget(record_);
    content->addStretch(1);
    toggle_->setFixedHeight(38);
    QVBoxLayout* foot = makeColumn(0, space::large);
    foot->addWidget(toggle_);
    auto* panel = new QWidget;
    QVBoxLayout* column = makeSidePanelColumn(panel);
    column->addWidget(makeScrollArea(content), 1);
    column->addLayout(foot);

    const auto watchWhatIsTyped = [this] { watch(file_->text(), host_->text()); };
    connect(choose, &QPushButton::clicked, this, &WatchPage::askForFile);
    connect(file_, &QLineEdit::returnPressed, this, watchWhatIsTyped);
    connect(host_, &QLineEdit::returnPressed, this, watchWhatIsTyped);
    connect(file_, &QLineEdit::textChanged, this, &WatchPage::showButtons);
    connect(host_, &QLineEdit::textChanged, this, &WatchPage::showButtons);
    connect(toggle_, &QPushButton::clicked, this, [this] { watching_ ? stop() : start(); });
    connect(record_, &QPushButton::clicked, this, [this] {
        stop();
        emit recordingRequested(file_->text().trimmed());
    });
    offerCommand(PageCommand::Stop, panel, [this] { stop(); });
    return panel;
}

QWidget* WatchPage::makeEmptyView() {
    QLabel* text =
        makeParagraph("Choose a database that other programs are using. You will see which process holds the "
                      "write lock, who pins the WAL, and the commits, as they happen.",
                      TextStyle::Body, Tone::Secondary);
    QPushButton* choose = makeButton("Choose a database…", ButtonKind::Primary, "watchADatabase");
    connect(choose, &QPushButton::clicked, this, [this] { askForFile(); });
    return makeEmptyState(makeLabel("Who holds the lock?", TextStyle::Headline), text, choose, 4 * space::huge);
}

void WatchPage::askForFile() {
    chooseFile(this, FileChoice::Open, "Watch a database", {},
               "Databases (*.db *.db3 *.sqlite *.sqlite3);;All files (*)",
               [this](const QString& path) { watch(path); });
}

void WatchPage::watch(const QString& file, const QString& host) {
    file_->setText(file);
    host_->setText(host);
    startsAgain_ = watching_;
    watching_ ? stop() : start();
}

void WatchPage::start() {
    RunnerOptions options = options_;
    QString file = file_->text().trimmed();
    try {
        options.host = parseHost(host_->text().toStdString());
        if (file.isEmpty()) {
            throw InputError("type or choose the database to watch");
        }
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())));
        return;
    }
    if (options.host.empty() && file.startsWith("~/")) {
        file_->setText(file.replace(0, 1, QDir::homePath()));
    }
    banner_->hide();
    // The view reads the old result until it has been given the new one.
    const auto old = std::exchange(run_, std::make_unique<WatchRun>(file.toStdString(), std::nullopt, options));
    recording_ = std::make_unique<Recording>(history_);
    run_->setSaver(std::bind_front(&Recording::save, recording_.get()));
    connect(run_.get(), &Run::advanced, this, [this] { view_->refreshSamples(run_->progress()); });
    connect(run_.get(), &Run::cellsChanged, this, [this] { view_->refreshCells(0); });
    connect(run_.get(), &Run::finished, this, &WatchPage::finish, Qt::QueuedConnection);
    watching_ = true;
    run_->start();
    view_->setResult(run_->result());
    views_->setCurrentWidget(view_);
    showButtons();
}

void WatchPage::stop() {
    if (watching_) {
        run_->stop();
    }
}

void WatchPage::finish() {
    watching_ = false;
    if (const std::string& error = run_->result().error; !error.empty()) {
        banner_->showError(qt(capitalised(error)));
    } else if (!recording_->failure().isEmpty()) {
        banner_->showError("The watch was not saved: " + recording_->failure());
    }
    if (!view_->hasFigures()) {
        views_->setCurrentIndex(0);
    }
    showButtons();
    emit finished();
    if (std::exchange(startsAgain_, false)) {
        start();
    }
}

void WatchPage::showButtons() {
    toggle_->setText(watching_ ? "Stop" : "Watch");
    toggle_->setAccessibleName(toggle_->text());
    const bool isHere = host_->text().trimmed().isEmpty();
    record_->setEnabled(isHere && !file_->text().trimmed().isEmpty());
    record_->setToolTip(isHere ? "" : "On another machine, run `pragmascope record` there");
}

void WatchPage::present() {
    if (views_->currentWidget() == view_) {
        presentResult(*view_, themes_, nullptr, this);
    }
}

} // namespace pragmascope
