#pragma once

#include "core/advice/starter.h"
#include "core/advice/user_database.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QProgressBar;
class QPushButton;

namespace pragmascope {

/// The left of the My data page: the file and its snapshot, what shapes the workload, and the one button that goes on.
class DataPanel : public QWidget {
    Q_OBJECT

public:
    DataPanel();

    /// It has been described. `locked` while nothing about the workload may change.
    void showDatabase(const UserDatabase& database, const QString& queriesName, bool locked);
    void showNextStep(const QString& text, bool enabled);
    /// An empty one hides the bar.
    void showProgress(const std::optional<RunProgress>& progress);
    Complaint complaint() const;
    void setComplaint(Complaint complaint);

signals:
    void openRequested();
    void snapshotRequested();
    void complaintChosen();
    void queryFileRequested();
    void pasteRequested();
    void proposalsRequested();
    void nextStepRequested();

private:
    QWidget* makeWorkloadControls();

    QLabel* name_;
    QPushButton* open_;
    QLabel* snapshot_;
    QPushButton* retake_;
    QButtonGroup* complaints_;
    QLabel* queries_;
    QPushButton* proposed_;
    QWidget* workload_;
    QLabel* activity_;
    QProgressBar* bar_;
    QPushButton* next_;
};

} // namespace pragmascope
