#include "core/driver/runner_process.h"

#include <QCoreApplication>
#include <QFile>

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace pragmascope {
namespace {

constexpr std::chrono::milliseconds stopGrace = 3s;
// Copying a long WAL into the database can take many seconds, cannot be interrupted, and is wasted after Stop.
constexpr std::chrono::milliseconds stopGraceWhileReconfiguring = 200ms;
// While workers run, a sample is due five times a second. Only a very long sync at the end of a trial delays one.
constexpr std::chrono::milliseconds longestSilence = 60s;

} // namespace

QString RunnerOptions::besideThisProgram() {
    return QCoreApplication::applicationDirPath() + "/pragmascope-runner";
}

RunnerProcess::RunnerProcess(RunnerOptions options, Task task, TrialSpec trial, QObject* parent)
    : QObject(parent), options_(std::move(options)),
      job_{task, QFile::encodeName(options_.workFolder).toStdString(), std::move(trial)} {
    connect(&process_, &QProcess::readyReadStandardOutput, this, &RunnerProcess::readEvents);
    connect(&process_, &QProcess::finished, this, &RunnerProcess::finish);
    connect(
        &process_, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                emit ended(Failed{fmt::format("cannot start {}: {}", options_.program.toStdString(),
                                              process_.errorString().toStdString())});
            }
        },
        Qt::QueuedConnection);
    watchdog_.setSingleShot(true);
    connect(&watchdog_, &QTimer::timeout, this, [this] {
        abort(
            stopping_
                ? Outcome(Done{Ending::Stopped})
                : Failed{"the runner gave no sign of life for a minute and was killed. A disk that hangs can do that, "
                         "or one endless call of an SQL function"});
    });
}

RunnerProcess::~RunnerProcess() {
    process_.disconnect(this);
    if (process_.state() != QProcess::NotRunning) {
        process_.closeWriteChannel();
        if (!process_.waitForFinished(static_cast<int>(stopGrace.count()))) {
            process_.kill();
            process_.waitForFinished();
        }
    }
}

void RunnerProcess::start() {
    process_.start(options_.program, {});
    send(job_);
}

void RunnerProcess::send(const Command& command) {
    if (process_.isWritable()) {
        process_.write(QByteArray::fromStdString(encode(command)));
    }
}

void RunnerProcess::stop() {
    if (!std::exchange(stopping_, true)) {
        send(Control::Stop);
        watchdog_.start(reconfiguring_ ? stopGraceWhileReconfiguring : stopGrace);
    }
}

void RunnerProcess::readEvents() {
    while (!outcome_ && process_.canReadLine()) {
        Event event;
        try {
            event = decodeEvent(process_.readLine().toStdString());
        } catch (const std::runtime_error& error) {
            abort(Failed{fmt::format("{} sent something that is {}", options_.program.toStdString(), error.what())});
            return;
        }
        handle(event);
    }
}

void RunnerProcess::handle(const Event& event) {
    if (const auto* hello = std::get_if<Hello>(&event)) {
        if (hello->protocol != protocolVersion) {
            abort(Failed{fmt::format("{} speaks protocol {} and this program speaks {}. Build or install them together",
                                     options_.program.toStdString(), hello->protocol, protocolVersion)});
        }
    } else if (const auto* done = std::get_if<Done>(&event)) {
        outcome_ = *done;
    } else if (const auto* failed = std::get_if<Failed>(&event)) {
        outcome_ = *failed;
    } else {
        const auto* progress = std::get_if<Progress>(&event);
        const bool workersRun =
            std::holds_alternative<Sample>(event) ||
            (progress && (progress->phase == Phase::WarmingUp || progress->phase == Phase::Measuring));
        const bool wasReconfiguring =
            std::exchange(reconfiguring_, progress && progress->phase == Phase::Reconfiguring);
        if (!stopping_) {
            workersRun ? watchdog_.start(longestSilence) : watchdog_.stop();
        } else if (wasReconfiguring) {
            watchdog_.start(stopGrace);
        }
        emit received(event);
    }
}

void RunnerProcess::abort(const Outcome& outcome) {
    outcome_ = outcome_.value_or(outcome);
    leftScratchBehind_ = true;
    process_.kill();
}

void RunnerProcess::finish() {
    watchdog_.stop();
    readEvents();
    if (!outcome_) {
        leftScratchBehind_ = true;
        // Ctrl-C can reach a runner in the moment before it starts to ignore it.
        outcome_ = stopping_ ? Outcome(Done{Ending::Stopped}) : explainDeath();
    }
    emit ended(*outcome_);
}

Failed RunnerProcess::explainDeath() {
    const int code = process_.exitCode();
    std::string message = fmt::format("the runner exited with code {} before it had finished", code);
    if (process_.exitStatus() == QProcess::CrashExit) {
        // After a crash, Qt's exit code is the signal on Unix.
        // NOLINTNEXTLINE(concurrency-mt-unsafe): only this thread asks for a signal's name
        message = fmt::format("the runner died of signal {} ({}){}", code, strsignal(code),
                              code == SIGKILL ? ": someone killed it, or the system ran out of memory" : "");
    }
    if (const QByteArray said = process_.readAllStandardError().trimmed().right(400); !said.isEmpty()) {
        message += ". It said: " + said.toStdString();
    }
    return {message};
}

} // namespace pragmascope
