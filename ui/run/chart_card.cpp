#include "ui/run/chart_card.h"

#include "core/experiment/spelling.h"
#include "core/result/captions.h"
#include "core/result/summary_table.h"
#include "ui/charts/bar_chart.h"
#include "ui/charts/timeline_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QButtonGroup>
#include <QStackedLayout>

namespace pragmascope {
namespace {

std::vector<Metric> barMetricsOf(const Experiment& experiment) {
    std::vector<Metric> metrics;
    for (const std::string& group : experiment.groups) {
        for (const char* field : {"ops_per_s", "p99_ms", "busy_errors", "busy_waits"}) {
            metrics.push_back({group, &fieldNamed(field)});
        }
    }
    metrics.emplace_back();
    std::erase(metrics, experiment.headlineMetric());
    metrics.insert(metrics.begin(), experiment.headlineMetric());
    return metrics;
}

} // namespace

ChartCard::ChartCard(const ThemeManager& themes)
    : themes_(themes), tabRow_(makeRow(2)), tabs_(new QButtonGroup(this)),
      note_(new ElidedLabel(themes, TextStyle::Caption)),
      barMetric_(makeComboBox("Figure that the bars show", "barMetric")), stack_(new QStackedLayout),
      timeline_(new TimelineChart(themes)), bars_(new BarChart) {
    setSurface(this, Surface::Card);
    barMetric_->setProperty("kind", "compact");
    barMetric_->setMinimumWidth(190);
    QHBoxLayout* top = makeRow(space::medium);
    top->setContentsMargins(2, 2, 2, 0);
    top->addLayout(tabRow_);
    top->addWidget(note_, 1);
    top->addWidget(barMetric_);
    QVBoxLayout* column = makeColumn(0, space::tiny, this);
    column->addLayout(top);
    column->addLayout(stack_, 1);
    stack_->addWidget(timeline_);
    stack_->addWidget(bars_);

    connect(tabs_, &QButtonGroup::idClicked, this, &ChartCard::showTab);
    connect(barMetric_, &QComboBox::activated, this, &ChartCard::refreshBars);
    connect(timeline_, &TimelineChart::cellClicked, this, &ChartCard::cellClicked);
}

void ChartCard::setResult(const Result& result) {
    result_ = &result;
    group_ = leadingGroupOf(result);
    timeline_->setResult(result, group_);

    barMetrics_ = barMetricsOf(result.experiment);
    barMetric_->clear();
    for (const Metric& metric : barMetrics_) {
        barMetric_->addItem(qt(titleOf(result, metric)));
    }
    for (QAbstractButton* tab : tabs_->buttons()) {
        tabs_->removeButton(tab);
    }
    removeWidgets(tabRow_);
    const auto addTab = [&](const QString& text, const QString& name) {
        QPushButton* tab = makeButton(text, ButtonKind::Tab, name);
        tab->setMinimumWidth(1);
        tabs_->addButton(tab, tabRow_->count());
        tabRow_->addWidget(tab);
    };
    for (const std::string& group : result.experiment.groups) {
        addTab(qt(capitalised(group)), "tab:" + qt(group));
    }
    addTab("Bars", "barsTab");
    tabs_->button(static_cast<int>(group_))->click();
}

void ChartCard::showTab(int tab) {
    const bool isBars = tab == std::ssize(result_->experiment.groups);
    stack_->setCurrentWidget(isBars ? static_cast<QWidget*>(bars_) : timeline_);
    barMetric_->setVisible(isBars);
    const bool severalRounds = result_->mode == Mode::Cells && result_->experiment.rounds() > 1;
    note_->setText(severalRounds && !isBars ? "The lines are each cell's latest round" : "");
    if (isBars) {
        refreshBars();
    } else {
        group_ = tab;
        timeline_->setGroup(group_);
    }
}

void ChartCard::refreshTimeline() {
    timeline_->refresh();
}

void ChartCard::refreshBars() {
    if (showsBars()) {
        bars_->setBars(*result_, bars().metric, themes_.theme());
    }
}

void ChartCard::setSelectedCell(std::optional<std::size_t> cell) {
    timeline_->setSelectedCell(cell);
}

Figure::Lanes ChartCard::lanes() const {
    return {.group = group_, .range = timeline_->range()};
}

Figure::Bars ChartCard::bars() const {
    return {barMetrics_.at(barMetric_->currentIndex())};
}

bool ChartCard::showsBars() const {
    return stack_->currentWidget() == bars_;
}

} // namespace pragmascope
