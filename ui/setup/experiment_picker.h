#pragma once

#include "core/experiment/experiment.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pragmascope {

/// The current experiment's title, and the ways to choose, explain, edit and save one.
class ExperimentPicker : public QWidget {
    Q_OBJECT

public:
    ExperimentPicker();

    /// `unsaved` says whether the experiment has been edited since it was opened or saved.
    void showExperiment(const Experiment& experiment, bool unsaved);
    /// Returns the button that offers a similar preset. The caller places it, away from the chips that make it come and
    /// go.
    QWidget* presetOffer() const;
    /// While the picker is locked, no other experiment can be opened and this one cannot be edited.
    void setLocked(bool locked);

signals:
    void galleryRequested();
    void aboutRequested();
    void editRequested();
    void newRequested();
    void openRequested();
    void saveRequested();
    void foldRequested();
    void presetChosen(const QString& name);

private:
    QLabel* caption_;
    QLabel* title_;
    QLabel* offer_;
    QPushButton* offerButton_ = nullptr;
    QString offered_; ///< The name of a preset that asks the question that the user has just set up.
    QPushButton* gallery_ = nullptr;
    QPushButton* about_ = nullptr;
    std::vector<QPushButton*> lockable_;
};

} // namespace pragmascope
