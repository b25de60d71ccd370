#pragma once

#include "ui/theme/theme_manager.h"

#include <QDialog>
#include <QProcess>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace pragmascope {

class Banner;

/// Runs the user's command under `pragmascope record`, and shows what it prints. Closing the dialog ends the command.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// `program` is the path of pragmascope itself.
    RecordDialog(QString program, const ThemeManager& themes, QWidget* parent);
    ~RecordDialog() override;

    /// Opens the dialog. The command runs in the database's folder unless the user has chosen another.
    void openFor(const QString& database);
    /// The dialog closes only once the command has ended.
    void reject() override;

signals:
    void recorded(const QString& file);

private:
    void start();
    void stop();
    void finish();

    QString program_;
    QString output_;
    QProcess process_;
    int timesAskedToStop_ = 0;
    bool closesOnceEnded_ = false;
    QLineEdit* command_;
    QLineEdit* folder_;
    QPlainTextEdit* printed_;
    Banner* banner_;
    QPushButton* toggle_;
};

} // namespace pragmascope
