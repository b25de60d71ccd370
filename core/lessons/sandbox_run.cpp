#include "core/lessons/sandbox_run.h"

#include "core/driver/runner_life.h"
#include "core/support/overloaded.h"

#include <utility>

namespace pragmascope::sandbox {

SandboxRun::SandboxRun(RunnerOptions options, QObject* parent) : QObject(parent), options_(std::move(options)) {}

SandboxRun::~SandboxRun() {
    dismissRunner();
    for (QProcess* runner : findChildren<QProcess*>()) {
        endAndWaitFor(*runner);
    }
}

void SandboxRun::take(Step step) {
    steps_.push_back(std::move(step));
    emit stepsChanged();
    sendNext();
}

void SandboxRun::takeFirst(Step step) {
    steps_.insert(steps_.begin() + std::ssize(transcript_.steps()), std::move(step));
    emit stepsChanged();
    sendNext();
}

std::vector<Step> SandboxRun::script() const {
    std::vector<Step> script = transcript_.scriptUpTo(transcript_.moments().size());
    script.insert(script.end(), steps_.begin() + static_cast<std::ptrdiff_t>(transcript_.stepsAnswered()),
                  steps_.end());
    return script;
}

void SandboxRun::playTo(std::span<const Step> steps) {
    if (failure_ || steps.size() < steps_.size() || !std::ranges::equal(steps_, steps.first(steps_.size()))) {
        replay(steps);
        return;
    }
    steps_ = std::vector(steps.begin(), steps.end());
    emit stepsChanged();
    sendNext();
}

void SandboxRun::replay(std::span<const Step> steps) {
    steps_ = std::vector(steps.begin(), steps.end()); // `steps` may be a view of `steps_`.
    dismissRunner();
    transcript_ = {};
    failure_.reset();
    emit stepsChanged();
    sendNext();
    emit changed();
}

void SandboxRun::sendNext() {
    const std::size_t next = transcript_.steps().size();
    if (failure_ || next == steps_.size() || !canSend(steps_[next])) {
        return;
    }
    if (!process_) {
        start();
    }
    transcript_.add(steps_[next]);
    process_->write(QByteArray::fromStdString(encode(steps_[next])));
}

bool SandboxRun::canSend(const Step& step) const {
    if (step.action == Action::Interrupt) {
        return transcript_.stepsAnswered() == transcript_.steps().size();
    }
    return transcript_.settled() && std::ranges::none_of(transcript_.state().connections, [&](const auto& each) {
               return each.doing == ConnectionActivity::Waiting &&
                      (step == Step{Action::Wait} || each.name == step.connection);
           });
}

void SandboxRun::start() {
    process_ = new QProcess(this);
    connect(process_, &QProcess::readyReadStandardOutput, this, &SandboxRun::readEvents);
    connect(process_, &QProcess::finished, this, [this] { fail(explainDeathOf(*process_)); });
    connect(
        process_, &QProcess::errorOccurred, this,
        [this, runner = process_](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart && runner == process_) {
                fail(explainFailedStartOf(*process_));
            }
        },
        Qt::QueuedConnection);
    process_->start(options_.program, {runnerArgument});
}

void SandboxRun::readEvents() {
    while (process_ && process_->canReadLine()) {
        try {
            std::visit(Overloaded{[&](const Ready& ready) {
                                      if (ready.protocol != protocolVersion) {
                                          throw std::runtime_error(explainMismatch(options_.program, ready.protocol));
                                      }
                                      transcript_.sqliteVersion = ready.sqliteVersion;
                                  },
                                  [&](Report report) { transcript_.takeReport(std::move(report)); },
                                  [](const Breakdown& breakdown) { throw std::runtime_error(breakdown.message); }},
                       decodeEvent(process_->readLine().toStdString(), transcript_.state()));
        } catch (const std::exception& error) {
            fail(error.what());
            return;
        }
    }
    sendNext();
    emit changed();
}

void SandboxRun::fail(std::string why) {
    failure_ = std::move(why);
    dismissRunner();
    emit changed();
}

// Once its input is closed, the runner deletes its folder and ends by itself.
void SandboxRun::dismissRunner() {
    QProcess* runner = std::exchange(process_, nullptr);
    if (!runner) {
        return;
    }
    runner->disconnect(this);
    runner->closeWriteChannel();
    connect(runner, &QProcess::finished, runner, &QObject::deleteLater);
    if (runner->state() == QProcess::NotRunning) {
        runner->deleteLater();
    }
}

} // namespace pragmascope::sandbox
