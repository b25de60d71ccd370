#pragma once

#include "ui/learn/lesson_run.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// The page of a lesson, beside the sandbox.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    explicit LessonPanel(const ThemeManager& themes);

    /// The run must live until the panel is destroyed or is given another run. Null hides the panel.
    void setLesson(LessonRun* run);

signals:
    void closeRequested();
    void lessonRequested(const pragmascope::sandbox::Lesson& lesson);
    void courseRequested();
    void experimentRequested(const QString& preset);
    void watchRequested();

private:
    QLayout* makeHeading();
    void showPage();
    void addText(const std::string& markdown, QVBoxLayout* column);
    void addQuestion(const Question& question);
    void addVerdict(const Question& question);
    void addEnding();
    void goOn();

    LessonRun* run_ = nullptr;
    QLabel* place_;
    QLabel* title_;
    QVBoxLayout* content_;
    QScrollArea* area_;
    Banner* definition_;
    QPushButton* back_;
    QPushButton* next_;
};

} // namespace pragmascope::sandbox
