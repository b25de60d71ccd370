#include "ui/view/chart_card.h"

#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "core/support/spelling.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/cell_charts/drawings.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/figures/cause_views.h"
#include "ui/lanes/lanes_chart.h"
#include "ui/timeline/cause_strips.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/view/cause_view_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/text_views.h"

#include <QButtonGroup>
#include <QScrollArea>
#include <QStackedLayout>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr std::size_t mostGroupTabs = 4;
constexpr int widestTabText = 100;

} // namespace

ChartCard::ChartCard(const ThemeManager& themes)
    : themes_(themes), tabRow_(makeRow(2)), tabButtons_(new QButtonGroup(this)),
      note_(new ElidedLabel(themes, TextStyle::Caption)),
      timelineGroup_(makeComboBox("Group that the lines show", "timelineGroup")),
      cellChart_(makeComboBox("Kind of chart", "cellChart")),
      metric_(makeComboBox("Figure that the chart shows", "metric")),
      workersGroup_(makeComboBox("Group whose workers are shown", "workersGroup")), causeViews_(new CauseViewBar),
      pages_(new QStackedLayout), timeline_(new TimelineChart(themes)), cellsPage_(new QWidget),
      key_(new ElidedLabel(themes, TextStyle::Caption)), drawing_(new DrawingView), timeSplit_(new DrawingView),
      lanes_(new LanesChart(themes)), workers_(new WorkerChart(themes)), about_(new MarkdownView),
      unobserved_(makeParagraph({}, TextStyle::Body, Tone::Secondary)) {
    unobserved_->setObjectName("unobserved");
    unobserved_->setAlignment(Qt::AlignCenter);
    setSurface(this, Surface::Card);
    about_->setObjectName("explanation");
    about_->setAccessibleName("About the experiment");
    timeSplit_->setObjectName("timeSplit");
    QVBoxLayout* lanesColumn = makeColumn(0);
    lanesColumn->addWidget(lanes_);
    lanesPage_ = makeScrollArea(lanesColumn);
    QHBoxLayout* top = makeRow(space::medium);
    top->setContentsMargins(2, 2, 2, 0);
    top->addLayout(tabRow_);
    top->addWidget(note_, 1);
    key_->setContentsMargins(space::medium, 0, 0, 0);
    QVBoxLayout* cellsColumn = makeColumn(0, 0, cellsPage_);
    cellsColumn->addWidget(key_);
    cellsColumn->addWidget(drawing_, 1);
    for (QComboBox* choice : {timelineGroup_, cellChart_, metric_, workersGroup_}) {
        choice->setProperty("kind", "compact");
        choice->setFixedWidth(choice == metric_ ? 210 : 130);
        choice->setMaxVisibleItems(16);
        top->addWidget(choice);
    }
    QVBoxLayout* column = makeColumn(0, space::tiny, this);
    column->addLayout(top);
    column->addWidget(causeViews_);
    column->addLayout(pages_, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{timeline_, cellsPage_, timeSplit_, lanesPage_, workers_,
                                                         about_, unobserved_}) {
        pages_->addWidget(each);
    }

    connect(tabButtons_, &QButtonGroup::idClicked, this, [this](int index) { showTab(tabs_.at(index)); });
    connect(timelineGroup_, &QComboBox::activated, this, [this] { showTab({view()}); });
    connect(causeViews_, &CauseViewBar::changed, this, [this] { showTab({View::Causes}); });
    connect(causeViews_, &CauseViewBar::captureRequested, this, &ChartCard::captureRequested);
    connect(cellChart_, &QComboBox::activated, this, [this] {
        listMetrics();
        refreshFigures();
    });
    connect(metric_, &QComboBox::activated, this, &ChartCard::refreshFigures);
    connect(workersGroup_, &QComboBox::activated, this, &ChartCard::refreshFigures);
    connect(timeline_, &TimelineChart::cellClicked, this, &ChartCard::cellClicked);
}

void ChartCard::setResult(const Result& result) {
    const bool planned = result.status == Status::Pending;
    const bool samePlan = planned && plannedTitle_ == result.experiment.title;
    // Whoever is looking for causes wants those of the next result too.
    const bool staysOnCauses = !planned && result_ && view() == View::Causes;
    const Tab before = samePlan || staysOnCauses ? tabs_.at(tabButtons_->checkedId()) : Tab{View::About};
    plannedTitle_ = planned ? std::optional(result.experiment.title) : std::nullopt;
    result_ = &result;
    group_ = leadingGroupOf(result);
    timeline_->setResult(result, group_);
    selectedCell_.reset();
    lanes_->showLanes(result, selectedCell_);
    workers_->setWorkers(nullptr, 0);
    about_->showMarkdown(qt(result.experiment.about));
    listChoices();
    listTabs();
    const bool tabEach = result.experiment.groups.size() <= mostGroupTabs;
    showTab((planned || staysOnCauses) && std::ranges::count(tabs_, before) > 0
                ? before
                : Tab{View::Timeline, tabEach ? std::optional(group_) : std::nullopt});
}

void ChartCard::listChoices() {
    rivalGroups_ = groupsWithRivalWorkers(*result_);
    for (QComboBox* choice : {timelineGroup_, cellChart_, metric_, workersGroup_}) {
        choice->clear();
    }
    listCellCharts();
    for (const std::string& group : result_->experiment.groups) {
        timelineGroup_->addItem(qt(capitalised(group)));
    }
    timelineGroup_->setCurrentIndex(static_cast<int>(group_));
    for (const std::size_t group : rivalGroups_) {
        workersGroup_->addItem(timelineGroup_->itemText(static_cast<int>(group)));
    }
}

void ChartCard::listCellCharts() {
    const QString chosen = cellChart_->currentText();
    cellChart_->clear();
    cellCharts_.clear();
    for (const CellChart kind : allCellCharts) {
        if (!metricsOf(*result_, kind).empty()) {
            cellCharts_.push_back(kind);
            cellChart_->addItem(nameOf(kind));
        }
    }
    cellChart_->setCurrentText(chosen);
    listMetrics();
}

void ChartCard::listMetrics() {
    const QString chosen = metric_->currentText();
    const CellChart kind = cellCharts_.at(cellChart_->currentIndex());
    metrics_ = metricsOf(*result_, kind);
    metric_->clear();
    for (const Metric& metric : metrics_) {
        metric_->addItem(captionOf(*result_, kind, metric));
    }
    metric_->setCurrentText(chosen);
}

void ChartCard::listTabs() {
    for (QAbstractButton* button : tabButtons_->buttons()) {
        tabButtons_->removeButton(button);
    }
    removeWidgets(tabRow_);
    tabs_.clear();
    const auto add = [&](const Tab& tab, const QString& text, const QString& name) {
        QPushButton* button = makeButton(text, ButtonKind::Tab, name);
        if (tab.group) {
            button->setText(button->fontMetrics().elidedText(button->text(), Qt::ElideMiddle, widestTabText));
        }
        button->setMinimumWidth(1);
        tabButtons_->addButton(button, tabRow_->count());
        tabRow_->addWidget(button);
        tabs_.push_back(tab);
    };
    const std::vector<std::string>& groups = result_->experiment.groups;
    if (!result_->experiment.about.empty()) {
        add({View::About}, "About", "aboutTab");
    }
    if (groups.size() > mostGroupTabs) {
        add({View::Timeline}, "Over time", "timelineTab");
    } else {
        for (std::size_t group = 0; group < groups.size(); ++group) {
            add({View::Timeline, group}, qt(capitalised(groups[group])), "tab:" + qt(groups[group]));
        }
    }
    add({View::Cells}, "Cells", "cellsTab");
    const std::vector<CauseView> causeViews = causeViewsOf(*result_);
    causeViews_->offer(causeViews);
    if (!causeViews.empty()) {
        add({View::Causes}, "Causes", "causesTab");
    } else if (const auto beyond =
                   std::ranges::find_if(result_->cells, &TrialSpec::goesBeyondSqlite, &CellResult::spec);
               beyond != result_->cells.end()) {
        add({View::Unobserved}, "Causes", "unobservedTab");
        unobserved_->setText(qt(whyUnobserved(*beyond)));
    }
    if (!rivalGroups_.empty()) {
        add({View::Workers}, "Commits by worker", "workersTab");
    }
    orderTabsAsLaidOut(this);
}

void ChartCard::showTab(const Tab& tab) {
    tabButtons_->button(static_cast<int>(std::ranges::find(tabs_, tab) - tabs_.begin()))->setChecked(true);
    pages_->setCurrentWidget(pageOf(tab.view));
    const bool ofCauses = tab.view == View::Causes;
    const bool onTheTimeAxis = pages_->currentWidget() == timeline_;
    causeViews_->setVisible(ofCauses);
    timelineGroup_->setVisible(onTheTimeAxis && !tab.group && timelineGroup_->count() > 1 &&
                               (!ofCauses || causeViews_->chosen() != CauseView::Wal));
    cellChart_->setVisible(tab.view == View::Cells);
    metric_->setVisible(tab.view == View::Cells);
    workersGroup_->setVisible(tab.view == View::Workers && rivalGroups_.size() > 1);
    QString note;
    if (onTheTimeAxis) {
        const bool severalRounds = result_->mode == Mode::Cells && result_->experiment.rounds() > 1;
        note = severalRounds ? "The lines are each cell's latest round" : "";
        group_ = tab.group.value_or(timelineGroup_->currentIndex());
        timelineGroup_->setCurrentIndex(static_cast<int>(group_));
        timeline_->setView(group_, ofCauses ? stripsOf(causeViews_->chosen()) : std::vector<Strip>());
        emit groupChanged();
    } else if (tab.view == View::Workers) {
        note = qt(workerChartKey);
    } else if (plannedTitle_) {
        note = "Click Run to measure it here.";
    } else if (ofCauses && selectedCell_ && !result_->cells.at(*selectedCell_).spec.probe) {
        note = qt(whyUnobserved(result_->cells[*selectedCell_]));
    } else if (ofCauses) {
        note = causeViews_->chosen() == CauseView::Lanes
                   ? "Scroll to zoom, double-click to reset · point at a wait for "
                     "its holder · spans include waits for a core"
                   : "Shares of each group's threads' time · other: not measured";
    }
    note_->setText(note);
    refreshFigures();
}

QWidget* ChartCard::pageOf(View view) const {
    switch (view) {
    case View::Cells:
        return cellsPage_;
    case View::Workers:
        return workers_;
    case View::About:
        return about_;
    case View::Unobserved:
        return unobserved_;
    case View::Causes:
        if (stripsOf(causeViews_->chosen()).empty()) {
            return causeViews_->chosen() == CauseView::Lanes ? lanesPage_ : timeSplit_;
        }
        break;
    case View::Timeline:
        break;
    }
    return timeline_;
}

void ChartCard::showEvidence(Finding::EvidenceView showing) {
    if (std::ranges::count(tabs_, Tab{View::Causes}) > 0) {
        causeViews_->choose(showing.causeView);
        lanes_->showEverything();
        timeline_->resetView();
        timelineGroup_->setCurrentIndex(static_cast<int>(showing.group));
        showTab({View::Causes});
    }
}

void ChartCard::refreshCauses() {
    causeViews_->setRunning(result_->status == Status::Running);
    lanes_->showLanes(*result_, selectedCell_);
    if (pages_->currentWidget() == timeSplit_) {
        timeSplit_->setDrawing(drawTimeSplit(*result_), themes_.theme());
    }
}

void ChartCard::showAbout() {
    if (std::ranges::count(tabs_, Tab{View::About}) > 0) {
        showTab({View::About});
    }
}

void ChartCard::refreshTimeline() {
    timeline_->refresh();
    refreshCauses();
}

void ChartCard::refreshFigures() {
    // Live play can give a lone writer rivals, and never takes a cell away.
    if (result_->mode == Mode::Live && groupsWithRivalWorkers(*result_) != rivalGroups_) {
        const Tab shown = tabs_.at(tabButtons_->checkedId());
        listChoices();
        listTabs();
        showTab(shown);
    } else if (view() == View::Cells) {
        drawing_->setDrawing(drawingOf(*result_, cells().kind, cells().metric), themes_.theme());
        const Drawing& drawing = drawing_->drawing();
        key_->setText(drawing.title == metric_->currentText() ? drawing.key : drawing.title + " · " + drawing.key);
    } else if (view() == View::Workers) {
        workers_->setWorkers(result_, workersGroup());
    } else if (view() == View::Causes) {
        refreshCauses();
    }
}

void ChartCard::setSelectedCell(std::optional<std::size_t> cell) {
    selectedCell_ = cell;
    timeline_->setSelectedCell(cell);
    lanes_->showLanes(*result_, cell);
}

Figure::Stack ChartCard::stack() const {
    return {.group = group_, .range = timeline_->range()};
}

Figure::Cells ChartCard::cells() const {
    return {cellCharts_.at(cellChart_->currentIndex()), metrics_.at(metric_->currentIndex())};
}

Figure::Lanes ChartCard::lanes() const {
    return {selectedCell_, lanes_->zoomedRange()};
}

Figure::Chart ChartCard::chart() const {
    if (view() == View::Causes) {
        return chartOf(causeViews_->chosen(), group_, selectedCell_);
    }
    if (view() == View::Workers) {
        return Figure::Workers{workersGroup()};
    }
    return view() == View::Cells ? Figure::Chart(cells()) : Figure::Chart(stack());
}

ChartCard::View ChartCard::view() const {
    return tabs_.at(tabButtons_->checkedId()).view;
}

std::size_t ChartCard::workersGroup() const {
    return rivalGroups_.at(workersGroup_->currentIndex());
}

} // namespace pragmascope
