#pragma once

#include "core/driver/runner_process.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace pragmascope {

/// Where a run takes place: the work folder, the machine and the libraries. None is saved with an experiment, which
/// may be a stranger's. The last two become preferences as they are typed.
class PlaceForm : public QWidget {
    Q_OBJECT

public:
    explicit PlaceForm(RunnerOptions options);
    ~PlaceForm() override;

    /// The options that it was made with, as the form has changed them. A field with a problem counts as it last was.
    const RunnerOptions& options() const { return options_; }
    /// Why no run can start. Empty if one can.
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
