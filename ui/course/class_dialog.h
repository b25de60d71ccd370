#pragma once

#include "core/driver/runner_process.h"
#include "core/lessons/lesson.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QPushButton;

namespace pragmascope {
class Banner;
}

namespace pragmascope::sandbox {

/// Lets a teacher pick and order lessons, and then present or export them. Each change is kept at once.
class ClassDialog : public QDialog {
    Q_OBJECT

public:
    ClassDialog(RunnerOptions options, QWidget* parent);

signals:
    void presentRequested();

private:
    QLayout* makeListButtons();
    QLayout* makeActions();
    /// Lists the picked lessons first, and then the others.
    void fill(const QStringList& picked);
    void addEntry(const QString& name, bool picked);
    void moveBy(int places);
    QStringList pickedLessons() const;
    void keep();

    RunnerOptions options_;
    QListWidget* list_;
    QLabel* total_;
    Banner* banner_;
    QPushButton* export_;
    QPushButton* present_;
};

} // namespace pragmascope::sandbox
