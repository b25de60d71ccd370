#pragma once

#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"

#include <QWidget>

#include <array>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace pragmascope {

/// The left of the My data page: the file and its snapshot, what shapes the workload, and the one button that goes on.
class DataPanel : public QWidget {
    Q_OBJECT

public:
    DataPanel();

    /// The database must have its schema. `locked` is true while nothing about the workload may change.
    void showDatabase(const UserDatabase& database, const QString& queriesName, bool locked);
    void showNextStep(const QString& text, bool enabled);
    /// An empty `progress` hides the bar.
    void showProgress(const std::optional<RunProgress>& progress);
    /// Returns the problem and the load as they are entered. The framework is chosen with the settings, under Tune.
    StatedLoad load() const;
    /// `wasRecorded` says what an empty field stands for.
    void setLoad(const StatedLoad& load, bool wasRecorded);

signals:
    void openRequested();
    void snapshotRequested();
    void loadChanged();
    void recordingRequested();
    void queryFileRequested();
    void pasteRequested();
    void migrationRequested();
    void proposalsRequested();
    void nextStepRequested();

private:
    QWidget* makeWorkloadControls();
    QLayout* makeLoadFields();

    QLabel* name_;
    QPushButton* open_;
    QLabel* snapshot_;
    QPushButton* retake_;
    QButtonGroup* problems_;
    std::array<QLineEdit*, 3> loadFields_; ///< Processes, threads and rate.
    QLabel* queries_;
    QPushButton* proposed_;
    QWidget* workload_;
    QLabel* activity_;
    QProgressBar* bar_;
    QPushButton* next_;
};

} // namespace pragmascope
