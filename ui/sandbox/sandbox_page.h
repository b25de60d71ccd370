#pragma once

#include "ui/learn/lesson_run.h"
#include "ui/sandbox/playhead.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pragmascope {
class Banner;
class ElidedLabel;
} // namespace pragmascope

namespace pragmascope::sandbox {

class ConnectionCards;
class LessonPanel;
class ScriptMenus;

/// Real connections to step by hand, and a lesson beside them if one is open. A lesson has a sandbox of its own, so the
/// user's is still there when it closes.
class SandboxPage : public QWidget {
    Q_OBJECT

public:
    SandboxPage(const RunnerOptions& options, const ThemeManager& themes);
    ~SandboxPage() override;

    void openLesson(const Lesson& lesson);
    /// Runs the script, and shows its first step. A bad file is reported in the page.
    void openScript(const QString& path);
    /// Presents the steps on show. A lesson is presented as a class instead.
    void present();

    /// Says whether the page holds a demonstration that is in no file. Steps count as a demonstration only if they have
    /// a caption, or came from a script that was opened or saved and has changed since.
    bool unsaved() const;
    /// Asks where to save the user's own steps, after closing any lesson that hides them.
    void askToSave();

    Playhead& playhead() { return playhead_; }
    /// Returns null if no lesson is open.
    const LessonRun* lesson() const { return lesson_.get(); }
    Banner& banner() const { return *banner_; }

signals:
    void courseRequested();
    void experimentRequested(const QString& preset);
    void watchRequested(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    QWidget* makeNarration();
    QLayout* makePictures();
    void addKeys();
    void startIfNew();
    void closeLesson();
    void followLesson();
    void checkLesson();
    void reset();
    /// Replaces the steps, and offers to bring them back.
    void replaceSteps(const std::vector<Step>& steps, const QString& notice);
    void refresh();

    RunnerOptions options_;
    const ThemeManager& themes_;
    SandboxRun ownSandbox_;
    SandboxRun lessonSandbox_;
    Playhead playhead_;
    std::unique_ptr<LessonRun> lesson_;
    std::optional<std::vector<Step>> savedSteps_; ///< These are the steps as they were last opened or saved.
    std::size_t lessonStepsShown_ = 0;
    bool lessonChecked_ = false;
    bool failureTold_ = false;
    LessonPanel* panel_;
    ElidedLabel* engine_;
    Banner* banner_;
    QWidget* narrationBox_ = nullptr;
    ConnectionCards* cards_ = nullptr;
    ScriptMenus* menus_ = nullptr;
    QLabel* narration_;
    QPushButton* branch_;
};

} // namespace pragmascope::sandbox
