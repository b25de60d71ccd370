#include "ui/data/record_dialog.h"

#include "core/recorder/recording_file.h"
#include "core/support/errors.h"
#include "core/support/text_file.h"
#include "ui/widgets/background.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QDir>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStandardPaths>

#include <unistd.h>

#include <csignal>

namespace pragmascope {
namespace {

bool hasAStatement(const std::string& file) {
    bool found = false;
    try {
        record::readRecording(readAtMost(file, std::size_t{1} << 20),
                              [&](const record::EventHead& head, std::string_view) {
                                  found = found || head.kind == record::EventKind::Statement;
                              });
    } catch (const InputError&) {
        return false;
    }
    return found;
}

} // namespace

RecordDialog::RecordDialog(QString program, const ThemeManager& themes, QWidget* parent)
    : QDialog(parent), program_(std::move(program)),
      output_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pragmascope/latest.rec"),
      command_(makeField("The command that starts your application", "recordedCommand")),
      folder_(makeField("The folder to run it in", "recordedFolder")),
      printed_(new CodeBox(themes, CodeBox::Syntax::None, "What the command prints", "recordedOutput")),
      banner_(new Banner), toggle_(makeButton("Start", ButtonKind::Primary, "toggleRecording")) {
    constexpr int mostLinesKept = 500;
    setWindowTitle("Record your application");
    setObjectName("recordDialog");
    resize(760, 500);
    command_->setPlaceholderText("gunicorn --workers 4 shop.wsgi");
    printed_->setReadOnly(true);
    printed_->setMaximumBlockCount(mostLinesKept);
    printed_->setPlaceholderText("What the command prints appears here.");
    QPushButton* cancel = makeButton("Cancel", ButtonKind::Plain, "cancelRecording");
    QHBoxLayout* buttons = makeRow(6);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(toggle_);
    QVBoxLayout* column = makeColumn(space::small, space::large, this);
    column->addWidget(makeParagraph("Stop your application, and start it here instead. Then use it as when the trouble "
                                    "occurs: ten seconds under load are enough. Its statements, workers, rate and "
                                    "settings become the workload, without any of its values.",
                                    TextStyle::Body, Tone::Secondary));
    for (QLineEdit* field : {command_, folder_}) {
        column->addWidget(makeLabel(field->accessibleName(), TextStyle::Strong));
        column->addWidget(field);
    }
    column->addWidget(printed_, 1);
    column->addWidget(banner_);
    column->addLayout(buttons);
    toggle_->setDefault(true);

    // In a group of its own, the command can be signalled with all its processes, as Ctrl-C would.
    process_.setChildProcessModifier([] { setsid(); });
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setStandardInputFile(QProcess::nullDevice());
    connect(&process_, &QProcess::readyRead, this, [this] {
        constexpr qsizetype mostBytesAtOnce = 8000;
        printed_->moveCursor(QTextCursor::End);
        printed_->insertPlainText(QString::fromUtf8(process_.readAll().right(mostBytesAtOnce)));
        printed_->ensureCursorVisible();
    });
    connect(&process_, &QProcess::finished, this, &RecordDialog::finish);
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish();
        }
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(toggle_, &QPushButton::clicked, this,
            [this] { process_.state() == QProcess::NotRunning ? start() : stop(); });
}

RecordDialog::~RecordDialog() {
    constexpr int millisecondsToEnd = 3000;
    process_.disconnect(this);
    while (process_.state() != QProcess::NotRunning && timesAskedToStop_ < 2) {
        stop();
        process_.waitForFinished(millisecondsToEnd);
    }
    if (process_.program() == program_) {
        QFile::remove(output_); // It holds the application's values.
    }
}

void RecordDialog::openFor(const QString& database) {
    if (!folder_->isModified()) {
        folder_->setText(QFileInfo(database).absolutePath());
    }
    open();
    command_->setFocus();
}

void RecordDialog::start() {
    if (command_->text().trimmed().isEmpty() || !QFileInfo(folder_->text()).isDir()) {
        banner_->showError(command_->text().trimmed().isEmpty() ? "Type the command that starts your application."
                                                                : "That folder does not exist.");
        return;
    }
    QFileInfo(output_).dir().mkpath(".");
    QFile::remove(output_);
    timesAskedToStop_ = 0;
    closesOnceEnded_ = false;
    printed_->clear();
    banner_->showNotice("Recording. Use the application now, and then click Stop.");
    toggle_->setText("Stop and use the recording");
    process_.setWorkingDirectory(folder_->text());
    // With a trap, the shell outlasts the signal and waits for the command, whose last statements are then recorded.
    process_.start(program_,
                   {"record", "--output", output_, "--", "/bin/sh", "-c", "trap : TERM; " + command_->text()});
}

void RecordDialog::stop() {
    if (const auto group = static_cast<pid_t>(process_.processId()); group > 0) {
        kill(-group, ++timesAskedToStop_ == 1 ? SIGTERM : SIGKILL);
        banner_->showNotice("Waiting for the application to end.");
        toggle_->setText("Kill it");
    }
}

void RecordDialog::reject() {
    closesOnceEnded_ = true;
    process_.state() == QProcess::NotRunning ? QDialog::reject() : stop();
}

void RecordDialog::finish() {
    toggle_->setText("Start");
    banner_->hide();
    if (closesOnceEnded_) {
        QDialog::reject();
        return;
    }
    inBackground(
        *this, [file = QFile::encodeName(output_).toStdString()] { return hasAStatement(file); },
        [this](bool isOfUse) {
            if (isOfUse) {
                accept();
                emit recorded(output_);
            } else {
                banner_->showError(process_.error() == QProcess::FailedToStart
                                       ? "The recorder could not be started: " + program_
                                       : "Nothing was recorded. The lines above say why.");
            }
        });
}

} // namespace pragmascope
