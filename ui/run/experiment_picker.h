#pragma once

#include "core/experiment/experiment.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace pragmascope {

/// The presets and the files opened so far, with the current one's question and explanation.
class ExperimentPicker : public QWidget {
    Q_OBJECT

public:
    ExperimentPicker();

    const Experiment& current() const;
    /// Makes it the current one, adding it to the list if it is not there. `origin` tells it from another of the same
    /// title. Emits `chosen`.
    void choose(const Experiment& experiment, const QString& origin = "changed");
    /// While set, only saving is possible.
    void setLocked(bool locked);

signals:
    void chosen(const pragmascope::Experiment& experiment);
    void openRequested();
    void saveRequested();

private:
    void add(const Experiment& experiment, const QString& origin);
    void showCurrent();

    std::vector<Experiment> experiments_;
    QComboBox* list_;
    QPushButton* open_;
    QLabel* question_;
    QPushButton* aboutToggle_;
    QLabel* about_;
};

} // namespace pragmascope
