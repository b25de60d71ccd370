#pragma once

#include "core/experiment/experiment.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pragmascope {

/// The current experiment's title and question, and the ways to choose, explain, edit and save one.
class ExperimentPicker : public QWidget {
    Q_OBJECT

public:
    ExperimentPicker();

    /// `unsaved` says whether the experiment has been edited since it was opened or saved.
    void showExperiment(const Experiment& experiment, bool unsaved);
    /// While the picker is locked, only About and Save work.
    void setLocked(bool locked);

signals:
    void galleryRequested();
    void aboutRequested();
    void editRequested();
    void newRequested();
    void openRequested();
    void saveRequested();

private:
    QLabel* caption_;
    QLabel* title_;
    QLabel* question_;
    QPushButton* gallery_ = nullptr;
    QPushButton* about_ = nullptr;
    std::vector<QPushButton*> lockable_;
};

} // namespace pragmascope
