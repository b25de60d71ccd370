#pragma once

#include "core/driver/run.h"
#include "core/findings/findings.h"
#include "core/history/recording.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

#include <memory>

class QLabel;

namespace pragmascope {

class Banner;
class ExperimentPicker;
class LiveRun;
class PlaceForm;
class RunControls;
class SettingsForm;
class Workspace;

/// Set an experiment up on the left, and watch it on the right. It owns the run, saves it into the history,
/// and keeps the last result on show until the next run starts or another experiment is chosen.
class RunPage : public QWidget {
    Q_OBJECT

public:
    RunPage(RunnerOptions options, HistoryService& history, const ThemeManager& themes);
    ~RunPage() override;

    /// While a run is going, each only says so.
    void setExperiment(const Experiment& experiment);
    /// Takes a preset's name too. A bad file is reported in the page.
    void openExperiment(const QString& path);
    const Experiment& experiment() const;
    /// The titles of the experiments whose edits would be lost on closing.
    QStringList unsavedTitles() const;
    /// One of those: the current experiment if it is among them.
    void askToSaveEdits();

    /// From the next run on.
    void setSavesResults(bool saves) { savesResults_ = saves; }
    Banner& banner();

    void runCells();
    /// Adds to a result that was loaded from the history.
    void runMoreRounds(const Result& result, ResultId id, int rounds);
    void playLive();
    void stop();
    void present();

    /// This one, as its runner describes it. Empty for the first moments.
    const Environment& machine() const { return machine_; }
    /// On this machine. Empty is the cache folder.
    QString workFolder() const;
    bool running() const { return running_; }
    /// The run that is going or was last, or null.
    Run* run() const { return run_.get(); }
    /// Of that run, if it is saved.
    const Recording* recording() const { return recording_.get(); }

signals:
    void runStarted();
    void runFinished();
    void lessonRequested(pragmascope::FindingKind kind);

private:
    QWidget* makeSidePanel();
    void inspectMachine();
    void followDraft();
    void showAbout();
    void takeNextStep(const Assignment& change);
    void askToSave();
    void save(const QString& path);
    void addRounds(const Result& result, int rounds, std::unique_ptr<Recording> recording);
    std::unique_ptr<Recording> newRecording() const;
    /// A null `recording` keeps the last run's.
    void start(Mode mode, Blocking blocking);
    void begin(std::unique_ptr<Run> next, std::unique_ptr<Recording> recording);
    void finish();
    void showSettings();
    void showPlan();
    void turnToPlan();
    /// Says so, if a run is going.
    bool refusesAnotherExperiment();
    /// Says why not, if the settings have a problem.
    bool readyToRun();
    LiveRun* playing() const;

    HistoryService& history_;
    const ThemeManager& themes_;
    bool savesResults_ = true;
    Result plan_;
    bool showsPlan_ = true; ///< Rather than the run's result.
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
    Workspace* workspace_;
};

} // namespace pragmascope
