#pragma once

#include "core/driver/runner_process.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace pragmascope {

/// Edits where a run takes place: the work folder, the host and the SQLite libraries. None of them is saved with an
/// experiment, which may be someone else's. The host and the libraries are stored in the preferences.
class PlaceForm : public QWidget {
    Q_OBJECT

public:
    explicit PlaceForm(RunnerOptions options);
    ~PlaceForm() override;

    /// Returns the constructor's options with the form's changes. An invalid field keeps its last valid value.
    const RunnerOptions& options() const { return options_; }
    /// Says why no run can start, or is empty if the form is valid.
    QString problem() const;

signals:
    void changed();

private:
    void readMachine();

    RunnerOptions options_;
    QLineEdit* workFolder_;
    QLineEdit* host_;
    QPlainTextEdit* libraries_;
    QLabel* problem_;
};

} // namespace pragmascope
