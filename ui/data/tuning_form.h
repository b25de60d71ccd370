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

/// Asks for the settings that the user runs today, and for what the tuner is to aim for.
class TuningForm : public QWidget {
public:
    explicit TuningForm(const ThemeManager& themes);
    ~TuningForm() override;

    /// Replaces the workload, and keeps what the user has entered about today's settings.
    void setWorkload(const Experiment& experiment, std::int64_t datasetBytes);
    /// Returns the workload with today's settings applied.
    const Experiment& experiment() const { return draft_.experiment(); }
    /// Throws an InputError that names the invalid field.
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
