#include "ui/data/data_page.h"

#include "core/experiment_files/experiment_writer.h"
#include "core/sql/query_log.h"
#include "core/starter_workload/migration_check.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "ui/data/advice_view.h"
#include "ui/data/data_panel.h"
#include "ui/data/migration_dialog.h"
#include "ui/data/record_dialog.h"
#include "ui/data/tables_view.h"
#include "ui/data/tuning_form.h"
#include "ui/data/workload_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/saving.h"

#include <QButtonGroup>
#include <QEvent>
#include <QFileInfo>
#include <QInputDialog>
#include <QStackedLayout>

namespace pragmascope {

DataPage::DataPage(const RunnerOptions& options, const ThemeManager& themes, RunPageAccess runPage)
    : runPage_(std::move(runPage)),
      session_(options,
               [this](const Experiment& experiment, const DataSession::Plan& plan) {
                   form_->setWorkload(experiment, session_.database()->schema()->bytes);
                   workload_->showWorkload(*session_.database(), experiment, plan.attempts, plan.proposals.notes);
               }),
      panel_(new DataPanel), banner_(new Banner), tabs_(new QButtonGroup(this)), empty_(makeEmptyView()),
      body_(new QWidget), views_(new QStackedLayout), tables_(new TablesView(themes)),
      workload_(new WorkloadView(themes)), form_(new TuningForm(themes)), advice_(new AdviceView(themes)),
      migration_(new MigrationDialog(themes, std::bind_front(&DataPage::checkMigration, this), this)),
      recorder_(new RecordDialog(QFileInfo(options.program).path() + "/pragmascope", themes, this)) {
    QVBoxLayout* inner = makeColumn(space::medium, 0, body_);
    inner->addLayout(makeTabs());
    inner->addLayout(views_, 1);
    for (const View view : enumValues<View>()) {
        views_->addWidget(widgetOf(view));
    }
    QVBoxLayout* right = makeColumn(space::small, space::large);
    right->addWidget(banner_);
    right->addWidget(empty_, 1);
    right->addWidget(body_, 1);
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(panel_);
    row->addLayout(right, 1);
    connectSession();
    connectPanel();
    connectViews();
    connect(&themes, &ThemeManager::changed, this, [this] {
        session_.resendWorkload();
        if (session_.run()) {
            advice_->showTuning(session_.run()->tuning());
        }
        refresh();
    });
    refresh();
    orderTabsAsLaidOut(this);
}

QWidget* DataPage::makeEmptyView() const {
    QLabel* text = makeParagraph(
        "A SQLite file or a .sql dump. You get a workload for it, and then settings that were measured to "
        "be better. It is only ever read, and nothing leaves this machine.",
        TextStyle::Body, Tone::Secondary);
    text->setFixedWidth(460);
    text->setMinimumHeight(text->heightForWidth(text->width())); // A centring layout would not ask for this.
    QPushButton* open = makeButton("Open a database…", ButtonKind::Primary, "openDatabase");
    connect(open, &QPushButton::clicked, this, &DataPage::askForFile);
    QWidget* empty = makeEmptyState(makeLabel("Drop your database here", TextStyle::Headline), text, open, space::huge);
    empty->layout()->setAlignment(text, Qt::AlignHCenter);
    setSurface(empty, Surface::Card);
    return empty;
}

QWidget* DataPage::widgetOf(View view) const {
    switch (view) {
    case View::Tables:
        return tables_;
    case View::Workload:
        return workload_;
    case View::Form:
        return form_;
    case View::Advice:
        break;
    }
    return advice_;
}

QLayout* DataPage::makeTabs() {
    QHBoxLayout* row = makeRow(2);
    for (const auto& [view, name] :
         {std::pair(View::Tables, "Tables"), {View::Workload, "Workload"}, {View::Form, "Tune"}}) {
        QPushButton* tab = makeButton(name, ButtonKind::Tab, QString(name).toLower() + "Tab");
        tabs_->addButton(tab, static_cast<int>(view));
        row->addWidget(tab);
    }
    row->addStretch();
    connect(tabs_, &QButtonGroup::idClicked, this, [this](int tab) {
        turnTo(static_cast<View>(tab) == View::Form && session_.run() ? View::Advice : static_cast<View>(tab));
    });
    return row;
}

void DataPage::connectSession() {
    connect(&session_, &DataSession::opening, this, [this](const QString& progress) {
        banner_->showNotice(progress);
        banner_->offer("Cancel", [this] { session_.cancelOpening(); });
    });
    connect(&session_, &DataSession::opened, this, [this] {
        banner_->hide();
        turnTo(View::Tables);
        if (std::exchange(recordsOnceOpened_, false)) {
            askToRecord();
        }
    });
    connect(&session_, &DataSession::changed, this, &DataPage::refresh);
    connect(&session_, &DataSession::replaced, this, [this] { turnTo(View::Workload); });
    connect(&session_, &DataSession::failed, banner_, &Banner::showError);
    connect(&session_, &DataSession::blockingNeeded, this,
            [this] { banner_->offer("Allow blocking", [this] { session_.takeSnapshot(Blocking::Allowed); }); });
    connect(&session_, &DataSession::progressed, panel_, &DataPanel::showProgress);
    connect(&session_, &DataSession::tuningAdvanced, this, [this] {
        advice_->showTuning(session_.run()->tuning());
        panel_->showProgress(session_.run()->progress());
    });
    connect(&session_, &DataSession::tuningEnded, this, [this] {
        emit tuningChanged(false);
        if (const std::optional<Result>& confirmation = session_.run()->tuning().confirmation) {
            emit confirmed(*confirmation);
        }
        checkOriginal();
    });
}

void DataPage::connectPanel() {
    connect(panel_, &DataPanel::openRequested, this, &DataPage::askForFile);
    connect(panel_, &DataPanel::snapshotRequested, this, &DataPage::takeSnapshot);
    connect(panel_, &DataPanel::nextStepRequested, this, &DataPage::takeNextStep);
    connect(panel_, &DataPanel::migrationRequested, migration_, &QDialog::open);
    connect(panel_, &DataPanel::pasteRequested, this,
            [this] { replaceWorkload("Replace", [this] { askForQueries(); }); });
    connect(panel_, &DataPanel::proposalsRequested, this,
            [this] { replaceWorkload("Replace", [this] { session_.propose({}, {}); }); });
    connect(panel_, &DataPanel::loadChanged, this, [this] {
        if (session_.setLoad(panel_->load())) {
            banner_->hide();
            turnTo(View::Workload);
        }
    });
    connect(panel_, &DataPanel::queryFileRequested, this, [this] {
        replaceWorkload("Replace", [this] {
            chooseFile(this, FileChoice::Open, "Open queries", {}, "All files (*)",
                       [this](const QString& path) { readQueries(path, QFileInfo(path).fileName()); });
        });
    });
    connect(panel_, &DataPanel::recordingRequested, this, &DataPage::askToRecord);
    connect(recorder_, &RecordDialog::recorded, this, [this](const QString& file) {
        readQueries(file, "the recording");
        if (!session_.database()->ready() && session_.stage() == DataSession::Stage::Idle) {
            takeSnapshot();
        }
    });
}

void DataPage::readQueries(const QString& path, const QString& name) {
    session_.propose([file = QFile::encodeName(path).toStdString()] { return readAtMost(file, largestQueryFile); },
                     name);
}

void DataPage::askToRecord() {
    replaceWorkload("Replace", [this] { recorder_->openFor(session_.database()->path()); });
}

void DataPage::openAndRecord(const QString& path) {
    open(path);
    recordsOnceOpened_ = !tuning();
}

void DataPage::connectViews() {
    connect(workload_, &WorkloadView::operationSaved, &session_, &DataSession::keep);
    connect(workload_, &WorkloadView::operationRemoved, &session_, &DataSession::remove);
    connect(workload_, &WorkloadView::runRequested, this, [this] {
        session_.stop();
        emit runRequested(form_->experiment());
    });
    connect(workload_, &WorkloadView::saveRequested, this, &DataPage::askToSave);
    connect(advice_, &AdviceView::formRequested, this, [this] { turnTo(View::Form); });
    connect(advice_, &AdviceView::confirmationRequested, this, &DataPage::resultsRequested);
}

void DataPage::replaceWorkload(const QString& verb, const std::function<void()>& replace) {
    if (unsaved()) {
        confirmLoss(this, "Your edits to the workload are not saved.", verb, replace, [this] { askToSave(); });
    } else {
        replace();
    }
}

bool DataPage::looksLikeData(const QString& path) {
    QFile file(path);
    return QStringList{"sql", "db", "db3", "sqlite", "sqlite3"}.contains(QFileInfo(path).suffix(),
                                                                         Qt::CaseInsensitive) ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(15) == "SQLite format 3");
}

void DataPage::askForFile() {
    chooseFile(this, FileChoice::Open, "Open a database", {},
               "Databases and dumps (*.db *.db3 *.sqlite *.sqlite3 *.sql);;All files (*)",
               [this](const QString& path) { open(path); });
}

void DataPage::open(const QString& path) {
    recordsOnceOpened_ = false;
    if (tuning()) {
        banner_->showNotice("Stop the tuner before opening another database.");
    } else {
        replaceWorkload("Open", [this, path] { session_.open(path); });
    }
}

void DataPage::askForQueries() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle("Paste queries");
    dialog->setLabelText("SQL, a trace with one statement a line, or a framework's log");
    dialog->resize(720, 420);
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        session_.propose([text] { return text.toStdString(); }, "what you pasted");
    });
    dialog->open();
}

void DataPage::checkMigration(const std::string& script) {
    if (!session_.plan()) {
        throw InputError("there is no workload to run beside the migration. Give some queries first");
    }
    if (runPage_.isMeasuring()) {
        throw InputError("a run is going. Wait for it, or stop it on the Run page");
    }
    const Experiment experiment =
        experimentThatMigrates(form_->experiment(), script, session_.database()->schema()->bytes);
    session_.stop();
    emit runRequested(experiment);
}

void DataPage::askToSave() {
    const auto save = [this](const QString& path) {
        if (QFileInfo(path) == QFileInfo(session_.database()->path())) {
            banner_->showError("Nothing was saved: that is your database.");
            return;
        }
        saveInBackground(
            path, [text = writeExperiment(form_->experiment())] { return QByteArray::fromStdString(text); }, *banner_,
            [this, path](bool saved) {
                if (saved) {
                    session_.markSaved();
                    noteRecentFile(path);
                }
            });
    };
    chooseFile(this, FileChoice::Save, "Save the workload", fileStemOf(qt(form_->experiment().title)) + ".toml",
               "Experiments (*.toml)", save);
}

void DataPage::takeSnapshot() {
    banner_->hide();
    session_.takeSnapshot();
}

void DataPage::takeNextStep() {
    const auto view = static_cast<View>(views_->currentIndex());
    if (session_.stage() != DataSession::Stage::Idle) {
        session_.stop();
    } else if (!session_.database()->ready()) {
        takeSnapshot();
    } else if (view == View::Tables || view == View::Workload) {
        turnTo(view == View::Tables ? View::Workload : View::Form);
    } else {
        tune();
    }
}

void DataPage::tune() {
    try {
        if (runPage_.isMeasuring()) {
            throw InputError("a run is going. Wait for it, or stop it on the Run page");
        }
        session_.tune(form_->request(), runPage_.workFolder());
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())));
        turnTo(View::Form);
        return;
    }
    banner_->hide();
    advice_->showTuning(session_.run()->tuning());
    turnTo(View::Advice);
    emit tuningChanged(true);
}

void DataPage::turnTo(View view) {
    window()->setFocus(); // Otherwise the focus, and its ring, would land on some control.
    views_->setCurrentIndex(static_cast<int>(view));
    tabs_->button(static_cast<int>(std::min(view, View::Form)))->setChecked(true);
    refresh();
}

void DataPage::showEvent(QShowEvent* /*event*/) {
    checkOriginal();
}

void DataPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && isVisible()) {
        checkOriginal();
    }
}

void DataPage::checkOriginal() {
    if (!runPage_.isMeasuring()) {
        session_.checkOriginal();
    }
}

void DataPage::refresh() {
    const UserDatabase* database = session_.database();
    empty_->setVisible(!database);
    body_->setVisible(database != nullptr);
    panel_->setVisible(database != nullptr);
    if (!database) {
        return;
    }
    if (views_->currentWidget() == advice_ && !session_.run()) {
        views_->setCurrentWidget(form_);
    }
    const std::optional<DataSession::Plan>& plan = session_.plan();
    const bool working = session_.stage() != DataSession::Stage::Idle;
    tables_->showSchema(QFileInfo(database->path()).fileName(), *database->schema(), database->ready());
    panel_->showDatabase(*database, plan ? plan->queriesName : QString(), working);
    panel_->setLoad(plan ? plan->load : StatedLoad(), plan && !plan->proposals.groups.empty());
    tabs_->button(static_cast<int>(View::Workload))->setEnabled(plan && !tuning());
    tabs_->button(static_cast<int>(View::Form))->setEnabled(plan.has_value());
    if (working) {
        panel_->showNextStep(tuning() ? "Stop" : "Cancel", true);
        return;
    }
    panel_->showProgress(std::nullopt);
    static constexpr EnumNames<View> steps{{View::Tables, "See the workload"},
                                           {View::Workload, "Go on to tuning"},
                                           {View::Form, "Tune"},
                                           {View::Advice, "Tune again"}};
    panel_->showNextStep(database->ready() ? steps[static_cast<View>(views_->currentIndex())] : "Take a snapshot",
                         plan || !database->ready());
}

} // namespace pragmascope
