#pragma once

#include "core/lessons/lesson.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QPushButton;

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// The glossary on the left, and the course with the user's progress on the right. Lessons are taken in the sandbox.
class LearnPage : public QWidget {
    Q_OBJECT

public:
    LearnPage();

    /// A bad file is reported in the page.
    void openLesson(const QString& path);
    Banner& banner() const { return *banner_; }

signals:
    void lessonChosen(const pragmascope::sandbox::Lesson& lesson);
    void teachingRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    QWidget* makeCard(const Lesson& lesson);
    void showCourse();

    const Lesson* upNext_ = nullptr;
    QLabel* state_;
    QPushButton* continue_;
    QPushButton* classPath_;
    Banner* banner_;
    QGridLayout* cards_;
};

} // namespace pragmascope::sandbox
