#include "core/driver/runner_process.h"

#include "core/driver/remote_runner.h"
#include "core/driver/runner_command.h"
#include "core/driver/runner_life.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <QCoreApplication>
#include <QFile>

#include <fmt/core.h>

#include <utility>

namespace pragmascope {
namespace {

// Copying a long WAL into the database can take many seconds, cannot be interrupted, and is wasted after Stop.
constexpr std::chrono::milliseconds stopGraceWhileReconfiguring = 200ms;
// While workers run, a sample is due five times a second. Only a very long sync at the end of a trial delays one.
constexpr std::chrono::milliseconds longestSilence = 60s;
// A runner on another machine stops after this long without a heartbeat.
constexpr Duration heartbeatTimeout = 10 * heartbeatInterval;

} // namespace

QString RunnerOptions::besideThisProgram() {
    return QCoreApplication::applicationDirPath() + "/pragmascope-runner";
}

RunnerProcess::RunnerProcess(RunnerOptions options, Task task, TrialSpec trial, QObject* parent)
    : QObject(parent), options_(std::move(options)),
      job_{task, QFile::encodeName(options_.workFolder).toStdString(), std::move(trial), options_.token} {
    job_.blocking = options_.blocking;
    job_.watchesMachine = !qEnvironmentVariableIsSet(unwatchedMachineVariable);
    connect(&process_, &QProcess::readyReadStandardOutput, this, &RunnerProcess::readEvents);
    connect(&process_, &QProcess::finished, this, &RunnerProcess::finish);
    connect(
        &process_, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                emit ended(remote() ? failureToStartSsh(process_) : Failed{{explainFailedStartOf(process_)}});
            }
        },
        Qt::QueuedConnection);
    connect(&heartbeat_, &QTimer::timeout, this, [this] { send(Control::Heartbeat); });
    watchdog_.setSingleShot(true);
    connect(&watchdog_, &QTimer::timeout, this, [this] {
        abort(
            stopping_
                ? Outcome(Done{Ending::Stopped})
                : Failed{{"the runner gave no sign of life for a minute and was killed. A disk that hangs can do that, "
                          "or one endless call of an SQL function"}});
    });
}

RunnerProcess::~RunnerProcess() {
    process_.disconnect(this);
    endAndWaitFor(process_);
}

void RunnerProcess::start() {
    RunnerCommand command;
    try {
        command = commandFor(job_, options_);
    } catch (const InputError& error) {
        QTimer::singleShot(0, this, [this, failure = Failed{error.message(), true}] { emit ended(failure); });
        return;
    }
    if (remote()) {
        job_.token.clear(); // A spare is known to be abandoned by the id of a process on this machine.
        job_.longestSilence = heartbeatTimeout;
        heartbeat_.start(std::chrono::ceil<std::chrono::milliseconds>(heartbeatInterval));
        startThroughSsh(process_, options_.host, command);
    } else {
        process_.start(command.program, command.arguments);
    }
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
            if (remote() && !greeted_) {
                continue; // A login shell may have something to say first.
            }
            abort(Failed{{fmt::format("{} sent something that is {}", options_.program.toStdString(), error.what())}});
            return;
        }
        handle(event);
    }
}

void RunnerProcess::handle(const Event& event) {
    if (const auto* hello = std::get_if<Hello>(&event)) {
        greeted_ = true;
        if (hello->protocol != protocolVersion) {
            abort(Failed{{remote() ? explainRemoteMismatch(options_, hello->protocol)
                                   : explainMismatch(options_.program, hello->protocol)}});
        }
    } else if (const auto* machine = std::get_if<Environment>(&event)) {
        Environment located = *machine;
        located.host = options_.host;
        emit received(located);
    } else if (const auto* done = std::get_if<Done>(&event)) {
        outcome_ = *done;
        if (remote() && done->ending == Ending::Stopped && !stopping_) {
            outcome_ = Failed{
                .message = {fmt::format("the runner on {} stopped, having heard nothing from here for {}. The trials "
                                        "that had finished are kept",
                                        options_.host, formatDuration(heartbeatTimeout))},
                .connectionLost = true};
        }
    } else if (const auto* failed = std::get_if<Failed>(&event)) {
        Failed located = *failed;
        located.message = remote() ? ErrorMessage{failed->message.text(), "on " + options_.host} : failed->message;
        outcome_ = located;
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
    heartbeat_.stop();
    readEvents();
    if (!outcome_ && remote() && !stopping_) {
        const Failed failure = explainRemoteEnd(process_, options_, greeted_);
        leftScratchBehind_ = greeted_ && !failure.connectionLost; // A runner that loses ssh tidies up by itself.
        outcome_ = failure;
    }
    if (!outcome_) {
        leftScratchBehind_ = true;
        // Ctrl-C can reach a runner in the moment before it starts to ignore it.
        outcome_ = stopping_ ? Outcome(Done{Ending::Stopped}) : Failed{{explainDeathOf(process_)}};
    }
    emit ended(*outcome_);
}

} // namespace pragmascope
