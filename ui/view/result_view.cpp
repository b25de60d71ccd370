#include "ui/view/result_view.h"

#include "core/findings/cure.h"
#include "core/result_files/redaction.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/user_files/preferences.h"
#include "ui/view/answer_header.h"
#include "ui/view/cell_table.h"
#include "ui/view/chart_card.h"
#include "ui/view/export_dialog.h"
#include "ui/view/export_options.h"
#include "ui/view/findings_panel.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QSplitter>
#include <QTimer>

#include <algorithm>

namespace pragmascope {
namespace {

// Below this height in pixels, the table's rows close up.
constexpr int roomyHeight = 800;
// In live play the current row's totals grow with every sample, but need not be redrawn as often.
constexpr Duration liveTableInterval = 2s;
constexpr Duration watchTableInterval = 500ms;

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
    : themes_(themes), header_(new AnswerHeader(themes)), banner_(new Banner), charts_(new ChartCard(themes)),
      table_(new CellTable(themes)), findings_(new FindingsPanel), splitter_(new QSplitter(Qt::Vertical)) {
    splitter_->addWidget(charts_);
    splitter_->addWidget(table_);
    splitter_->setStretchFactor(0, 1);
    splitter_->setCollapsible(0, false);
    splitter_->setHandleWidth(space::small);
    QHBoxLayout* row = makeRow(space::small);
    row->addWidget(splitter_, 1);
    row->addWidget(findings_);
    QVBoxLayout* column = makeColumn(6, 0, this);
    column->setContentsMargins(space::medium, space::tiny, space::medium, 10);
    column->addWidget(header_);
    column->addWidget(banner_);
    column->addLayout(row, 1);

    auto* dragEnded = new QTimer(this);
    dragEnded->setSingleShot(true);
    connect(splitter_, &QSplitter::splitterMoved, dragEnded, [dragEnded] { dragEnded->start(300ms); });
    connect(dragEnded, &QTimer::timeout, this,
            [this] { preferences().setValue(draggedHeightKey, splitter_->sizes().back()); });
    connect(header_, &AnswerHeader::exportRequested, this, &ResultView::openExport);
    connect(header_, &AnswerHeader::moreRoundsRequested, this, &ResultView::moreRoundsRequested);
    connect(header_, &AnswerHeader::comparisonChosen, this, &ResultView::comparisonChosen);
    connect(table_, &CellTable::cellChosen, this, &ResultView::choose);
    connect(charts_, &ChartCard::cellClicked, this, &ResultView::choose);
    connect(charts_, &ChartCard::groupChanged, this, &ResultView::showLiveFigures);
    connect(charts_, &ChartCard::captureRequested, this, &ResultView::captureRequested);
    connect(charts_, &ChartCard::chartsChosen, this, &ResultView::chartsChosen);
    connect(charts_, &ChartCard::copyRequested, this, &ResultView::copyChart);
    connect(charts_, &ChartCard::exportRequested, this, &ResultView::openExport);
    connectFindings();
    connect(&themes, &ThemeManager::changed, this, [this] {
        if (result_) {
            showFigures();
        }
    });
}

void ResultView::connectFindings() {
    connect(findings_, &FindingsPanel::changeChosen, this, &ResultView::changeChosen);
    connect(findings_, &FindingsPanel::lessonRequested, this, &ResultView::lessonRequested);
    connect(findings_, &FindingsPanel::glossaryRequested, this, &ResultView::glossaryRequested);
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
            banner_->showError(QString("The fix cannot be tried here: ") + error.what());
        }
    });
}

void ResultView::resizeEvent(QResizeEvent* /*event*/) {
    findings_->setFixedWidth(std::clamp(width() / 4, 220, 360));
    table_->setCompact(height() < roomyHeight);
    layout()->activate();
    isLaidOut_ = true;
    fitTable();
}

// The split moves only when the wanted height changes, so a dragged split stays. Live rows never move it.
void ResultView::fitTable() {
    if (!result_ || !isLaidOut_) {
        return;
    }
    const bool growing = result_->mode == Mode::Live && result_->cells.size() > 1 && tableHeight_ > 0;
    if (const int height = table_->wantedHeight(); !growing && height != std::exchange(tableHeight_, height)) {
        const int whole = splitter_->height() - splitter_->handleWidth();
        const int given = std::clamp(preferences().value(draggedHeightKey, height).toInt(), 0, std::max(whole, height));
        splitter_->setSizes({whole - given, given});
    }
}

void ResultView::forgetSplit(const QWidget& window) {
    preferences().remove(draggedHeightKey);
    for (ResultView* view : window.findChildren<ResultView*>()) {
        view->tableHeight_ = 0;
        view->fitTable();
    }
}

void ResultView::setResult(const Result& result) {
    result_ = &result;
    answer_.reset();
    chosen_.reset();
    current_.reset();
    drawnUntil_ = {};
    charts_->setResult(result);
    findings_->startOver(result);
    refreshCells(std::nullopt);
}

void ResultView::refreshSamples(const RunProgress& progress) {
    charts_->showProgress(progress);
    const Duration measured = measuredInAll(*result_);
    if (measured == std::exchange(drawnUntil_, measured)) {
        return;
    }
    charts_->refreshTimeline();
    showLiveFigures();
    header_->setExportable(true);
    emit refreshed();
    if (result_->watch()) {
        header_->showResult(*result_, answer_);
    }
    if (const Duration interval = result_->watch() ? watchTableInterval : liveTableInterval;
        result_->mode == Mode::Live && measured - tabulatedUntil_ >= interval && isVisible()) {
        showFigures();
    }
}

void ResultView::refreshCells(std::optional<std::size_t> current) {
    if (current != current_ && current) {
        chosen_.reset();
    }
    current_ = current;
    charts_->refreshTimeline(); // The timeline goes first, since it points at trials that may have moved.
    answer_ = isOver(result_->status) ? answerOf(*result_) : std::nullopt;
    header_->showResult(*result_, answer_);
    header_->setExportable(hasFigures());
    showFigures();
    showSelection();
    emit refreshed();
}

void ResultView::refreshComparison() {
    charts_->refreshChoices();
    refreshCells(std::nullopt);
}

void ResultView::refreshCharts() {
    charts_->refreshChoices();
    header_->showResult(*result_, answer_);
}

bool ResultView::hasFigures() const {
    return measuredInAll(*result_) > 0s;
}

QString ResultView::headline() const {
    return header_->headline();
}

Figure::Chart ResultView::chart() const {
    return charts_->chart();
}

std::size_t ResultView::group() const {
    return charts_->group();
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

void ResultView::showFigures() {
    tabulatedUntil_ = measuredInAll(*result_);
    table_->showResult(*result_);
    findings_->showFindings(*result_, answer_);
    charts_->refreshFigures();
    fitTable();
}

void ResultView::showLiveFigures() {
    header_->showLiveFigures(*result_, shownCell(), charts_->group());
}

void ResultView::showAbout() {
    findings_->showAbout(true);
}

void ResultView::showSelection() {
    table_->select(shownCell());
    showLiveFigures();
    const bool tint = chosen_ || (result_->mode == Mode::Cells && result_->status != Status::Pending);
    charts_->setSelectedCell(tint ? std::optional(shownCell()) : std::nullopt);
}

std::size_t ResultView::shownCell() const {
    const std::size_t last = result_->cells.size() - 1;
    const std::size_t withoutAnswer = result_->mode == Mode::Live ? last : 0;
    return std::min(chosen_.value_or(current_.value_or(answer_ ? answer_->cell : withoutAnswer)), last);
}

void ResultView::openExport() {
    (new ExportDialog(
         *result_, {charts_->stack(), charts_->cells(), charts_->lanes(), charts_->chart(), &themes_.theme()},
         [this](const ChartChoices& charts) { emit chartsChosen(charts); }, this))
        ->open();
}

void ResultView::copyChart() {
    const ExportOptions options = ExportOptions::remembered(themes_.theme());
    copyToClipboard(redacted(*result_), options.figureOf(charts_->chart()), options.scale, *banner_);
}

} // namespace pragmascope
