#include "ui/sandbox/playhead.h"

#include "core/lessons/script.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {

Playhead::Playhead(SandboxRun& run) {
    stepTimer_.setInterval(700ms);
    connect(&stepTimer_, &QTimer::timeout, this, [this] {
        if (held_ < destination()) {
            ++*held_;
        } else if (run_->idle()) {
            stepTimer_.stop();
            held_.reset();
        }
        updateFocus();
    });
    connect(&motion_, &FrameMotion::valueChanged, this, &Playhead::moved);
    setRun(run);
}

Scene Playhead::scene() const {
    Focus focus = focus_;
    focus.motion = motion_.progress();
    return {run_->transcript(), connectionNames_, focus};
}

void Playhead::setRun(SandboxRun& run) {
    if (run_) {
        run_->disconnect(this);
    }
    run_ = &run;
    focus_ = {};
    leastConnections_.reset();
    listConnections();
    connect(run_, &SandboxRun::stepsChanged, this, &Playhead::listConnections);
    connect(run_, &SandboxRun::changed, this, &Playhead::updateFocus);
    headFor(std::nullopt, Pace::AtOnce);
}

std::size_t Playhead::destination() const {
    const Transcript& transcript = run_->transcript();
    if (stepLimit_ && *stepLimit_ <= transcript.stepsAnswered()) {
        // What was waited for says more than the wait.
        const std::size_t steps = *stepLimit_ > 1 && transcript.steps()[*stepLimit_ - 1].action == Action::Wait
                                      ? *stepLimit_ - 1
                                      : *stepLimit_;
        return steps == 0 ? 0 : transcript.lastMomentOf(steps - 1);
    }
    return std::max<std::size_t>(momentCount(), 1) - 1;
}

void Playhead::goTo(std::size_t moment) {
    moment = std::min(moment, std::max<std::size_t>(momentCount(), 1) - 1);
    if (moment == destination() && run_->idle()) {
        headFor(stepLimit_, Pace::AtOnce);
    } else {
        holdAt(moment);
    }
}

void Playhead::holdAt(std::size_t moment) {
    stepTimer_.stop();
    held_ = moment;
    updateFocus();
}

void Playhead::stepBy(int moments) {
    goTo(std::max<std::int64_t>(0, static_cast<std::int64_t>(focus_.moment) + moments));
}

void Playhead::headFor(std::optional<std::size_t> steps, Pace pace) {
    const std::size_t next = momentCount() == 0 ? 0 : destination() + 1;
    stepLimit_ = steps;
    held_.reset();
    stepTimer_.stop();
    if (pace == Pace::Stepwise) {
        held_ = next;
        stepTimer_.start();
    }
    updateFocus();
}

void Playhead::listConnections() {
    connectionNames_ = connectionNamesOf(run_->steps(), leastConnections_);
}

void Playhead::updateFocus() {
    const std::size_t moment = std::min(held_.value_or(destination()), std::max<std::size_t>(momentCount(), 1) - 1);
    if (moment != focus_.moment) {
        motion_.stop();
    }
    const std::vector<Moment>& moments = run_->transcript().moments();
    if (moment < moments.size() && moments[moment].outcome && std::exchange(lastEndShown_, moment) < moment) {
        motion_.begin(moments[moment]);
    }
    setFocus(moment == focus_.moment ? focus_ : Focus{moment});
}

void Playhead::setFocus(const Focus& focus) {
    focus_ = focus;
    emit changed();
}

void Playhead::addConnection() {
    leastConnections_ = connectionNames_.size() + 1;
    listConnections();
    updateFocus();
}

void Playhead::take(Step step) {
    const Transcript& transcript = run_->transcript();
    const std::vector<ConnectionState>& connections = transcript.state().connections;
    const auto running = std::ranges::find(connections, ConnectionActivity::Running, &ConnectionState::doing);
    // A crash does not queue behind a statement or a wait that may never end.
    if ((step.action == Action::Kill || step.action == Action::PowerCut) &&
        (transcript.settled() || running != connections.end())) {
        run_->takeFirst(std::move(step));
        if (running != connections.end()) {
            run_->interrupt(running->name);
        }
    } else {
        run_->take(std::move(step));
    }
    headFor(std::nullopt, Pace::AtOnce);
}

bool Playhead::type(const std::string& line) {
    try {
        if (std::optional<Step> step = StepReader(run_->steps()).read(replaceAll(decodeText(line), "\n", " "))) {
            take(std::move(*step));
        }
        return true;
    } catch (const InputError& error) {
        emit refused(qt(capitalised(error.what())));
        return false;
    }
}

void Playhead::interrupt(const std::string& connection) {
    run_->interrupt(connection);
    headFor(std::nullopt, Pace::AtOnce);
}

} // namespace pragmascope::sandbox
