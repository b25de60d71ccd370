#include "ui/view/chart_card.h"

#include "core/summaries/captions.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/cell_charts/drawings.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/figures/cause_views.h"
#include "ui/lanes/lanes_chart.h"
#include "ui/statements/statements_view.h"
#include "ui/timeline/cause_strips.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/view/chart_menu.h"
#include "ui/view/chart_options.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QContextMenuEvent>
#include <QMenu>
#include <QProgressBar>
#include <QScrollArea>
#include <QStackedLayout>

#include <algorithm>

namespace pragmascope {

ChartCard::ChartCard(const ThemeManager& themes)
    : themes_(themes), tabRow_(makeRow(0)), tabButtons_(new QButtonGroup(this)), layouts_(new QButtonGroup(this)),
      menuButton_(makeSmallButton("Charts ▾", ButtonKind::Plain, "chartMenu")), options_(new ChartOptions(themes)),
      pages_(new QStackedLayout), timeline_(new TimelineChart(themes)), drawing_(new DrawingView),
      timeSplit_(new DrawingView), lanes_(new LanesChart(themes)), workers_(new WorkerChart(themes)),
      statements_(new StatementsView(themes)), unobserved_(makeParagraph({}, TextStyle::Body, Tone::Secondary)),
      activity_(makeParagraph({}, TextStyle::Title)), progress_(new QProgressBar), progressPage_(makeProgressPage()) {
    setObjectName("charts");
    setSurface(this, Surface::Card);
    unobserved_->setObjectName("unobserved");
    unobserved_->setAlignment(Qt::AlignCenter);
    timeSplit_->setObjectName("timeSplit");
    QVBoxLayout* lanesColumn = makeColumn(0);
    lanesColumn->addWidget(lanes_);
    lanesPage_ = makeScrollArea(lanesColumn);

    QVBoxLayout* column = makeColumn(0, space::tiny, this);
    column->addLayout(makeTopRow());
    column->addWidget(options_);
    column->addLayout(pages_, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{timeline_, drawing_, timeSplit_, lanesPage_, workers_,
                                                         statements_, unobserved_, progressPage_}) {
        pages_->addWidget(each);
    }

    connect(tabButtons_, &QButtonGroup::idClicked, this, [this] { showTab(tab().name); });
    connect(options_, &ChartOptions::changed, this, [this] { showTab(tab().name); });
    connect(options_, &ChartOptions::captureRequested, this, &ChartCard::captureRequested);
    connect(timeline_, &TimelineChart::cellClicked, this, &ChartCard::cellClicked);
}

QLayout* ChartCard::makeTopRow() {
    QHBoxLayout* top = makeRow(space::tiny);
    top->setContentsMargins(2, 2, 2, 2);
    top->addLayout(tabRow_);
    top->addStretch();
    for (const auto& [layout, text] :
         {std::pair(ChartLayout::Overlaid, "Overlaid"), std::pair(ChartLayout::InTurn, "In turn")}) {
        QPushButton* chip = makeSmallButton(text, ButtonKind::Chip, "layout:" + qt(nameOf(layout)));
        layouts_->addButton(chip, static_cast<int>(layout));
        top->addWidget(chip);
    }
    top->addWidget(menuButton_);
    menuButton_->setAccessibleName("Charts");
    menuButton_->setToolTip("Choose what the charts show, and add notes. Exports and the presentation follow");
    addMenuTo(menuButton_, [this](QMenu& menu) { fillMenu(menu, std::nullopt); });
    connect(layouts_, &QButtonGroup::idClicked, this, [this](int layout) {
        ChartChoices choices = result_->charts;
        choices.layout = static_cast<ChartLayout>(layout);
        emit chartsChosen(choices);
    });
    return top;
}

QWidget* ChartCard::makeProgressPage() {
    constexpr int barWidth = 320;
    activity_->setObjectName("preparing");
    activity_->setAlignment(Qt::AlignCenter);
    progress_->setAccessibleName("Progress of the dataset");
    progress_->setTextVisible(false);
    progress_->setFixedWidth(barWidth);
    QLabel* why =
        makeParagraph("The data is prepared once, and later runs reuse it. The charts appear here afterwards.",
                      TextStyle::Small, Tone::Muted);
    why->setAlignment(Qt::AlignCenter);
    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(space::medium, space::huge, page);
    column->addStretch();
    column->addWidget(activity_);
    column->addWidget(progress_, 0, Qt::AlignHCenter);
    column->addWidget(why);
    column->addStretch();
    return page;
}

void ChartCard::fillMenu(QMenu& menu, const std::optional<ChartNote>& spot) {
    addChartChoices(menu, *result_, chart(), spot, *this,
                    [this](const ChartChoices& next) { emit chartsChosen(next); });
}

void ChartCard::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setObjectName("chartContextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const bool hasFigures = Timeline(*result_, 0).hasSamples();
    menu->addAction("Copy the chart", this, &ChartCard::copyRequested)->setEnabled(hasFigures);
    menu->addAction("Export…", this, &ChartCard::exportRequested)->setEnabled(hasFigures);
    menu->addSeparator();
    const bool onTheLines = timeline_->isVisible() && event->reason() == QContextMenuEvent::Mouse;
    fillMenu(*menu, onTheLines ? timeline_->noteAt(timeline_->mapFrom(this, event->pos())) : std::nullopt);
    menu->popup(event->globalPos());
}

void ChartCard::resizeEvent(QResizeEvent* /*event*/) {
    if (result_) {
        showLayoutChips();
    }
}

void ChartCard::setResult(const Result& result) {
    // Whoever is looking for causes wants those of the next result too, and a plan keeps its tab as chips change it.
    const bool keepsTab = result_ && (tab().view == ChartTab::View::Causes || result.status == Status::Pending);
    const QString before = keepsTab ? tab().name : firstTabNameOf(result);
    result_ = &result;
    preparing_ = false;
    selectedCell_.reset();
    options_->setResult(result);
    timeline_->setResult(result, group());
    lanes_->showLanes(result, selectedCell_);
    workers_->setWorkers(nullptr, 0);
    statements_->showCell(result, selectedCell_);
    listTabs();
    showTab(before);
}

void ChartCard::listTabs() {
    for (QAbstractButton* button : tabButtons_->buttons()) {
        tabButtons_->removeButton(button);
    }
    removeWidgets(tabRow_);
    tabs_ = chartTabsOf(*result_);
    for (const ChartTab& each : tabs_) {
        QPushButton* button = makeButton(each.text, ButtonKind::Tab, each.name);
        button->setMinimumWidth(1);
        tabButtons_->addButton(button, tabRow_->count());
        tabRow_->addWidget(button);
    }
    orderTabsAsLaidOut(this);
}

// A name that no tab has gives the timeline of the current group.
void ChartCard::showTab(const QString& name) {
    auto found = std::ranges::find(tabs_, name, &ChartTab::name);
    if (found == tabs_.end()) {
        found = std::ranges::find(tabs_, group(), &ChartTab::group);
        found = found == tabs_.end() ? tabs_.begin() : found;
    }
    tabButtons_->button(static_cast<int>(found - tabs_.begin()))->setChecked(true);
    options_->setGroup(found->group.value_or(group()));
    if (pageOfTab() == timeline_) {
        timeline_->setView(group(),
                           found->view == ChartTab::View::Causes ? stripsOf(causeView()) : std::vector<Strip>());
        emit groupChanged();
    }
    refreshFigures();
    pages_->setCurrentWidget(preparing_ ? progressPage_ : pageOfTab());
    showLayoutChips();
}

// Where room is short, the longest tab takes a short name. The Charts menu has the chips' choice too, so they go next.
void ChartCard::showLayoutChips() {
    int needed = 0;
    const auto statements = std::ranges::find(tabs_, CauseView::Statements, &ChartTab::causeView);
    for (const bool isShort : {false, true}) {
        if (statements != tabs_.end()) {
            tabButtons_->button(static_cast<int>(statements - tabs_.begin()))
                ->setText(isShort ? "SQL" : statements->text);
        }
        needed = menuButton_->sizeHint().width() + 2 * space::medium;
        for (const QAbstractButton* button : tabButtons_->buttons() + layouts_->buttons()) {
            needed += button->sizeHint().width();
        }
        if (needed <= width() || !canBeOverlaid(*result_)) {
            break;
        }
    }
    layouts_->button(static_cast<int>(result_->charts.layout))->setChecked(true);
    for (QAbstractButton* chip : layouts_->buttons()) {
        chip->setVisible(tab().view == ChartTab::View::Timeline && canBeOverlaid(*result_) && needed <= width());
    }
}

const ChartTab& ChartCard::tab() const {
    return tabs_.at(tabButtons_->checkedId());
}

CauseView ChartCard::causeView() const {
    return tab().causeView == CauseView::TimeSplit && options_->sharesOverTime() ? CauseView::OverTime
                                                                                 : tab().causeView;
}

QWidget* ChartCard::pageOfTab() const {
    switch (tab().view) {
    case ChartTab::View::Cells:
        return drawing_;
    case ChartTab::View::Workers:
        return workers_;
    case ChartTab::View::Unobserved:
        return unobserved_;
    case ChartTab::View::Causes:
        if (causeView() == CauseView::Statements) {
            return statements_;
        }
        if (stripsOf(causeView()).empty()) {
            return causeView() == CauseView::Lanes ? lanesPage_ : timeSplit_;
        }
        break;
    case ChartTab::View::Timeline:
        break;
    }
    return timeline_;
}

QString ChartCard::noteOfTab() const {
    const QWidget* page = pageOfTab();
    if (page == timeline_ || page == unobserved_ || page == statements_) {
        return {};
    }
    if (result_->status == Status::Pending) {
        return "This chart fills in once you click Run.";
    }
    if (page == drawing_) {
        const Drawing& drawing = drawing_->drawing();
        const bool titleIsNews = drawing.title != captionOf(*result_, cells().kind, cells().metric);
        return titleIsNews ? drawing.title + " · " + drawing.key : drawing.key;
    }
    if (page == workers_) {
        return qt(workerChartKey);
    }
    if (result_->watch()) {
        return "One row for each process that held a lock in the last 5 s. Scroll to zoom.";
    }
    if (selectedCell_ && !result_->cells.at(*selectedCell_).spec.probe) {
        return qt(whyUnobserved(result_->cells[*selectedCell_]));
    }
    return page == timeSplit_
               ? timeSplit_->drawing().key
               : "One row for each connection. Point at a wait to see who held the lock, and scroll to zoom.";
}

void ChartCard::showEvidence(Finding::EvidenceView showing) {
    options_->setSharesOverTime(showing.causeView == CauseView::OverTime);
    options_->setGroup(showing.group);
    lanes_->showEverything();
    timeline_->resetView();
    CauseView ofTheTab = showing.causeView == CauseView::OverTime ? CauseView::TimeSplit : showing.causeView;
    if (ofTheTab == CauseView::Statements || ofTheTab == CauseView::Blocking) {
        statements_->showPage(ofTheTab == CauseView::Blocking ? StatementsView::Page::Blocking
                                                              : StatementsView::Page::ByHarm);
        ofTheTab = CauseView::Statements;
    }
    showTab("causeView:" + qt(idOf(ofTheTab)));
}

void ChartCard::showProgress(const RunProgress& progress) {
    constexpr int steps = 200;
    if (progress.preparesDataset) {
        activity_->setText(qt(progress.activity) + "…");
        progress_->setRange(0, progress.fraction ? steps : 0);
        progress_->setValue(static_cast<int>(progress.fraction.value_or(0) * steps));
    }
    if (progress.preparesDataset != std::exchange(preparing_, progress.preparesDataset)) {
        pages_->setCurrentWidget(preparing_ ? progressPage_ : pageOfTab());
    }
}

void ChartCard::refreshTimeline() {
    timeline_->refresh();
    lanes_->showLanes(*result_, selectedCell_);
    if (pageOfTab() == timeSplit_) {
        timeSplit_->setDrawing(drawTimeSplit(*result_), themes_.theme());
    } else if (pageOfTab() == statements_) {
        statements_->showCell(*result_, selectedCell_);
    }
}

void ChartCard::refreshFigures() {
    if (result_->mode == Mode::Live && groupsWithRivalWorkers(*result_) != options_->rivalGroups()) {
        options_->relist();
    }
    // Live play can give a lone writer rivals, and a watched database can change its journal mode.
    if (result_->mode == Mode::Live && chartTabsOf(*result_).size() != tabs_.size()) {
        const QString shown = tab().name;
        listTabs();
        showTab(shown);
        return;
    }
    if (const QWidget* page = pageOfTab(); page == drawing_) {
        drawing_->setDrawing(drawingOf(*result_, cells().kind, cells().metric), themes_.theme());
    } else if (page == workers_) {
        workers_->setWorkers(result_, options_->workersGroup());
    } else if (page == unobserved_) {
        unobserved_->setText(
            qt(whyUnobserved(*std::ranges::find_if(result_->cells, &TrialSpec::goesBeyondSqlite, &CellResult::spec))));
    } else if (page != timeline_) {
        refreshTimeline();
    }
    options_->setNote(noteOfTab());
    options_->showFor(tab());
    if (isOver(result_->status)) {
        showProgress({});
    }
}

void ChartCard::refreshChoices() {
    options_->relist();
    timeline_->refresh();
    refreshFigures();
    showLayoutChips();
}

void ChartCard::setSelectedCell(std::optional<std::size_t> cell) {
    selectedCell_ = cell;
    timeline_->setSelectedCell(cell);
    lanes_->showLanes(*result_, cell);
    if (pageOfTab() == statements_) {
        statements_->showCell(*result_, cell);
    }
}

std::size_t ChartCard::group() const {
    return options_->group();
}

Figure::Stack ChartCard::stack() const {
    return {.group = group(),
            .range = tab().view == ChartTab::View::Timeline ? timeline_->partialRange() : std::nullopt};
}

Figure::Cells ChartCard::cells() const {
    return options_->cells();
}

Figure::Lanes ChartCard::lanes() const {
    return {selectedCell_, lanes_->zoomedRange()};
}

Figure::Chart ChartCard::chart() const {
    const QWidget* page = pageOfTab();
    if (page == timeline_ && tab().view == ChartTab::View::Causes) {
        return Figure::Stack{stripsOf(causeView()), group(), timeline_->partialRange()};
    }
    if (page == lanesPage_ || page == timeSplit_) {
        return page == lanesPage_ ? Figure::Chart(lanes()) : Figure::TimeSplit{};
    }
    if (page == statements_) {
        return chartOf(statements_->page() == StatementsView::Page::Blocking ? CauseView::Blocking
                                                                             : CauseView::Statements,
                       group(), selectedCell_);
    }
    if (page == workers_) {
        return Figure::Workers{options_->workersGroup()};
    }
    return page == drawing_ ? Figure::Chart(cells()) : Figure::Chart(stack());
}

} // namespace pragmascope
