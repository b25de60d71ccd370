#include "ui/view/comparison_menu.h"

#include "core/settings/value_text.h"
#include "ui/cell_charts/drawings.h"
#include "ui/widgets/controls.h"

namespace pragmascope {

void ComparisonMenu::showChoicesOf(const Experiment& experiment) {
    const auto entry = [](const std::string& text) { return menuEntryOf(qt(text)); };
    clear();
    for (const Axis* axis : variedAxesOf(experiment)) {
        addSeparator();
        addAction(entry(titleOf(axis->key)))->setEnabled(false);
        for (std::size_t position = 0; position < axis->values.size(); ++position) {
            const Value& value = axis->values[position];
            QAction* action = addAction(entry("Against " + labelText(axis->key, value)));
            action->setCheckable(true);
            action->setChecked(axis == experiment.comparedAxis() && position == experiment.baselinePosition());
            // The connection is queued, since a choice refills this menu.
            connect(
                action, &QAction::triggered, this, [this, key = axis->key, value] { emit chosen(key, value); },
                Qt::QueuedConnection);
        }
    }
}

} // namespace pragmascope
