#include "ui/view/result_view.h"

#include "core/findings/cure.h"
#include "core/result/settling.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/user_files/preferences.h"
#include "ui/view/cell_table.h"
#include "ui/view/chart_card.h"
#include "ui/view/comparison_menu.h"
#include "ui/view/export_dialog.h"
#include "ui/view/findings_panel.h"
#include "ui/view/tile_row.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QSplitter>
#include <QTimer>

#include <utility>

namespace pragmascope {
namespace {

// Below this height in pixels, everything but the charts closes up.
constexpr int roomyHeight = 800;
constexpr int leastFindingsWidth = 210;
// In live play the current row's totals grow with every sample, but need not be redrawn as often.
constexpr Duration liveTableInterval = 2s;

Duration measuredInAll(const Result& result) {
    Duration total{};
    for (const CellResult& cell : result.cells) {
        for (const TrialRecord& trial : cell.trials) {
            total += trial.measured;
        }
    }
    return total;
}

constexpr auto draggedHeightKey = "layout/tableHeight";

} // namespace

ResultView::ResultView(const ThemeManager& themes)
    : themes_(themes), headline_(makeParagraph({}, TextStyle::Headline)),
      conditions_(new ElidedLabel(themes, TextStyle::Small)),
      caveats_(makeParagraph({}, TextStyle::Small, Tone::Secondary)),
      baseline_(makeButton("Baseline", ButtonKind::Plain, "baseline")), comparisons_(new ComparisonMenu(this)),
      settle_(makeButton("Run until settled", ButtonKind::Plain, "settle")),
      moreRounds_(makeButton("Run more rounds", ButtonKind::Plain, "moreRounds")),
      export_(makeButton("Export", ButtonKind::Plain, "export")), banner_(new Banner), tiles_(new TileRow(themes)),
      charts_(new ChartCard(themes)), table_(new CellTable(themes)), findings_(new FindingsPanel),
      splitter_(new QSplitter(Qt::Vertical)) {
    auto* details = new QWidget;
    QHBoxLayout* row = makeRow(space::medium, 0, details);
    row->addWidget(table_, 3);
    row->addWidget(findings_, 2);
    splitter_->addWidget(charts_);
    splitter_->addWidget(details);
    splitter_->setStretchFactor(0, 1);
    splitter_->setCollapsible(0, false);

    QVBoxLayout* column = makeColumn(space::medium, space::large, this);
    column->addLayout(makeHeader());
    column->addWidget(banner_);
    column->addWidget(tiles_);
    column->addWidget(splitter_, 1);

    auto* dragEnded = new QTimer(this);
    dragEnded->setSingleShot(true);
    connect(splitter_, &QSplitter::splitterMoved, dragEnded, [dragEnded] { dragEnded->start(300ms); });
    connect(dragEnded, &QTimer::timeout, this,
            [this] { preferences().setValue(draggedHeightKey, splitter_->sizes().back()); });
    connect(export_, &QPushButton::clicked, this, &ResultView::openExport);
    connect(charts_, &ChartCard::cellClicked, this, &ResultView::choose);
    connect(table_, &CellTable::cellChosen, this, &ResultView::choose);
    connect(table_, &CellTable::tabChanged, this, &ResultView::fitDetails);
    connect(charts_, &ChartCard::groupChanged, this, &ResultView::showTiles);
    connect(charts_, &ChartCard::captureRequested, this, &ResultView::captureRequested);
    connectFindings();
    connect(moreRounds_, &QPushButton::clicked, this, [this] { emit moreRoundsRequested(roundsToAddTo(*result_)); });
    connect(settle_, &QPushButton::clicked, this, [this] { emit moreRoundsRequested(UntilSettled()); });
    connect(comparisons_, &ComparisonMenu::chosen, this, &ResultView::comparisonChosen);
    connect(&themes, &ThemeManager::changed, this, [this] {
        if (result_) {
            showFigures();
        }
    });
}

void ResultView::connectFindings() {
    connect(findings_, &FindingsPanel::changeChosen, this, &ResultView::changeChosen);
    connect(findings_, &FindingsPanel::lessonRequested, this, &ResultView::lessonRequested);
    connect(findings_, &FindingsPanel::moreRoundsRequested, this,
            [this](int rounds) { emit moreRoundsRequested(rounds); });
    connect(findings_, &FindingsPanel::evidenceRequested, this,
            [this](std::size_t cell, Finding::EvidenceView showing) {
                choose(cell);
                charts_->showEvidence(showing);
            });
    connect(findings_, &FindingsPanel::cureChosen, this, [this](const Finding::Cure& cure) {
        try {
            emit experimentChosen(experimentThatTests(*result_, cure));
        } catch (const InputError& error) {
            banner_->showError(QString("The cure cannot be tested here: ") + error.what());
        }
    });
}

void ResultView::resizeEvent(QResizeEvent* /*event*/) {
    const bool compact = height() < roomyHeight;
    if (compact == std::exchange(compact_, compact)) {
        fitDetails();
        return;
    }
    const int gap = compact ? space::small : space::medium;
    layout()->setSpacing(gap);
    layout()->setContentsMargins(space::large, gap + (compact ? 0 : space::tiny), space::large,
                                 gap + (compact ? 0 : space::tiny));
    tiles_->setCompact(compact);
    splitter_->setHandleWidth(gap);
    table_->setCompact(compact);
    layout()->activate();
    fitDetails();
}

void ResultView::fitDetails() {
    if (!compact_ || !result_) {
        return; // The view's size or content is not known yet.
    }
    // The findings give way to the table's columns.
    const int room = width() - 2 * space::large - space::medium;
    using enum CellTable::Headings;
    const auto headings = table_->wantedWidth(OnOneLine) <= room - leastFindingsWidth ? OnOneLine : Wrapped;
    const int spare = room - table_->wantedWidth(headings);
    findings_->setMaximumWidth(std::clamp(spare, leastFindingsWidth, std::max(leastFindingsWidth, room * 2 / 5)));
    findings_->setVisible(!table_->showsDetail() || spare >= leastFindingsWidth);
    // The split moves only when the wanted height changes, so a dragged split stays. Live rows never move it.
    const bool steady = table_->showsDetail() || (result_->mode == Mode::Live && result_->cells.size() > 1);
    if (const int height = table_->wantedHeight(headings); !steady && height != std::exchange(detailsHeight_, height)) {
        const int whole = splitter_->height() - splitter_->handleWidth();
        const int given = std::clamp(preferences().value(draggedHeightKey, height).toInt(), 0, std::max(whole, height));
        splitter_->setSizes({whole - given, given});
    }
}

void ResultView::forgetSplit(const QWidget& window) {
    preferences().remove(draggedHeightKey);
    for (ResultView* view : window.findChildren<ResultView*>()) {
        view->detailsHeight_ = 0;
        view->fitDetails();
    }
}

QLayout* ResultView::makeHeader() {
    headline_->setObjectName("headline");
    headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    offerCommand(PageCommand::Export, export_, "Save or copy charts and data");
    baseline_->setMenu(comparisons_);
    baseline_->setToolTip("Choose what to compare along, and against which value");
    QVBoxLayout* words = makeColumn(2);
    words->addWidget(headline_);
    words->addWidget(conditions_);
    QHBoxLayout* top = makeRow(6);
    top->addLayout(words, 1);
    top->addSpacing(space::small);
    // In one row, the four buttons would leave the headline less than half of a small window.
    for (const auto& [upper, lower] : {std::pair(settle_, moreRounds_), std::pair(export_, baseline_)}) {
        QVBoxLayout* buttons = makeColumn(space::tiny);
        buttons->addWidget(upper);
        buttons->addWidget(lower);
        buttons->addStretch();
        top->addLayout(buttons);
    }
    QVBoxLayout* header = makeColumn(2);
    header->addLayout(top);
    header->addWidget(caveats_);
    return header;
}

void ResultView::setResult(const Result& result) {
    result_ = &result;
    chosen_.reset();
    drawnUntil_ = {};
    charts_->setResult(result);
    refreshCells(std::nullopt);
}

void ResultView::refreshSamples() {
    const Duration measured = measuredInAll(*result_);
    if (measured == std::exchange(drawnUntil_, measured)) {
        return;
    }
    charts_->refreshTimeline();
    showTiles();
    export_->setEnabled(true);
    emit refreshed();
    if (result_->mode == Mode::Live && measured - tabulatedUntil_ >= liveTableInterval && isVisible()) {
        showFigures();
    }
}

void ResultView::refreshCells(std::optional<std::size_t> current) {
    if (current != current_ && current) {
        chosen_.reset();
    }
    current_ = current;
    charts_->refreshTimeline(); // The timeline goes first, since it points at trials that may have moved.
    showHeader();
    showFigures();
    showSelection();
    emit refreshed();
}

bool ResultView::hasFigures() const {
    return measuredInAll(*result_) > 0s;
}

QString ResultView::headline() const {
    return headline_->text();
}

Figure::Chart ResultView::chart() const {
    return charts_->chart();
}

std::size_t ResultView::group() const {
    return charts_->group();
}

void ResultView::refreshComparison() {
    charts_->listCellCharts();
    refreshCells(std::nullopt);
}

void ResultView::showProblems() {
    constexpr int mostShown = 3;
    const QStringList problems = qtList(mapped(result_->problems(), capitalised));
    problems.isEmpty() ? banner_->hide() : banner_->showError(problems.mid(0, mostShown).join('\n'));
}

void ResultView::choose(std::size_t cell) {
    chosen_ = cell;
    showSelection();
}

void ResultView::showHeader() {
    const auto answer = isOver(result_->status) ? answerOf(*result_) : std::nullopt;
    answerCell_ = answer ? answer->cell : 0;
    if (result_->mode == Mode::Live) {
        answerCell_ = result_->cells.size() - 1;
    }
    headline_->setText(qt(answer ? answer->sentence : headlineOf(*result_)));
    // The title is shown because the settings beside this view may by now be another experiment's.
    conditions_->setText(qt((answer ? result_->title() + " · " : "") + describeConditions(*result_)));
    const QStringList caveats = answer ? qtList(answer->remarks()) : QStringList();
    caveats_->setText(caveats.isEmpty() ? " " : caveats.join(' ')); // The line stays, so nothing moves when a run ends.
    export_->setEnabled(hasFigures());
    comparisons_->showChoicesOf(result_->experiment);
    baseline_->setVisible(answer && !comparisons_->isEmpty());
    settle_->setVisible(canBeSettled(*result_));
    settle_->setToolTip(qt("Adds rounds until each difference is shown, or is shown to be under " +
                           formatShare(worthKnowing - 1) + ", for up to " +
                           roughly(usualSettlingBudgetFor(result_->experiment))));
    const int more = roundsToAddTo(*result_);
    moreRounds_->setVisible(more > 0);
    if (more > 0) {
        const Experiment& experiment = result_->experiment;
        moreRounds_->setText(qt("Run " + formatCount(more, "more round")));
        moreRounds_->setAccessibleName(moreRounds_->text());
        moreRounds_->setToolTip(
            qt("Adds to this result, in about " + roughly(expectedTimeOf(experiment) / experiment.rounds() * more)));
    }
}

void ResultView::showFigures() {
    tabulatedUntil_ = measuredInAll(*result_);
    table_->showResult(*result_);
    findings_->showResult(*result_);
    charts_->refreshFigures();
    fitDetails();
}

void ResultView::showTiles() {
    tiles_->showCell(*result_, shownCell(), charts_->group());
}

void ResultView::showAbout() {
    charts_->showAbout();
}

void ResultView::showSelection() {
    table_->select(shownCell());
    showTiles();
    const bool tint = chosen_ || (result_->mode == Mode::Cells && result_->status != Status::Pending);
    charts_->setSelectedCell(tint ? std::optional(shownCell()) : std::nullopt);
}

std::size_t ResultView::shownCell() const {
    return std::min(chosen_.value_or(current_.value_or(answerCell_)), result_->cells.size() - 1);
}

void ResultView::openExport() {
    (new ExportDialog(*result_,
                      {charts_->stack(), charts_->cells(), charts_->lanes(), charts_->chart(), &themes_.theme()}, this))
        ->open();
}

} // namespace pragmascope
