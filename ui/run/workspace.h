#pragma once

#include "core/driver/runner_process.h"
#include "ui/setup/experiment_draft.h"
#include "ui/theme/theme_manager.h"

#include <QStackedWidget>

#include <list>

namespace pragmascope {

class Banner;
class Gallery;
class ResultView;
class WorkloadEditor;

/// The wide part of the Run page, which shows the result, the gallery or the editor, and the experiments that are open
/// in it. One that came from a file or was changed stays open, with its editor, when another is chosen.
class Workspace : public QStackedWidget {
    Q_OBJECT

public:
    /// Starts with the headline preset.
    Workspace(RunnerOptions options, const ThemeManager& themes);
    ~Workspace() override;

    ExperimentDraft& draft() const { return current_->draft; }
    ResultView& resultView() const { return *view_; }
    /// Of what is on show, after leaving the gallery.
    Banner& banner();

    /// `source` is the preset's name or the file's absolute path, or empty.
    void open(const Experiment& experiment, const std::string& source);
    void openNew();
    void showResult();
    void toggleGallery();
    void showEditor();
    void setRunnerOptions(const RunnerOptions& options);

    /// Hands the draft all that has been typed. If it refuses some, the editor shows why and this gives false.
    bool settle();
    /// The titles of the open experiments whose edits are in no file.
    QStringList unsavedTitles() const;
    bool draftIsUnsaved() const { return current_->unsaved(); }
    /// To the first of those, if there is one.
    void turnToUnsaved();

signals:
    /// `draft` is another. The one before lives until this returns.
    void draftReplaced();
    void saveRequested();

private:
    struct Open {
        Open(const Experiment& experiment, const std::string& source) : draft(experiment, source) {}
        bool unsaved() const;
        bool worthKeeping() const;

        ExperimentDraft draft;
        WorkloadEditor* editor = nullptr; ///< Made when it is first wanted.
    };

    void turnTo(Open& next);

    RunnerOptions options_;
    const ThemeManager& themes_;
    std::list<Open> open_;
    Open* current_ = nullptr;
    ResultView* view_;
    Gallery* gallery_ = nullptr; ///< Made when it is first wanted, since that reads every preset.
};

} // namespace pragmascope
