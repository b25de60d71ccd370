#include "ui/run/run_controls.h"

#include "core/experiment/plan.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QProgressBar>

#include <algorithm>

namespace pragmascope {

RunControls::RunControls(const ThemeManager& themes)
    : status_(new ElidedLabel(themes, TextStyle::Small)), bar_(new QProgressBar),
      run_(makeButton("Run", ButtonKind::Primary, "run")),
      live_(makeButton("Play live", ButtonKind::Plain, "playLive")),
      stop_(makeButton("Stop", ButtonKind::Primary, "stop")), pause_(makeButton("Pause", ButtonKind::Plain, "pause")) {
    status_->setObjectName("status");
    bar_->setAccessibleName("Progress");
    bar_->setRange(0, 250);
    bar_->setTextVisible(false);
    pause_->setCheckable(true);
    offerCommand(PageCommand::Run, run_, "Measure every cell in turn");
    offerCommand(PageCommand::PlayLive, live_, "Run without end, while the chips act at once");
    offerCommand(PageCommand::Stop, stop_, "Stop, and keep what has been measured");

    QHBoxLayout* buttons = makeRow(space::small);
    for (QPushButton* button : {run_, live_, stop_, pause_}) {
        button->setFixedHeight(38);
        buttons->addWidget(button, 1);
    }
    QSizePolicy keepsItsRoom = bar_->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    bar_->setSizePolicy(keepsItsRoom);
    QVBoxLayout* column = makeColumn(space::tiny, 0, this);
    column->addWidget(status_);
    column->addWidget(bar_);
    column->addLayout(buttons);

    connect(run_, &QPushButton::clicked, this, &RunControls::runRequested);
    connect(live_, &QPushButton::clicked, this, &RunControls::liveRequested);
    connect(stop_, &QPushButton::clicked, this, &RunControls::stopRequested);
    connect(pause_, &QPushButton::clicked, this, &RunControls::pauseToggled);
    connect(pause_, &QPushButton::toggled, this, [this](bool paused) {
        pause_->setText(paused ? "Resume" : "Pause");
        pause_->setAccessibleName(pause_->text());
    });
}

void RunControls::showIdle(const QString& size) {
    showProgress({size.toStdString()});
    showButtons({run_, live_});
}

void RunControls::showRunning(Mode mode) {
    pause_->setChecked(false);
    if (mode == Mode::Live) {
        showButtons({stop_, pause_});
    } else {
        showButtons({stop_});
    }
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
    for (QPushButton* button : {run_, live_, stop_, pause_}) {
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
