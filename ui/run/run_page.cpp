#include "ui/run/run_page.h"

#include "core/driver/live_run.h"
#include "core/driver/runner_command.h"
#include "core/experiment_files/presets.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "ui/capacity/capacity_dialog.h"
#include "ui/run/presenter_controls.h"
#include "ui/run/run_controls.h"
#include "ui/run/setup_panel.h"
#include "ui/run/workspace.h"
#include "ui/setup/experiment_picker.h"
#include "ui/setup/gallery.h"
#include "ui/setup/place_form.h"
#include "ui/setup/settings_form.h"
#include "ui/view/result_deck.h"
#include "ui/view/result_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>

namespace pragmascope {

RunPage::RunPage(RunnerOptions options, HistoryService& history, const ThemeManager& themes)
    : history_(history), themes_(themes), picker_(new ExperimentPicker),
      hint_(makeParagraph({}, TextStyle::Caption, Tone::Muted)),
      lacks_(makeParagraph({}, TextStyle::Small, Tone::Danger)), place_(new PlaceForm(std::move(options))),
      form_(new SettingsForm(place_)), controls_(new RunControls(themes)),
      panel_(new SetupPanel({picker_, lacks_, hint_, form_}, picker_->presetOffer(), controls_)),
      workspace_(new Workspace(place_->options(), themes)) {
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(panel_);
    row->addWidget(workspace_, 1);
    lacks_->setObjectName("lacks");

    connectSettings();
    connectResultView();
    followDraft();
    inspectMachine();
}

void RunPage::connectSettings() {
    connect(form_, &SettingsForm::opened, panel_, &SetupPanel::scrollTo);
    connect(picker_, &ExperimentPicker::galleryRequested, this, &RunPage::galleryRequested);
    connect(picker_, &ExperimentPicker::presetChosen, this, &RunPage::openExperiment);
    connect(picker_, &ExperimentPicker::foldRequested, this, [this] { panel_->setFolded(true); });
    connect(picker_, &ExperimentPicker::editRequested, workspace_, &Workspace::showEditor);
    connect(picker_, &ExperimentPicker::newRequested, workspace_, &Workspace::openNew);
    connect(picker_, &ExperimentPicker::aboutRequested, this, &RunPage::showAbout);
    connect(picker_, &ExperimentPicker::openRequested, this, &RunPage::askToOpen);
    connect(picker_, &ExperimentPicker::saveRequested, this, &RunPage::askToSave);
    connect(workspace_, &Workspace::saveRequested, this, &RunPage::askToSave);
    connect(workspace_, &Workspace::draftReplaced, this, &RunPage::followDraft);
    connect(place_, &PlaceForm::changed, this, [this] {
        workspace_->setRunnerOptions(place_->options());
        showSettings();
        showPlan();
    });
    connect(controls_, &RunControls::runRequested, this, &RunPage::runCells);
    connect(controls_, &RunControls::liveRequested, this, &RunPage::playLive);
    connect(controls_, &RunControls::capacityRequested, this, [this] {
        if (readyToRun()) {
            (new CapacityDialog(experiment(), place_->options(), themes_, this))->open();
        }
    });
    connect(controls_, &RunControls::stopRequested, this, &RunPage::stop);
    connect(controls_, &RunControls::pauseToggled, this, [this](bool paused) { playing()->setPaused(paused); });
    connect(controls_, &RunControls::procedureChosen, this, [this](const Assignment& change) {
        try {
            workspace_->draft().pick(change.key, {change.value});
        } catch (const InputError& error) {
            workspace_->banner().showError(qt(capitalised(error.what())));
        }
    });
}

void RunPage::connectResultView() {
    ResultView* view = &workspace_->resultView();
    connect(view, &ResultView::glossaryRequested, this, &RunPage::glossaryRequested);
    connect(view, &ResultView::chartsChosen, this, [this, view](const ChartChoices& charts) {
        charts_ = charts.forAnotherResult();
        if (showsPlan_) {
            plan_.charts = charts;
        } else {
            run_->setCharts(charts);
        }
        view->refreshCharts();
    });
    connect(view, &ResultView::changeChosen, this, &RunPage::takeNextStep);
    connect(view, &ResultView::lessonRequested, this, &RunPage::lessonRequested);
    connect(view, &ResultView::captureRequested, this, [this] { run_->captureLanes(); });
    connect(view, &ResultView::experimentChosen, this, [this](const Experiment& test) {
        setExperiment(test);
        runCells();
    });
    connect(view, &ResultView::moreRoundsRequested, this,
            [this](RoundsToAdd rounds) { addRounds(run_->result(), rounds, nullptr); });
    connect(view, &ResultView::comparisonChosen, this,
            [this, view](const Key& key, const Value& baseline, const Metric& metric) {
                if (!running_) {
                    run_->compareAlong(key, baseline, metric);
                    view->refreshComparison();
                }
            });
}

// The workspace reads this object's results, so it goes first.
RunPage::~RunPage() {
    delete findChild<QWidget*>("presenter");
    delete workspace_;
}

const Experiment& RunPage::experiment() const {
    return workspace_->draft().experiment();
}

QStringList RunPage::unsavedTitles() const {
    return workspace_->unsavedTitles();
}

QString RunPage::workFolder() const {
    return place_->options().onThisMachine().workFolder;
}

Banner& RunPage::banner() {
    return workspace_->banner();
}

void RunPage::unfoldSettings() {
    panel_->setFolded(false);
}

// The runner also removes whatever a killed copy of the program left behind.
void RunPage::inspectMachine() {
    auto* inspector = new RunnerProcess(place_->options().onThisMachine(), Task::Inspect, {}, this);
    connect(inspector, &RunnerProcess::received, this, [this](const Event& event) {
        if (const auto* machine = std::get_if<Environment>(&event)) {
            machine_ = *machine;
            showPlan();
        }
    });
    connect(inspector, &RunnerProcess::ended, this, [this, inspector](const RunnerProcess::Outcome& outcome) {
        if (const auto* failure = std::get_if<Failed>(&outcome)) {
            workspace_->banner().showError(qt(capitalised(failure->message.text())));
        }
        inspector->deleteLater();
    });
    inspector->start();
}

bool RunPage::refusesAnotherExperiment() {
    if (running_) {
        workspace_->banner().showNotice("A run is going. Wait for it, or stop it, before opening another experiment.");
    }
    return running_;
}

void RunPage::setExperiment(const Experiment& experiment) {
    if (!refusesAnotherExperiment()) {
        workspace_->open(experiment, {});
    }
}

void RunPage::openNewExperiment() {
    if (!refusesAnotherExperiment()) {
        workspace_->openNew();
    }
}

void RunPage::turnTo(const ExperimentDraft& draft) {
    if (&draft == &workspace_->draft() || !refusesAnotherExperiment()) {
        workspace_->turnTo(draft);
    }
}

void RunPage::fillGallery(Gallery& gallery) {
    gallery.present(workspace_->ownDrafts(), workspace_->draft());
    history_.ask([](History& history) { return history.experimentsRun(); }, &gallery,
                 std::bind_front(&Gallery::markAsRun, &gallery), [](const QString&) {});
}

void RunPage::followDraft() {
    charts_ = {};
    panel_->scrollTo(nullptr);
    ExperimentDraft& draft = workspace_->draft();
    draft.disconnect(this); // The draft may have been the current draft before.
    connect(&draft, &ExperimentDraft::changed, this, [this] {
        showSettings();
        showPlan();
    });
    form_->setDraft(draft);
    showSettings();
    turnToPlan();
}

void RunPage::showAbout() {
    const Experiment& shown = showsPlan_ ? plan_.experiment : run_->result().experiment;
    if (shown.about != experiment().about && !running_) {
        turnToPlan();
    }
    workspace_->showResult();
    workspace_->resultView().showAbout();
}

void RunPage::takeNextStep(const Assignment& change) {
    // The finding is about the experiment that ran, which need not be the one that is set up now.
    const Result& result = run_->result();
    if (result.experiment != experiment()) {
        setExperiment(result.experiment);
    }
    try {
        workspace_->draft().pick(change.key, {change.value});
        runCells();
    } catch (const InputError& error) {
        workspace_->banner().showError(qt(capitalised(error.what())));
    }
}

bool RunPage::readyToRun() {
    if (!running_ && !place_->problem().isEmpty()) {
        workspace_->banner().showError("Nothing was run. Under More settings: " + place_->problem());
        return false;
    }
    // The page is disabled while the tuner measures, but the presenter's buttons are not.
    return !running_ && isEnabled() && workspace_->settle();
}

void RunPage::runCells() {
    start(Mode::Cells, Blocking::Refused);
}

void RunPage::runCellsUntilSettled(UntilSettled settling) {
    start(Mode::Cells, Blocking::Refused, settling);
}

void RunPage::start(Mode mode, Blocking blocking, std::optional<UntilSettled> settling) {
    if (!readyToRun()) {
        return;
    }
    RunnerOptions options = place_->options();
    options.blocking = blocking;
    std::unique_ptr<Run> run;
    if (mode == Mode::Live) {
        run = std::make_unique<LiveRun>(experiment(), firstActiveCellOf(experiment()), options);
    } else {
        run = std::make_unique<ExperimentRun>(experiment(), options, settling);
    }
    run->setCharts(showsPlan_ && mode == Mode::Cells ? plan_.charts : charts_);
    begin(std::move(run), newRecording());
}

void RunPage::runMoreRounds(const Result& result, ResultId id, RoundsToAdd rounds) {
    addRounds(result, rounds, std::make_unique<Recording>(history_, id, result));
}

void RunPage::addRounds(const Result& result, RoundsToAdd rounds, std::unique_ptr<Recording> recording) {
    try {
        if (!running_) {
            begin(std::make_unique<ExperimentRun>(result, rounds, place_->options()), std::move(recording));
        }
    } catch (const InputError& error) {
        workspace_->banner().showError(QString("No rounds were added: ") + error.what());
    }
}

std::unique_ptr<Recording> RunPage::newRecording() const {
    return savesResults_ ? std::make_unique<Recording>(history_) : nullptr;
}

void RunPage::playLive() {
    start(Mode::Live, Blocking::Refused);
}

void RunPage::stop() {
    if (running_) {
        run_->stop();
    }
}

void RunPage::togglePause() {
    controls_->togglePause();
}

void RunPage::present() {
    workspace_->showResult();
    const Presenter* presenter =
        presentResult(workspace_->resultView(), themes_, makePresenterControls(*this, workspace_->draft()), this,
                      [this] { runCells(); });
    // A run should not pay for charts that nobody sees.
    workspace_->setUpdatesEnabled(false);
    connect(presenter, &QObject::destroyed, workspace_, [this] { workspace_->setUpdatesEnabled(true); });
}

void RunPage::begin(std::unique_ptr<Run> next, std::unique_ptr<Recording> recording) {
    if (recording) {
        recording_ = std::move(recording);
    }
    if (recording_) {
        next->setSaver(std::bind_front(&Recording::save, recording_.get()));
    }
    running_ = true;
    showsPlan_ = false;
    workspace_->showResult(); // Hiding the editor ends any vetting.
    run_.swap(next);          // The view reads the old result until it has been given the new one.
    connect(run_.get(), &Run::advanced, this, [this] {
        const RunProgress progress = run_->progress();
        controls_->showProgress(progress);
        workspace_->resultView().refreshSamples(progress);
    });
    connect(run_.get(), &Run::cellsChanged, this,
            [this] { workspace_->resultView().refreshCells(run_->currentCell()); });
    connect(run_.get(), &Run::finished, this, &RunPage::finish);
    run_->start();
    workspace_->banner().hide();
    workspace_->resultView().setResult(run_->result());
    controls_->showRunning(run_->result().mode);
    controls_->showProgress(run_->progress());
    workspace_->draft().setLiveRun(playing());
    showSettings();
    emit runStarted();
}

void RunPage::finish() {
    running_ = false;
    workspace_->resultView().refreshCells(std::nullopt);
    workspace_->draft().setLiveRun(nullptr);
    showSettings();
    if (!run_->reasonUnchanged().value_or("").empty()) {
        workspace_->banner().showError(qt("No rounds were added: " + *run_->reasonUnchanged()));
    } else if (!run_->result().problems().empty()) {
        workspace_->showResult();
        workspace_->resultView().showProblems();
        if (run_->needsBlocking()) {
            workspace_->banner().offer("Allow blocking, and run",
                                       [this, mode = run_->result().mode] { start(mode, Blocking::Allowed); });
        } else if (run_->result().refused && !experiment().operations.empty()) {
            workspace_->banner().offer("Edit the workload", [this] { workspace_->showEditor(); });
        }
    } else if (recording_ && !recording_->failure().isEmpty()) {
        workspace_->banner().showError("Export this result to keep it: " + recording_->failure());
    }
    emit runFinished();
}

void RunPage::showSettings() {
    picker_->showExperiment(experiment(), workspace_->draft().state().edited);
    picker_->setLocked(running_);
    if (playing()) {
        hint_->setText("Playing live: each click acts at once.");
    } else if (running_) {
        hint_->setText("Changes now apply to the next run.");
    } else {
        hint_->setText("Pick two values to compare them.");
        controls_->showIdle(experiment(), place_->options().host);
    }
    QStringList lacks;
    for (const std::string& lack : missingSoftwareFor(experiment(), place_->options())) {
        lacks << qt(lack) + '.';
    }
    lacks_->setText(lacks.join('\n') + " The other cases run all the same.");
    lacks_->setVisible(!lacks.isEmpty());
}

void RunPage::showPlan() {
    if (showsPlan_) {
        plan_ = Result::planned(experiment());
        plan_.charts = charts_;
        plan_.environment = place_->options().host.empty() ? machine_ : Environment();
        workspace_->resultView().setResult(plan_);
    }
}

void RunPage::turnToPlan() {
    ResultView& view = workspace_->resultView();
    showsPlan_ = true;
    showPlan();
    view.banner().hide();
    if (run_ && run_->result().cellsWithFigures() > 0) {
        const bool saved = recording_ && recording_->id() && recording_->failure().isEmpty();
        view.banner().showNotice("The result of “" + qt(run_->result().title()).left(80) +
                                 (saved ? "” is saved under Results." : "” is kept until the next run."));
        view.banner().offer("Show it", [this, &view] {
            showsPlan_ = false;
            view.setResult(run_->result());
        });
    }
}

LiveRun* RunPage::playing() const {
    return running_ ? dynamic_cast<LiveRun*>(run_.get()) : nullptr;
}

} // namespace pragmascope
