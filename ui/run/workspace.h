#pragma once

#include "core/driver/runner_process.h"
#include "ui/setup/experiment_draft.h"
#include "ui/theme/theme_manager.h"

#include <QStackedWidget>

#include <list>

namespace pragmascope {

class Banner;
class ResultView;
class WorkloadEditor;

/// The wide part of the Run page, which holds the open experiments and shows the result or the editor. An
/// experiment that came from a file or was changed stays open, with its editor, when another is chosen.
class Workspace : public QStackedWidget {
    Q_OBJECT

public:
    /// The workspace starts with the first preset open.
    Workspace(RunnerOptions options, const ThemeManager& themes);
    ~Workspace() override;

    ExperimentDraft& draft() const { return current_->draft; }
    ResultView& resultView() const { return *view_; }
    /// Returns the banner of the editor or the result, whichever is on show.
    Banner& banner();

    /// `source` is the preset's name or the file's absolute path, or empty.
    void open(const Experiment& experiment, const std::string& source);
    void openNew();
    void showResult();
    /// Lists the open experiments that came from a file or were changed. The list holds until another is made current.
    std::vector<ExperimentDraft*> ownDrafts();
    void turnTo(const ExperimentDraft& draft);
    void showEditor();
    void setRunnerOptions(const RunnerOptions& options);

    /// Applies all typed text to the draft. If the draft refuses some, the editor shows why and this returns false.
    bool settle();
    /// Returns the titles of the open experiments whose edits are in no file.
    QStringList unsavedTitles() const;
    bool draftIsUnsaved() const { return current_->unsaved(); }
    /// Makes the first unsaved experiment the current experiment, if there is any.
    void turnToUnsaved();

signals:
    /// `draft()` now returns another draft. The previous draft lives until this signal returns.
    void draftReplaced();
    void saveRequested();

private:
    struct Open {
        Open(const Experiment& experiment, const std::string& source) : draft(experiment, source) {}
        bool unsaved() const;
        bool worthKeeping() const;

        ExperimentDraft draft;
        WorkloadEditor* editor = nullptr; ///< The editor is made when it is first wanted.
    };

    void turnTo(Open& next);

    RunnerOptions options_;
    const ThemeManager& themes_;
    std::list<Open> open_;
    Open* current_ = nullptr;
    ResultView* view_;
};

} // namespace pragmascope
