#include "ui/run/presenter_controls.h"

#include "core/driver/live_run.h"
#include "ui/run/run_page.h"
#include "ui/setup/experiment_draft.h"
#include "ui/setup/setting_row.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace pragmascope {

QWidget* makePresenterControls(RunPage& page, ExperimentDraft& draft) {
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(space::large, 0, bar);
    const std::vector<Key> chips = draft.chips();
    constexpr int mostColumns = 4;
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(space::small);
    grid->setVerticalSpacing(2);
    for (int place = 0; const Key& key : chips) {
        auto* setting = new SettingRow(draft, key, SettingRow::Place::UpFront);
        const int column = place % mostColumns;
        grid->addWidget(setting, place++ / mostColumns, column, Qt::AlignTop);
        // A column with wider chips gets more room, so that they need no second line.
        int width = 0;
        for (const QPushButton* chip : setting->findChildren<QPushButton*>()) {
            width += chip->isHidden() ? 0 : chip->sizeHint().width();
        }
        grid->setColumnStretch(column, std::max(grid->columnStretch(column), width));
    }
    row->addLayout(grid, 1);
    QVBoxLayout* buttons = makeColumn(6);
    row->addLayout(buttons);
    const auto add = [&](const char* text, ButtonKind kind, const char* name, void (RunPage::*action)()) {
        QPushButton* button = makeButton(text, kind, name);
        buttons->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, &page, action);
        const auto refresh = [button, &page, stops = action == &RunPage::stop] {
            button->setVisible(page.running() == stops);
        };
        QObject::connect(&page, &RunPage::runStarted, button, refresh);
        QObject::connect(&page, &RunPage::runFinished, button, refresh);
        refresh();
    };
    add("Run", ButtonKind::Primary, "run", &RunPage::runCells);
    add("Play live", ButtonKind::Plain, "playLive", &RunPage::playLive);
    add("Stop", ButtonKind::Primary, "stop", &RunPage::stop);

    QPushButton* pause = makeButton("Pause", ButtonKind::Plain, "pause");
    buttons->addWidget(pause);
    const auto refreshPause = [pause, &page] {
        const auto* live = page.running() ? dynamic_cast<LiveRun*>(page.run()) : nullptr;
        pause->setVisible(live != nullptr);
        pause->setText(live && live->paused() ? "Resume" : "Pause");
        pause->setAccessibleName(pause->text());
    };
    QObject::connect(pause, &QPushButton::clicked, &page, &RunPage::togglePause);
    QObject::connect(pause, &QPushButton::clicked, pause, refreshPause);
    QObject::connect(&page, &RunPage::runStarted, pause, refreshPause);
    QObject::connect(&page, &RunPage::runFinished, pause, refreshPause);
    refreshPause();
    return bar;
}

} // namespace pragmascope
