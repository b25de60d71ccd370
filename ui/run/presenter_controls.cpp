#include "ui/run/presenter_controls.h"

#include "ui/run/run_page.h"
#include "ui/setup/experiment_draft.h"
#include "ui/setup/setting_row.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <span>

namespace pragmascope {

QWidget* makePresenterControls(RunPage& page, ExperimentDraft& draft) {
    constexpr std::size_t mostChips = 4;
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(space::large, 0, bar);
    const std::vector<Key> chips = draft.chips();
    for (const Key& key : std::span(chips).first(std::min(chips.size(), mostChips))) {
        row->addWidget(new SettingRow(draft, key, SettingRow::Place::UpFront), 1, Qt::AlignTop);
    }
    QHBoxLayout* buttons = makeRow(6);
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
    return bar;
}

} // namespace pragmascope
