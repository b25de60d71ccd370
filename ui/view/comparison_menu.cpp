#include "ui/view/comparison_menu.h"

#include "core/settings/value_text.h"
#include "core/summaries/captions.h"
#include "core/support/lists.h"
#include "ui/cell_charts/drawings.h"
#include "ui/widgets/controls.h"

namespace pragmascope {

void ComparisonMenu::showChoicesOf(const Result& result) {
    const Experiment& experiment = result.experiment;
    const auto addHeading = [this](const std::string& text) {
        addSeparator();
        addAction(menuEntryOf(qt(text)))->setEnabled(false);
    };
    const auto addChoice = [&](const std::string& text, const Axis& axis, std::size_t baseline, const Metric& metric) {
        QAction* action = addAction(menuEntryOf(qt(text)));
        action->setCheckable(true);
        action->setChecked(&axis == experiment.comparedAxis() && baseline == experiment.baselinePosition() &&
                           metric == experiment.headlineMetric());
        // The connection is queued, since a choice refills this menu.
        connect(
            action, &QAction::triggered, this,
            [this, key = axis.key, value = axis.values[baseline], metric] { emit chosen(key, value, metric); },
            Qt::QueuedConnection);
    };
    clear();
    for (const Axis* axis : variedAxesOf(experiment)) {
        addHeading(titleOf(axis->key));
        for (std::size_t position = 0; position < axis->values.size(); ++position) {
            addChoice("Against " + labelText(axis->key, axis->values[position]), *axis, position,
                      experiment.headlineMetric());
        }
    }
    if (const Axis* compared = experiment.comparedAxis()) {
        std::vector metrics{experiment.headlineMetric()};
        for (const std::string& group : experiment.groups) {
            addIfNew(metrics, Metric{group, &fieldNamed("ops_per_s")});
            addIfNew(metrics, Metric{group, &fieldNamed("p99_ms")});
        }
        addHeading("Figure");
        for (const Metric& metric : metrics) {
            addChoice(titleOf(result, metric), *compared, experiment.baselinePosition(), metric);
        }
    }
}

} // namespace pragmascope
