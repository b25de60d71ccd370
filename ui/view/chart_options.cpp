#include "ui/view/chart_options.h"

#include "core/summaries/summary_table.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QComboBox>

namespace pragmascope {

ChartOptions::ChartOptions(const ThemeManager& themes)
    : group_(makeComboBox("Group that the lines show", "timelineGroup")),
      cellChart_(makeComboBox("Kind of chart", "cellChart")),
      metric_(makeComboBox("Figure that the chart shows", "metric")),
      workersGroup_(makeComboBox("Group whose threads are shown", "workersGroup")),
      overTime_(makeSmallButton("Over time", ButtonKind::Chip, "causeView:over-time")),
      capture_(makeButton("Capture now", ButtonKind::Link, "capture")),
      note_(new ElidedLabel(themes, TextStyle::Caption)) {
    capture_->setToolTip("Replace this trial's lanes with the next 0.4 s");
    QHBoxLayout* row = makeRow(space::small, 0, this);
    row->setContentsMargins(space::small, space::tiny, space::small, 0);
    row->addWidget(overTime_);
    for (QComboBox* choice : {group_, cellChart_, metric_, workersGroup_}) {
        choice->setProperty("kind", "compact");
        choice->setFixedWidth(choice == metric_ ? 200 : 130);
        choice->setMaxVisibleItems(16);
        row->addWidget(choice);
        connect(choice, &QComboBox::activated, this, [this, choice] {
            if (choice == cellChart_) {
                listMetrics();
            }
            emit changed();
        });
    }
    row->addWidget(note_, 1);
    row->addWidget(capture_);
    connect(overTime_, &QPushButton::clicked, this, &ChartOptions::changed);
    connect(capture_, &QPushButton::clicked, this, &ChartOptions::captureRequested);
}

void ChartOptions::setResult(const Result& result) {
    result_ = &result;
    for (QComboBox* choice : {group_, cellChart_, metric_, workersGroup_}) {
        choice->clear();
    }
    group_->addItems(qtList(result.experiment.groups));
    setGroup(chartedGroupOf(result));
    relist();
}

void ChartOptions::relist() {
    const QString chart = cellChart_->currentText();
    cellChart_->clear();
    cellCharts_.clear();
    for (const CellChart kind : allCellCharts) {
        if (!metricsOf(*result_, kind).empty()) {
            cellCharts_.push_back(kind);
            cellChart_->addItem(nameOf(kind));
        }
    }
    cellChart_->setCurrentText(chart);
    listMetrics();

    const QString workers = workersGroup_->currentText();
    rivalGroups_ = groupsWithRivalWorkers(*result_);
    workersGroup_->clear();
    for (const std::size_t group : rivalGroups_) {
        workersGroup_->addItem(qt(result_->experiment.groups[group]));
    }
    workersGroup_->setCurrentText(workers);
}

void ChartOptions::listMetrics() {
    const QString chosen = metric_->currentText();
    const CellChart kind = cellCharts_.empty() ? CellChart::Bars : cellCharts_.at(cellChart_->currentIndex());
    metrics_ = metricsOf(*result_, kind);
    metric_->clear();
    for (const Metric& metric : metrics_) {
        metric_->addItem(captionOf(*result_, kind, metric));
    }
    metric_->setCurrentText(chosen);
}

void ChartOptions::showFor(const ChartTab& tab) {
    using View = ChartTab::View;
    const auto isOf = [&](CauseView causeView) { return tab.view == View::Causes && tab.causeView == causeView; };
    const bool ofOneGroup = (tab.view == View::Timeline && !tab.group) || isOf(CauseView::Cache) ||
                            (isOf(CauseView::TimeSplit) && sharesOverTime());
    group_->setVisible(ofOneGroup && group_->count() > 1);
    cellChart_->setVisible(tab.view == View::Cells);
    metric_->setVisible(tab.view == View::Cells);
    workersGroup_->setVisible(tab.view == View::Workers && rivalGroups_.size() > 1);
    overTime_->setVisible(isOf(CauseView::TimeSplit));
    capture_->setVisible(isOf(CauseView::Lanes) && result_->status == Status::Running && !result_->watch());
    setVisible(!group_->isHidden() || (tab.view != View::Timeline && !isOf(CauseView::Statements) &&
                                       !isOf(CauseView::Wal) && !isOf(CauseView::Cache)));
}

void ChartOptions::setNote(const QString& note) {
    note_->setText(note);
}

std::size_t ChartOptions::group() const {
    return group_->currentIndex();
}

void ChartOptions::setGroup(std::size_t group) {
    group_->setCurrentIndex(static_cast<int>(group));
}

Figure::Cells ChartOptions::cells() const {
    return metrics_.empty()
               ? Figure::Cells()
               : Figure::Cells{cellCharts_.at(cellChart_->currentIndex()), metrics_.at(metric_->currentIndex())};
}

std::size_t ChartOptions::workersGroup() const {
    return rivalGroups_.at(workersGroup_->currentIndex());
}

bool ChartOptions::sharesOverTime() const {
    return overTime_->isChecked();
}

void ChartOptions::setSharesOverTime(bool overTime) {
    overTime_->setChecked(overTime);
}

} // namespace pragmascope
