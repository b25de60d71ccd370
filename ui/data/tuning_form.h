#pragma once

#include "core/tuner/candidate_evaluator.h"
#include "ui/setup/experiment_draft.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace pragmascope {

class CodeBox;

/// Today's settings, and what the tuner is to aim for.
class TuningForm : public QWidget {
public:
    explicit TuningForm(const ThemeManager& themes);
    ~TuningForm() override;

    /// What has been said of today's settings stays.
    void setWorkload(const Experiment& experiment, std::int64_t datasetBytes);
    /// The workload with today's settings.
    const Experiment& experiment() const { return draft_.experiment(); }
    /// Throws InputError that names the field.
    TuningRequest request() const;

private:
    QWidget* makeSettingsCard();
    QWidget* makeAimCard();
    void adoptSettings();
    void showNeeds();

    ExperimentDraft draft_;
    std::int64_t datasetBytes_ = 0;
    std::vector<Metric> goals_;
    std::string pastedProblem_;
    QComboBox* profile_;
    CodeBox* pasted_;
    QLabel* pastedNote_;
    QComboBox* goal_;
    QLineEdit* requirements_;
    QComboBox* mayLose_;
    QLineEdit* budget_;
    QLabel* needs_;
};

} // namespace pragmascope
