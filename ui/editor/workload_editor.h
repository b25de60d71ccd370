#pragma once

#include "core/driver/runner_process.h"
#include "ui/editor/outline.h"
#include "ui/theme/theme_manager.h"

class QLabel;
class QLineEdit;
class QStackedLayout;

namespace pragmascope {

class Banner;
class EditorPage;
class NamedPage;
class SqlVetting;

/// Edits a draft's dataset, groups, operations and checks, a page each, and has SQLite vet the SQL as it changes. A
/// page lives as long as its part does, so text that the draft has refused is still there when the user comes back. The
/// editor starts runners only while it is on show.
class WorkloadEditor : public QWidget {
    Q_OBJECT

public:
    /// The draft must outlive the editor.
    WorkloadEditor(ExperimentDraft& draft, RunnerOptions options, const ThemeManager& themes);
    ~WorkloadEditor() override;

    /// Applies all typed text to the draft. If the draft refuses some, the editor shows that page and returns false.
    bool settle();
    /// Says whether any page holds text that the draft does not have.
    bool unsettled() const;
    void setRunnerOptions(const RunnerOptions& options);
    Banner& banner() { return *banner_; }

signals:
    void closed();
    void saveRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Open {
        Part::Kind kind;
        EditorPage* page;

        NamedPage* named() const;
        Part part() const;
    };

    QLayout* makeHeader();
    QWidget* makePageCard();
    EditorPage* makePage(const Part& part);
    void choose(const Part& part);
    void turnTo(const Part& part);
    void closePages(const std::function<bool(const Open&)>& unwanted);
    void followOutline();
    void showMarks();

    void add(Part::Kind kind, const std::string& operation = {});
    bool rename();
    void remove();

    void stopVetting();
    void vetSoon();
    void vetPage();
    void vetEverything();
    void vet(const Experiment& experiment,
             const std::function<void(const std::optional<ErrorMessage>& refusal)>& onEnded);
    void showStatus(const QString& text, bool isProblem = false);

    ExperimentDraft& draft_;
    RunnerOptions options_;
    const ThemeManager& themes_;
    std::vector<Open> pages_;
    Open current_{};
    SqlVetting* vetting_ = nullptr; ///< This is the vetting whose answer is awaited, or null.
    QTimer vetTimer_;
    QLabel* status_;
    Banner* banner_;
    Outline* outline_;
    QLabel* heading_;
    QLineEdit* name_;
    QLabel* nameError_;
    QPushButton* remove_;
    QStackedLayout* stack_;
};

} // namespace pragmascope
