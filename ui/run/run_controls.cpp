#include "ui/run/run_controls.h"

#include "core/experiment/plan.h"
#include "core/settings/value_text.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/flow_layout.h"

#include <QMenu>
#include <QProgressBar>

#include <algorithm>

namespace pragmascope {

RunControls::RunControls(const ThemeManager& themes)
    : estimate_(new QWidget), cases_(makeLabel({}, TextStyle::Small, Tone::Muted)),
      length_(makeButton({}, ButtonKind::Link, "trialLength")), time_(makeLabel({}, TextStyle::Small, Tone::Muted)),
      status_(new ElidedLabel(themes, TextStyle::Small)), bar_(new QProgressBar), buttons_(makeRow(space::small)),
      run_(makeButton("Run", ButtonKind::Primary, "run")),
      live_(makeButton("Play live", ButtonKind::Plain, "playLive")),
      capacity_(makeButton("Capacity", ButtonKind::Plain, "capacity")),
      stop_(makeButton("Stop", ButtonKind::Primary, "stop")), pause_(makeButton("Pause", ButtonKind::Plain, "pause")) {
    status_->setObjectName("status");
    bar_->setAccessibleName("Progress");
    bar_->setRange(0, 250);
    bar_->setTextVisible(false);
    pause_->setCheckable(true);
    offerCommand(PageCommand::Run, run_, "Measure every case");
    offerCommand(PageCommand::PlayLive, live_, "Run until you stop it, and change settings meanwhile");
    offerCommand(PageCommand::Capacity, capacity_, "Find the highest rate at which your requirements hold");
    offerCommand(PageCommand::Stop, stop_, "Stop, and keep what has been measured");

    cases_->setObjectName("cases");
    time_->setObjectName("timeToRun");
    length_->setToolTip("Choose how long each case is measured, and how often");
    addMenuTo(length_, std::bind_front(&RunControls::fillLengthMenu, this));
    auto* parts = new FlowLayout(3);
    estimate_->setLayout(parts);
    for (QWidget* part : std::initializer_list<QWidget*>{cases_, length_, time_}) {
        part->setFixedHeight(16);
        parts->addWidget(part);
    }
    for (QPushButton* button : {run_, live_, capacity_, stop_, pause_}) {
        button->setFixedHeight(38);
        buttons_->addWidget(button, 1);
    }
    QSizePolicy keepsItsRoom = bar_->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    bar_->setSizePolicy(keepsItsRoom);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addWidget(estimate_);
    column->addWidget(status_);
    column->addWidget(bar_);
    column->addLayout(buttons_);

    connect(run_, &QPushButton::clicked, this, &RunControls::runRequested);
    connect(live_, &QPushButton::clicked, this, &RunControls::liveRequested);
    connect(capacity_, &QPushButton::clicked, this, &RunControls::capacityRequested);
    connect(stop_, &QPushButton::clicked, this, &RunControls::stopRequested);
    connect(pause_, &QPushButton::clicked, this, &RunControls::pauseToggled);
    connect(pause_, &QPushButton::toggled, this, [this](bool paused) {
        pause_->setText(paused ? "Resume" : "Pause");
        pause_->setAccessibleName(pause_->text());
    });
}

void RunControls::showIdle(const Experiment& experiment, const std::string& host) {
    const Key duration = Key::of(Section::Run, "duration");
    lengths_ = experiment.valuesOf(duration);
    rounds_ = experiment.rounds();
    const TrialSpec first = trialOf(experiment, cellsOf(experiment).front().settings);
    const std::string length = lengths_.size() > 1 ? "varied lengths"
                                                   : (first.workload.endsEarly() ? "up to " : "") +
                                                         chipText(*duration.setting, lengths_.front()) + " each";
    cases_->setText(qt(describeCases(experiment) + " ·"));
    length_->setText(qt(length + " ▾"));
    length_->setAccessibleName(qt("Length of a trial: " + length));
    time_->setText(
        qt("· " + describeTimeToRun(experiment) + (first.dataset.builtIn() ? "" : " once the data is ready")));
    status_->setText(host.empty() ? "" : qt("On " + host));
    bar_->hide();
    idle_ = true;
    showTexts();
    showButtons({run_, live_, capacity_});
}

void RunControls::fillLengthMenu(QMenu& menu) {
    const auto offer = [&](const Key& key, const Value& value, const std::string& text, bool current) {
        QAction* action = menu.addAction(qt(text), this, [this, key, value] { emit procedureChosen({key, value}); });
        action->setCheckable(true);
        action->setChecked(current);
    };
    const Key duration = Key::of(Section::Run, "duration");
    std::vector<Duration> lengths{1s, 2s, 5s, 10s, 30s, 1min};
    addIfNew(lengths, std::get<Duration>(lengths_.front()));
    std::ranges::sort(lengths);
    for (const Duration length : lengths) {
        offer(duration, length, chipText(*duration.setting, length) + " for each case", lengths_ == Values{length});
    }
    menu.addSeparator();
    for (const std::int64_t rounds : {1, 3, 5}) {
        offer(Key::of(Section::Run, "rounds"), rounds, formatCount(rounds, "round"), rounds == rounds_);
    }
}

void RunControls::setFolded(bool folded) {
    folded_ = folded;
    buttons_->setDirection(folded ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    live_->setText(folded ? "Live" : "Play live");
    capacity_->setText(folded ? "Limit" : "Capacity");
    showTexts();
}

void RunControls::showTexts() {
    estimate_->setVisible(idle_ && !folded_);
    status_->setVisible(!folded_ && (!idle_ || !status_->text().isEmpty()));
}

void RunControls::showRunning(Mode mode) {
    pause_->setChecked(false);
    idle_ = false;
    showTexts();
    if (mode == Mode::Live) {
        showButtons({stop_, pause_});
    } else {
        showButtons({stop_});
    }
}

void RunControls::togglePause() {
    pause_->click();
}

void RunControls::showProgress(const RunProgress& progress) {
    status_->setText(qt((progress.timeLeft ? roughly(*progress.timeLeft) + " left · " : "") + progress.activity));
    bar_->setVisible(progress.fraction.has_value());
    bar_->setValue(static_cast<int>(progress.fraction.value_or(0) * bar_->maximum()));
}

void RunControls::showButtons(std::initializer_list<QPushButton*> shown) {
    for (QPushButton* button : shown) {
        button->show();
    }
    for (QPushButton* button : {run_, live_, capacity_, stop_, pause_}) {
        if (std::ranges::count(shown, button) == 0) {
            // The keyboard stays here as Run turns into Stop and back.
            if (button->hasFocus()) {
                (*shown.begin())->setFocus();
            }
            button->hide();
        }
    }
}

} // namespace pragmascope
