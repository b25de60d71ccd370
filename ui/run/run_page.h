#pragma once

#include "core/driver/experiment_run.h"
#include "core/findings/findings.h"
#include "core/history/recording.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

#include <memory>

class QLabel;

namespace pragmascope {

class Banner;
class ExperimentDraft;
class ExperimentPicker;
class Gallery;
class LiveRun;
class PlaceForm;
class RunControls;
class SettingsForm;
class SetupPanel;
class Workspace;

/// The page on which an experiment is set up on the left and watched on the right. The page owns the run, saves it into
/// the history, and keeps the last result on show until the next run starts or another experiment is chosen.
class RunPage : public QWidget {
    Q_OBJECT

public:
    RunPage(RunnerOptions options, HistoryService& history, const ThemeManager& themes);
    ~RunPage() override;

    /// While a run is going, this and `openExperiment` only show a notice that says so.
    void setExperiment(const Experiment& experiment);
    /// `path` may also be a preset's name. A bad file is reported in the page.
    void openExperiment(const QString& path);
    /// Opens a starter experiment in the editor, or turns to an open one. Both also wait for a run to end.
    void openNewExperiment();
    void turnTo(const ExperimentDraft& draft);
    /// Fills the gallery with the open experiments, and marks those that the history has results of.
    void fillGallery(Gallery& gallery);
    const Experiment& experiment() const;
    void unfoldSettings();
    /// Returns the titles of the experiments whose edits would be lost on closing.
    QStringList unsavedTitles() const;
    /// Asks where to save one unsaved experiment, preferring the current experiment.
    void askToSaveEdits();

    /// The choice applies from the next run on.
    void setSavesResults(bool saves) { savesResults_ = saves; }
    Banner& banner();

    void runCells();
    void runCellsUntilSettled(UntilSettled settling);
    /// Adds rounds to a result that was loaded from the history.
    void runMoreRounds(const Result& result, ResultId id, RoundsToAdd rounds);
    void playLive();
    void stop();
    /// Pauses or resumes live play.
    void togglePause();
    void present();

    /// Returns this machine as its runner describes it. The description is empty until the runner has answered.
    const Environment& machine() const { return machine_; }
    /// Returns the work folder on this machine. An empty string means the cache folder.
    QString workFolder() const;
    bool running() const { return running_; }
    /// Returns the current or last run, or null before the first run.
    Run* run() const { return run_.get(); }
    /// Returns the recording that saves that run into the history, or null if results are not saved.
    const Recording* recording() const { return recording_.get(); }

signals:
    void runStarted();
    void runFinished();
    void lessonRequested(pragmascope::FindingKind kind);
    void glossaryRequested();
    void galleryRequested();

private:
    void connectSettings();
    void connectResultView();
    void inspectMachine();
    void followDraft();
    void showAbout();
    void takeNextStep(const Assignment& change);
    void askToOpen();
    void askToSave();
    void save(const QString& path);
    void addRounds(const Result& result, RoundsToAdd rounds, std::unique_ptr<Recording> recording);
    std::unique_ptr<Recording> newRecording() const;
    void start(Mode mode, Blocking blocking, std::optional<UntilSettled> settling = {});
    /// A null `recording` keeps the last run's recording.
    void begin(std::unique_ptr<Run> next, std::unique_ptr<Recording> recording);
    void finish();
    void showSettings();
    void showPlan();
    void turnToPlan();
    /// Returns true and shows a notice if a run is going.
    bool refusesAnotherExperiment();
    /// Says whether a run can start. If the settings have a problem, the page shows it.
    bool readyToRun();
    LiveRun* playing() const;

    HistoryService& history_;
    const ThemeManager& themes_;
    bool savesResults_ = true;
    Result plan_;
    ChartChoices charts_;   ///< The next run starts with the chart choices that were last made on this page.
    bool showsPlan_ = true; ///< The view shows the plan, and not the run's result.
    Environment machine_;
    std::unique_ptr<Recording> recording_;
    std::unique_ptr<Run> run_;
    bool running_ = false;
    ExperimentPicker* picker_;
    QLabel* hint_;
    QLabel* lacks_;
    PlaceForm* place_;
    SettingsForm* form_;
    RunControls* controls_;
    SetupPanel* panel_;
    Workspace* workspace_;
};

} // namespace pragmascope
