#include "ui/data/data_page.h"

#include "core/advice/query_import.h"
#include "core/advice/query_log.h"
#include "core/advice/schema_operations.h"
#include "core/experiment/experiment_writer.h"
#include "core/experiment/spelling.h"
#include "core/support/text_file.h"
#include "ui/data/advice_view.h"
#include "ui/data/data_panel.h"
#include "ui/data/tables_view.h"
#include "ui/data/tuning_form.h"
#include "ui/data/workload_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"

#include <QButtonGroup>
#include <QEvent>
#include <QFileInfo>
#include <QFutureWatcher>
#include <QInputDialog>
#include <QStackedLayout>
#include <QtConcurrentRun>

namespace pragmascope {
namespace {

QString pathOf(const UserDatabase& database) {
    return QFile::decodeName(std::get<std::string>(database.source().value).c_str());
}

// Deleting it would wait for its runners.
void dismiss(UserDatabase* database) {
    if (!database) {
        return;
    }
    database->disconnect();
    database->abandon();
}

} // namespace

DataPage::DataPage(RunnerOptions options, const ThemeManager& themes, std::function<bool()> isMeasuring)
    : options_(std::move(options)), themes_(themes), isMeasuring_(std::move(isMeasuring)), panel_(new DataPanel),
      banner_(new Banner), tabs_(new QButtonGroup(this)), empty_(makeEmptyView()), body_(new QWidget),
      views_(new QStackedLayout), tables_(new TablesView(themes)), workload_(new WorkloadView(themes)),
      form_(new TuningForm(themes)), advice_(new AdviceView(themes)) {
    QVBoxLayout* inner = makeColumn(space::medium, 0, body_);
    inner->addLayout(makeTabs());
    inner->addLayout(views_, 1);
    for (QWidget* view : std::initializer_list<QWidget*>{tables_, workload_, form_, advice_}) {
        views_->addWidget(view);
    }
    QVBoxLayout* right = makeColumn(space::small, space::large);
    right->addWidget(banner_);
    right->addWidget(empty_, 1);
    right->addWidget(body_, 1);
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(panel_);
    row->addLayout(right, 1);
    connectPanel();
    connectViews();
    connect(&themes, &ThemeManager::changed, this, [this] {
        if (hasWorkload_) {
            shape(proposals_, complaint_);
        }
        if (run_) {
            advice_->showTuning(run_->tuning());
        }
        refresh();
    });
    refresh();
    orderTabsAsLaidOut(this);
}

DataPage::~DataPage() {
    for (UserDatabase* database : findChildren<UserDatabase*>()) {
        database->disconnect();
    }
}

QWidget* DataPage::makeEmptyView() const {
    QLabel* text = makeParagraph(
        "A SQLite file or a .sql dump. You get a workload for it, and then settings that were measured to "
        "be better. It is only ever read, and nothing leaves this machine.",
        TextStyle::Body, Tone::Secondary);
    text->setAlignment(Qt::AlignCenter);
    text->setFixedWidth(460);
    QPushButton* open = makeButton("Open a database…", ButtonKind::Primary, "openDatabase");
    connect(open, &QPushButton::clicked, this, &DataPage::askForFile);
    auto* empty = new QWidget;
    setSurface(empty, Surface::Card);
    QVBoxLayout* column = makeColumn(space::medium, space::huge, empty);
    column->addStretch();
    column->addWidget(makeLabel("Drop your database here", TextStyle::Headline), 0, Qt::AlignHCenter);
    column->addWidget(text, 0, Qt::AlignHCenter);
    column->addWidget(open, 0, Qt::AlignHCenter);
    column->addStretch();
    return empty;
}

QLayout* DataPage::makeTabs() {
    QHBoxLayout* row = makeRow(2);
    for (const QString name : {"Tables", "Workload", "Tune"}) {
        QPushButton* tab = makeButton(name, ButtonKind::Tab, name.toLower() + "Tab");
        tabs_->addButton(tab, row->count());
        row->addWidget(tab);
    }
    row->addStretch();
    connect(tabs_, &QButtonGroup::idClicked, this, [this](int tab) {
        turnTo(static_cast<View>(tab) == View::Form && run_ ? View::Advice : static_cast<View>(tab));
    });
    return row;
}

void DataPage::connectPanel() {
    connect(panel_, &DataPanel::openRequested, this, &DataPage::askForFile);
    connect(panel_, &DataPanel::snapshotRequested, this, &DataPage::takeSnapshot);
    connect(panel_, &DataPanel::nextStepRequested, this, &DataPage::takeNextStep);
    connect(panel_, &DataPanel::pasteRequested, this, &DataPage::askForQueries);
    connect(panel_, &DataPanel::proposalsRequested, this, [this] { propose({}, {}); });
    connect(panel_, &DataPanel::complaintChosen, this, [this] {
        if (shape(proposals_, panel_->complaint())) {
            turnTo(View::Workload);
        }
    });
    connect(panel_, &DataPanel::queryFileRequested, this, [this] {
        chooseFile(this, FileChoice::Open, "Open queries", {}, "All files (*)", [this](const QString& path) {
            propose([file = QFile::encodeName(path).toStdString()] { return readAtMost(file, largestQueryFile); },
                    QFileInfo(path).fileName());
        });
    });
}

void DataPage::connectViews() {
    connect(workload_, &WorkloadView::operationSaved, this,
            [this](const OperationSpec& operation, const Attempt& attempt) {
                Proposals next = proposals_;
                const auto same = std::ranges::find_if(
                    next.all, [&](const Proposal& each) { return each.operation.name == operation.name; });
                (same == next.all.end() ? next.all.emplace_back() : *same).operation = operation;
                std::erase_if(attempts_, [&](const Attempt& each) { return each.operation == operation.name; });
                attempts_.push_back(attempt);
                shape(next, complaint_);
            });
    connect(workload_, &WorkloadView::operationRemoved, this, [this](const std::string& name) {
        Proposals next = proposals_;
        std::erase_if(next.all, [&](const Proposal& each) { return each.operation.name == name; });
        shape(next, complaint_);
    });
    connect(workload_, &WorkloadView::runRequested, this, [this] {
        database_->stop();
        emit runRequested(form_->experiment());
    });
    connect(workload_, &WorkloadView::saveRequested, this, [this] {
        chooseFile(this, FileChoice::Save, "Save the workload", fileStemOf(qt(form_->experiment().title)) + ".toml",
                   "Experiments (*.toml)", [this](const QString& path) {
                       if (QFileInfo(path) == QFileInfo(pathOf(*database_))) {
                           banner_->showError("Nothing was saved: that is your database.");
                           return;
                       }
                       saveInBackground(
                           path,
                           [text = writeExperiment(form_->experiment())] { return QByteArray::fromStdString(text); },
                           *banner_);
                   });
    });
    connect(advice_, &AdviceView::formRequested, this, [this] { turnTo(View::Form); });
    connect(advice_, &AdviceView::confirmationRequested, this, &DataPage::resultsRequested);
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
    if (tuning_) {
        banner_->showNotice("Stop the tuner before opening another database.");
        return;
    }
    dismiss(std::exchange(opening_, new UserDatabase(QFile::encodeName(path).toStdString(), options_, this)));
    const QString reading = "Reading " + QFileInfo(path).fileName();
    const auto showProgress = [this](const QString& text) {
        banner_->showNotice(text);
        banner_->offer("Cancel", [this] { dismiss(std::exchange(opening_, nullptr)); });
    };
    showProgress(reading + "…");
    connect(opening_, &UserDatabase::progressed, this, [reading, showProgress](const RunProgress& progress) {
        showProgress(reading + QString(": %1%").arg(static_cast<int>(progress.fraction.value_or(0) * 100)));
    });
    connect(opening_, &UserDatabase::failed, this, [this](const Failed& failure) {
        banner_->showError("It was not opened. " + qt(failure.message));
        dismiss(std::exchange(opening_, nullptr));
    });
    opening_->describe([this] { adopt(std::exchange(opening_, nullptr)); });
}

void DataPage::adopt(UserDatabase* database) {
    dismiss(std::exchange(database_, database));
    database_->disconnect(this);
    banner_->hide();
    copying_ = hasWorkload_ = false;
    queriesName_.clear();
    run_.reset();
    panel_->setComplaint(complaint_ = Complaint::None);
    connect(database_, &UserDatabase::changed, this, &DataPage::refresh);
    connect(database_, &UserDatabase::progressed, panel_, &DataPanel::showProgress);
    connect(database_, &UserDatabase::failed, this,
            [this](const Failed& failure) { banner_->showError(qt(capitalised(failure.message))); });
    turnTo(View::Tables);
    // Neither takes anything more from the original.
    if (database_->isDump() || !database_->schema()->currentSnapshot.empty()) {
        takeSnapshot();
    }
}

void DataPage::takeSnapshot() {
    banner_->hide();
    database_->stop();
    copying_ = true;
    database_->survey([this] {
        copying_ = false;
        hasWorkload_ ? rehearse(proposals_, queriesName_) : propose({}, {});
    });
}

void DataPage::askForQueries() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle("Paste queries");
    dialog->setLabelText("SQL, a trace with one statement a line, or a Rails or Django log");
    dialog->resize(720, 420);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this](const QString& text) { propose([text] { return text.toStdString(); }, "what you pasted"); });
    dialog->open();
}

void DataPage::propose(std::function<std::string()> read, const QString& name) {
    using Outcome = std::variant<Proposals, std::string>;
    auto* watcher = new QFutureWatcher<Outcome>(database_);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, name] {
        const Outcome outcome = watcher->result();
        watcher->deleteLater();
        if (const auto* refusal = std::get_if<std::string>(&outcome)) {
            banner_->showError("The queries were not taken: " + qt(*refusal));
        } else if (watcher->parent() == database_) {
            rehearse(std::get<Proposals>(outcome), name);
        }
    });
    watcher->setFuture(QtConcurrent::run([queries = std::move(read), schema = *database_->schema()]() -> Outcome {
        try {
            return queries ? proposalsFromQueries(queries(), schema) : proposalsFor(schema);
        } catch (const InputError& error) {
            return error.what();
        }
    }));
}

void DataPage::rehearse(const Proposals& proposals, const QString& name) {
    database_->attempt(Task::Rehearse, proposals.operations(),
                       [this, kept = proposals, name](std::vector<Attempt> attempts) mutable {
                           kept.keepThoseThatWorked(attempts);
                           attempts_.swap(attempts);
                           const bool first = !hasWorkload_;
                           if (!shape(kept, complaint_)) {
                               attempts_.swap(attempts);
                               return;
                           }
                           queriesName_ = name;
                           if (!first) {
                               turnTo(View::Workload);
                           }
                       });
}

bool DataPage::shape(const Proposals& proposals, Complaint complaint) {
    try {
        const Experiment experiment = starterFor(database_->source(), proposals, complaint);
        form_->setWorkload(experiment, database_->schema()->bytes);
        workload_->showWorkload(*database_, experiment, attempts_, proposals.notes);
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())));
        panel_->setComplaint(complaint_);
        return false;
    }
    proposals_ = proposals;
    complaint_ = complaint;
    hasWorkload_ = true;
    refresh();
    return true;
}

void DataPage::takeNextStep() {
    const auto view = static_cast<View>(views_->currentIndex());
    if (tuning_) {
        run_->stop();
    } else if (copying_) {
        database_->stop();
    } else if (!database_->ready()) {
        takeSnapshot();
    } else if (view == View::Tables || view == View::Workload) {
        turnTo(view == View::Tables ? View::Workload : View::Form);
    } else {
        tune();
    }
}

void DataPage::tune() {
    try {
        if (isMeasuring_()) {
            throw InputError("a run is going. Wait for it, or stop it on the Run page");
        }
        TuningRequest request = form_->request();
        database_->stop(); // Counting rows would slow the trials.
        run_ = std::make_unique<TuningRun>(std::move(request), database_->options());
    } catch (const InputError& error) {
        banner_->showError(qt(capitalised(error.what())));
        turnTo(View::Form);
        return;
    }
    tuning_ = true;
    banner_->hide();
    connect(run_.get(), &TuningRun::advanced, this, [this] {
        advice_->showTuning(run_->tuning());
        panel_->showProgress(run_->progress());
    });
    connect(run_.get(), &TuningRun::finished, this, &DataPage::finishTuning);
    advice_->showTuning(run_->tuning());
    turnTo(View::Advice);
    emit tuningChanged(true);
}

void DataPage::finishTuning() {
    tuning_ = false;
    refresh();
    emit tuningChanged(false);
    if (const std::optional<Result>& confirmation = run_->tuning().confirmation) {
        emit confirmed(*confirmation);
    }
    lookAtTheOriginal();
}

void DataPage::turnTo(View view) {
    window()->setFocus(); // Or the focus would land on some control, and ring it.
    views_->setCurrentIndex(static_cast<int>(view));
    tabs_->button(static_cast<int>(std::min(view, View::Form)))->setChecked(true);
    refresh();
}

void DataPage::showEvent(QShowEvent* /*event*/) {
    lookAtTheOriginal();
}

void DataPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && isVisible()) {
        lookAtTheOriginal();
    }
}

void DataPage::lookAtTheOriginal() {
    if (database_ && database_->ready() && !database_->isDump() && !database_->busy() && !tuning_ && !isMeasuring_()) {
        database_->describe();
    }
}

void DataPage::refresh() {
    empty_->setVisible(!database_);
    body_->setVisible(database_ != nullptr);
    panel_->setVisible(database_ != nullptr);
    if (!database_) {
        return;
    }
    copying_ = copying_ && database_->busy();
    tables_->showSchema(QFileInfo(pathOf(*database_)).fileName(), *database_->schema());
    panel_->showDatabase(*database_, queriesName_, tuning_ || copying_);
    tabs_->button(static_cast<int>(View::Workload))->setEnabled(hasWorkload_ && !tuning_);
    tabs_->button(static_cast<int>(View::Form))->setEnabled(hasWorkload_);
    if (tuning_ || copying_) {
        panel_->showNextStep(tuning_ ? "Stop" : "Cancel", true);
        return;
    }
    panel_->showProgress(std::nullopt);
    // In the order of View.
    constexpr std::array steps{"See the workload", "Go on to tuning", "Tune", "Tune again"};
    panel_->showNextStep(database_->ready() ? steps.at(views_->currentIndex()) : "Take a snapshot",
                         hasWorkload_ || !database_->ready());
}

} // namespace pragmascope
