#include "ui/run/run_page.h"

#include "core/driver/experiment_run.h"
#include "core/driver/live_run.h"
#include "core/driver/output_file.h"
#include "core/experiment/experiment_writer.h"
#include "core/experiment/presets.h"
#include "core/experiment/spelling.h"
#include "core/support/errors.h"
#include "ui/run/experiment_picker.h"
#include "ui/run/result_view.h"
#include "ui/run/run_controls.h"
#include "ui/run/settings_form.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QScrollArea>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int sidePanelWidth = 292;
constexpr auto experimentFiles = "Experiments (*.toml);;All files (*)";

// Live play is about contention, so it starts in the first cell in which no group is idle.
Cell firstBusyCellOf(const Experiment& experiment) {
    const Result plan = Result::planned(experiment);
    const auto busy = std::ranges::find_if(plan.cells, [](const CellResult& cell) {
        return std::ranges::none_of(cell.spec.workload.groups, &GroupSpec::idle);
    });
    return (busy == plan.cells.end() ? plan.cells.front() : *busy).cell;
}

} // namespace

RunPage::RunPage(RunnerOptions options, const ThemeManager& themes)
    : options_(std::move(options)), picker_(new ExperimentPicker),
      hint_(makeParagraph({}, TextStyle::Caption, Tone::Muted)), form_(new SettingsForm(themes)),
      controls_(new RunControls(themes)), view_(new ResultView(themes)) {
    QHBoxLayout* row = makeRow(0, 0, this);
    row->addWidget(makeSidePanel());
    row->addWidget(view_, 1);
    form_->setWorkFolder(options_.workFolder);

    connect(picker_, &ExperimentPicker::chosen, this, &RunPage::adopt);
    connect(picker_, &ExperimentPicker::openRequested, this, [this] {
        chooseFile(this, FileChoice::Open, "Open an experiment", {}, experimentFiles,
                   [this](const QString& path) { openExperiment(path); });
    });
    connect(picker_, &ExperimentPicker::saveRequested, this, [this] {
        chooseFile(this, FileChoice::Save, "Save the experiment", fileStemOf(qt(experiment().title)) + ".toml",
                   experimentFiles, [this](const QString& path) { save(path); });
    });
    connect(form_, &SettingsForm::picked, this, &RunPage::pick);
    connect(controls_, &RunControls::runRequested, this, &RunPage::runCells);
    connect(controls_, &RunControls::liveRequested, this, &RunPage::playLive);
    connect(controls_, &RunControls::stopRequested, this, &RunPage::stop);
    connect(controls_, &RunControls::pauseToggled, this, [this](bool paused) { playing()->setPaused(paused); });
    connect(view_, &ResultView::nextStepChosen, this, &RunPage::takeNextStep);

    picker_->choose(picker_->current());
    inspectMachine();
}

// The view reads this object's results, so it goes first.
RunPage::~RunPage() {
    delete view_;
}

QWidget* RunPage::makeSidePanel() {
    QVBoxLayout* scrolled = makeColumn(space::medium, space::large);
    scrolled->addWidget(picker_);
    scrolled->addWidget(hint_);
    scrolled->addWidget(form_);
    scrolled->addStretch();
    controls_->setContentsMargins(space::large, space::small, space::large, space::large);

    auto* panel = new QWidget;
    setSurface(panel, Surface::Panel);
    panel->setFixedWidth(sidePanelWidth);
    QVBoxLayout* column = makeColumn(0, 0, panel);
    column->setContentsMargins(0, 0, 1, 0);
    column->addWidget(makeScrollArea(scrolled), 1);
    column->addWidget(controls_);
    return panel;
}

// Also sweeps up whatever a killed copy left behind.
void RunPage::inspectMachine() {
    auto* inspector = new RunnerProcess(options_, Task::Inspect, {}, this);
    connect(inspector, &RunnerProcess::received, this, [this](const Event& event) {
        if (const auto* machine = std::get_if<Environment>(&event)) {
            machine_ = *machine;
            showPlan();
        }
    });
    connect(inspector, &RunnerProcess::ended, this, [this, inspector](const RunnerProcess::Outcome& outcome) {
        if (const auto* failure = std::get_if<Failed>(&outcome)) {
            view_->banner().showError(qt(capitalised(failure->message)));
        }
        inspector->deleteLater();
    });
    inspector->start();
}

void RunPage::setExperiment(const Experiment& experiment) {
    if (!running_) {
        picker_->choose(experiment);
    }
}

void RunPage::openExperiment(const QString& path) {
    if (running_) {
        return;
    }
    try {
        picker_->choose(loadExperiment(QFile::encodeName(path).toStdString()), QFileInfo(path).fileName());
    } catch (const InputError& error) {
        view_->banner().showError(QString("The experiment was not opened. ") + error.what());
    }
}

void RunPage::adopt(const Experiment& experiment) {
    draft_ = ExperimentDraft(experiment);
    form_->setKeys(draft_.chips(), allKeys(experiment.groups));
    view_->banner().hide();
    showSettings();
    showPlan();
}

void RunPage::pick(const Key& key, const Values& values) {
    try {
        if (LiveRun* live = playing()) {
            live->change(key, values.back());
        } else {
            draft_.pick(key, values);
        }
        showSettings();
        showPlan();
    } catch (const InputError& error) {
        form_->showError(key, qt(capitalised(error.what())));
    }
}

void RunPage::takeNextStep(const Assignment& change) {
    // The finding is about the experiment that ran, which need not be the one that is set up now.
    const Result& result = run_->result();
    if (result.experiment != experiment()) {
        setExperiment(result.experiment);
    }
    draft_.pick(change.key, {change.value});
    runCells();
}

void RunPage::save(const QString& path) {
    try {
        writeOutputFile(path, QByteArray::fromStdString(writeExperiment(experiment())));
        view_->banner().showNotice("Saved " + path);
    } catch (const std::runtime_error& error) {
        view_->banner().showError(QString("Nothing was saved: ") + error.what());
    }
}

void RunPage::runCells() {
    if (!running_) {
        begin(std::make_unique<ExperimentRun>(experiment(), runnerOptions()));
    }
}

void RunPage::playLive() {
    if (!running_) {
        begin(std::make_unique<LiveRun>(experiment(), firstBusyCellOf(experiment()), runnerOptions()));
    }
}

void RunPage::stop() {
    if (running_) {
        run_->stop();
    }
}

void RunPage::begin(std::unique_ptr<Run> next) {
    running_ = true;
    run_.swap(next); // The view reads the old result until it has been given the new one.
    connect(run_.get(), &Run::advanced, this, [this] {
        controls_->showProgress(run_->progress());
        view_->refreshSamples();
    });
    connect(run_.get(), &Run::cellsChanged, this, [this] { view_->refreshCells(run_->currentCell()); });
    connect(run_.get(), &Run::finished, this, &RunPage::finish);
    run_->start();
    view_->banner().hide();
    view_->setResult(run_->result());
    controls_->showRunning(run_->result().mode);
    controls_->showProgress(run_->progress());
    showSettings();
}

void RunPage::finish() {
    running_ = false;
    const Result& result = run_->result();
    view_->refreshCells(std::nullopt);
    showSettings();
    QStringList problems;
    for (const std::string& problem : result.problems()) {
        problems.push_back(qt(capitalised(problem)));
    }
    if (!problems.isEmpty()) {
        constexpr int mostShown = 3;
        view_->banner().showError(problems.mid(0, mostShown).join('\n'));
    }
    emit runFinished();
}

void RunPage::showSettings() {
    picker_->setLocked(running_);
    if (const LiveRun* live = playing()) {
        hint_->setText("Playing live: a click acts at once.");
        form_->showLive(live->settings());
        return;
    }
    hint_->setText(running_ ? "Changes now apply to the next run." : "Pick two or more values to compare them.");
    form_->showExperiment(experiment());
    if (!running_) {
        controls_->showIdle(qt(describeSize(experiment())));
    }
}

void RunPage::showPlan() {
    if (!run_) {
        plan_ = Result::planned(experiment());
        plan_.environment = machine_;
        view_->setResult(plan_);
    }
}

RunnerOptions RunPage::runnerOptions() const {
    return {options_.program, form_->workFolder()};
}

LiveRun* RunPage::playing() const {
    return running_ ? dynamic_cast<LiveRun*>(run_.get()) : nullptr;
}

} // namespace pragmascope
