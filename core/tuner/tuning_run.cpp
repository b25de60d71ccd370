#include "core/tuner/tuning_run.h"

#include "core/tuner/advice.h"
#include "core/tuner/tuner.h"

namespace pragmascope {

/// This source lives on the tuner's thread, and reports to the TuningRun through the run's event loop.
class TuningRun::RunnerTrialSource : public TrialSource {
public:
    RunnerTrialSource(TuningRun& run, RunnerOptions options) : run_(run), launcher_(std::move(options)) {}

    Prepared prepare(const Experiment& experiment) override {
        Prepared prepared;
        const auto outcome = perform(Task::Prepare, trialOf(experiment, experiment.settings), [&](const Event& event) {
            if (const auto* machine = std::get_if<Environment>(&event)) {
                prepared.environment = *machine;
            } else if (const auto* ready = std::get_if<DatasetReady>(&event)) {
                prepared.datasetBytes = ready->bytes;
            } else if (const auto* progress = std::get_if<Progress>(&event)) {
                post([&run = run_, shown = datasetProgressOf(*progress)] { run.preparation_ = shown; });
            }
        });
        if (const auto* failure = std::get_if<Failed>(&outcome)) {
            failure->raise();
        }
        return prepared;
    }

    TrialRecord measure(const Experiment& experiment, int round) override {
        const TrialSpec spec = trialOf(experiment, experiment.settings, round);
        TrialRecord trial(round, experiment.groups.size(), spec.duration);
        const auto outcome = perform(Task::Measure, spec, [&](const Event& event) { trial.take(event); });
        if (const auto* failure = std::get_if<Failed>(&outcome); failure && failure->connectionLost) {
            failure->raise();
        }
        closeTrial(trial, outcome, experiment, spec.engine);
        return trial;
    }

    Duration elapsed() const override { return Clock::now() - run_.began_; }

    void show(const Tuning& tuning) override {
        post([&run = run_, tuning] {
            run.tuning_ = tuning;
            run.preparation_.reset();
        });
    }

    void tidyUp() {
        if (launcher_.needsSweeping()) {
            waitFor(*std::unique_ptr<RunnerProcess>(launcher_.newRunner(Task::Inspect, {}, nullptr)));
        }
    }

private:
    void post(std::function<void()> change) {
        QMetaObject::invokeMethod(&run_, [&run = run_, make = std::move(change)] {
            make();
            emit run.advanced();
        });
    }

    static RunnerProcess::Outcome waitFor(RunnerProcess& runner) {
        runner.start();
        return waitForOutcome(runner);
    }

    RunnerProcess::Outcome perform(Task task, const TrialSpec& trial,
                                   const std::function<void(const Event&)>& onEvent) {
        const std::unique_ptr<RunnerProcess> runner(launcher_.newRunner(task, trial, nullptr));
        const auto mustEnd = [this] { return run_.stopping_ || elapsed() > run_.request_.budget - 200ms; };
        QTimer watch;
        connect(&watch, &QTimer::timeout, runner.get(), [&] {
            if (mustEnd()) {
                runner->stop();
            }
        });
        watch.start(50ms);
        connect(runner.get(), &RunnerProcess::received, runner.get(), onEvent);
        const RunnerProcess::Outcome outcome = mustEnd() ? Done{Ending::Stopped} : waitFor(*runner);
        if (const auto* done = std::get_if<Done>(&outcome); done && done->ending == Ending::Stopped) {
            throw Stopped(!run_.stopping_);
        }
        return outcome;
    }

    TuningRun& run_;
    RunnerLauncher launcher_;
};

TuningRun::TuningRun(TuningRequest request, RunnerOptions options, QObject* parent)
    : QObject(parent), request_(std::move(request)), tuning_{.goal = request_.goal},
      thread_(QThread::create([this, where = std::move(options)] {
          RunnerTrialSource source(*this, where);
          const Tuning tuning = tune(request_, source);
          source.tidyUp();
          source.show(tuning);
      })) {
    connect(thread_.get(), &QThread::finished, this, &TuningRun::finished);
    thread_->start();
}

TuningRun::~TuningRun() {
    stop();
    thread_->wait();
}

RunProgress TuningRun::progress() const {
    if (stopping_) {
        return {"Stopping"};
    }
    const Duration used = std::min(Clock::now() - began_, request_.budget);
    const std::string stage(nameOf(tuning_.stage));
    return preparation_.value_or(RunProgress{
        stage + ": " + tuning_.activity, toSeconds(used) / toSeconds(request_.budget), request_.budget - used, stage});
}

} // namespace pragmascope
