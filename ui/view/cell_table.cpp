#include "ui/view/cell_table.h"

#include "core/summaries/detail_tables.h"
#include "core/summaries/engine_tables.h"
#include "core/summaries/probe_summaries.h"
#include "core/support/spelling.h"
#include "ui/timeline/band_heading.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/text_table.h"

#include <QButtonGroup>
#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QTableView>

#include <algorithm>
#include <array>
#include <numeric>

namespace pragmascope {
namespace {

constexpr int headingHeight = 20;
constexpr int wrappedHeadingHeight = 32;
constexpr int margin = 6;
constexpr int numberWidth = 24;

struct Tab {
    const char* title;
    const char* name;
    SummaryTable (*tableOf)(const Result&);
};

constexpr std::array tableTabs{
    Tab{"Cases", "cellsTable", [](const Result& result) { return summaryTableOf(result, PublishedColumns::Headline); }},
    Tab{"Verdicts", "verdictsTable", verdictsTableOf},
    Tab{"Crashes", "lossesTable", lossesTableOf},
    Tab{"Plans", "plansTable",
        [](const Result& result) { return comparesEngines(result) ? plansTableOf(result) : SummaryTable(); }},
    Tab{"Operations", "operationsTable", operationsTableOf},
    Tab{"Errors", "errorsTable", errorsTableOf},
    Tab{"Commits", "workersTable", workersTableOf},
    Tab{"Time shares", "timeTable", timeTableOf},
    Tab{"Pages", "cacheTable", cacheTableOf},
    Tab{"Files", "filesTable", filesTableOf}};

int headingWidthOf(const QString& heading) {
    return QFontMetrics(fontOf(TextStyle::Caption)).size(0, heading).width();
}

// Breaks a heading at the space that makes it narrowest. Qt's own wrapping would also break "reads/s".
QString laidOut(const std::string& heading, CellTable::Headings headings) {
    const QString line = qt(heading);
    QString best = line;
    for (qsizetype gap = line.indexOf(' '); gap >= 0 && headings == CellTable::Headings::Wrapped;
         gap = line.indexOf(' ', gap + 1)) {
        const QString broken = QString(line).replace(gap, 1, '\n');
        best = headingWidthOf(broken) < headingWidthOf(best) ? broken : best;
    }
    return best;
}

QIcon swatchOf(const QColor& color) {
    QPixmap pixmap(30, 30);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(pixmap.rect(), 7, 7);
    painter.end();
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected); // Otherwise the selected row would tint the swatch.
    return icon;
}

} // namespace

CellTable::CellTable(const ThemeManager& themes)
    : themes_(themes), tabs_(new QButtonGroup(this)), model_(new QStandardItemModel(this)), view_(new QTableView),
      source_(new ElidedLabel(themes, TextStyle::Caption)) {
    setSurface(this, Surface::Card);
    view_->setObjectName("cells");
    view_->setModel(model_);
    styleAsFigures(*view_);
    view_->setIconSize({10, 10});
    view_->setCornerButtonEnabled(false);
    view_->verticalHeader()->setFixedWidth(numberWidth);
    view_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view_->verticalHeader()->setHighlightSections(false);
    view_->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    view_->verticalHeader()->setMinimumSectionSize(1);
    view_->horizontalHeader()->setMinimumSectionSize(1);
    view_->horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view_->setTextElideMode(Qt::ElideMiddle);
    view_->viewport()->installEventFilter(this);

    source_->setContentsMargins(space::small, 0, 0, 0);

    QHBoxLayout* top = makeRow(2);
    for (const Tab& tab : tableTabs) {
        QPushButton* button = makeSmallTab(tab.title, tab.name);
        tabs_->addButton(button, top->count());
        top->addWidget(button);
    }
    top->addWidget(source_, 1);
    tabs_->button(0)->setChecked(true);
    QVBoxLayout* column = makeColumn(0, margin, this);
    column->addLayout(top);
    column->addWidget(view_, 1);
    connect(tabs_, &QButtonGroup::idClicked, this, [this] {
        fill();
        view_->scrollToTop();
        select(selected_);
    });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!updating_ && index.isValid()) {
            emit cellChosen(shown().cells.at(index.row()));
        }
    });
}

QStringList CellTable::tabTitles() {
    QStringList titles;
    std::ranges::transform(tableTabs, std::back_inserter(titles), &Tab::title);
    return titles;
}

void CellTable::showResult(const Result& result) {
    tables_.resize(tableTabs.size());
    for (std::size_t index = 0; index < tableTabs.size(); ++index) {
        tables_[index] = tableTabs.at(index).tableOf(result);
        QAbstractButton* button = tabs_->button(static_cast<int>(index));
        const bool empty = tables_[index].rows.empty();
        button->setVisible(!empty);
        if (empty && button->isChecked()) {
            tabs_->button(0)->setChecked(true);
        }
    }
    listsProcesses_ = result.watch() != nullptr;
    tabs_->button(0)->setText(listsProcesses_ ? "Processes" : tableTabs.front().title);
    changes_.assign(result.cells.size(), {});
    for (std::size_t cell = 1; result.mode == Mode::Live && cell < result.cells.size(); ++cell) {
        changes_[cell] = "→ " + qt(labelOfChanges(result.cells[cell - 1].cell, result.cells[cell].cell));
    }
    series_.clear();
    for (const CellResult& cell : result.cells) {
        series_.push_back(cell.cell.series);
    }
    fill();
}

const SummaryTable& CellTable::shown() const {
    return tables_.at(tabs_->checkedId());
}

bool CellTable::showsDetail() const {
    return tabs_->checkedId() > 0;
}

QString CellTable::labelOfRow(std::size_t row) const {
    const QString& change = changes_.at(shown().cells[row]);
    return change.isEmpty() || showsDetail() ? qt(shown().labels[row]) : change;
}

// Measuring text is the slow part of a long table, so each distinct text is measured once.
void CellTable::measureTexts() {
    const SummaryTable& table = shown();
    const QFontMetrics metrics = view_->fontMetrics();
    std::map<QString, int> known;
    textWidths_.assign(1 + table.columns.size(), 0);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < textWidths_.size(); ++column) {
            const auto [text, isNew] =
                known.try_emplace(column == 0 ? labelOfRow(row) : qt(table.rows[row][column - 1]));
            if (isNew) {
                text->second = metrics.horizontalAdvance(text->first);
            }
            textWidths_[column] = std::max(textWidths_[column], text->second);
        }
    }
}

void CellTable::fill() {
    const QScopedValueRollback notTheUser(updating_, true);
    const SummaryTable& table = shown();
    view_->setAccessibleName(tabs_->checkedButton()->text());
    view_->verticalHeader()->setVisible(series_.size() >= leastNumberedCells);
    const Theme& theme = themes_.theme();
    const int rows = static_cast<int>(table.rows.size());
    const int figures = static_cast<int>(table.columns.size());
    measureTexts();
    model_->setRowCount(rows);
    const bool gainsColumns = 1 + figures > model_->columnCount();
    model_->setColumnCount(1 + figures);
    // Qt does not extend a selected row to columns that are added later, as a watch's are.
    if (gainsColumns && view_->selectionModel()->hasSelection()) {
        view_->selectRow(view_->currentIndex().row());
    }
    const auto put = [&](int row, int column, int role, const QVariant& value) {
        model_->setData(model_->index(row, column), value, role);
    };

    model_->setHeaderData(0, Qt::Horizontal, "");
    std::map<int, QIcon> swatches;
    for (int row = 0; row < rows; ++row) {
        const int series = series_.at(table.cells[row]);
        if (!swatches.contains(series)) {
            swatches[series] = swatchOf(theme.series(series));
        }
        // A row without a label goes on from the one above.
        put(row, 0, Qt::DecorationRole, table.labels[row].empty() || listsProcesses_ ? QVariant() : swatches[series]);
        put(row, 0, Qt::DisplayRole, labelOfRow(row));
        put(row, 0, Qt::ToolTipRole, plainToolTip(qt(table.labels[row])));

        model_->setHeaderData(row, Qt::Vertical, QString::number(table.cells[row] + 1));
    }
    for (int figure = 0; figure < figures; ++figure) {
        const SummaryTable::Column& column = table.columns[figure];
        const Qt::Alignment side = std::cmp_less(figure, table.wordColumns) ? Qt::AlignLeft : Qt::AlignRight;
        model_->setHeaderData(1 + figure, Qt::Horizontal, plainToolTip(qt(column.help)), Qt::ToolTipRole);
        model_->setHeaderData(1 + figure, Qt::Horizontal,
                              side == Qt::AlignLeft ? QVariant(side | Qt::AlignVCenter) : QVariant(),
                              Qt::TextAlignmentRole);
        for (int row = 0; row < rows; ++row) {
            put(row, 1 + figure, Qt::DisplayRole, qt(table.rows[row][figure]));
            put(row, 1 + figure, Qt::TextAlignmentRole, QVariant(side | Qt::AlignVCenter));
            put(row, 1 + figure, Qt::ForegroundRole, column.published ? theme.mutedText : theme.text);
        }
    }
    fitColumns();
    source_->setText(table.sources.empty() ? "" : qt("Published: " + listOf(table.sources, "and")));
}

void CellTable::setCompact(bool compact) {
    compact_ = compact;
    view_->verticalHeader()->setDefaultSectionSize(compact ? 19 : 23);
}

int CellTable::wantedHeight() const {
    const int rows =
        std::clamp(listsProcesses_ ? 6 : static_cast<int>(series_.size()), compact_ ? 4 : 6, compact_ ? 6 : 10);
    return 2 * margin + smallTabHeight + headingHeight + rows * view_->verticalHeader()->defaultSectionSize();
}

CellTable::Headings CellTable::headings() const {
    const std::vector<int> widths = naturalWidths(Headings::OnOneLine);
    return std::accumulate(widths.begin(), widths.end(), 0) > view_->viewport()->width() ? Headings::Wrapped
                                                                                         : Headings::OnOneLine;
}

bool CellTable::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitColumns();
    }
    return false;
}

std::vector<int> CellTable::naturalWidths(Headings headings) const {
    constexpr int swatchAndPadding = 30;
    constexpr int leastPadding = 12;
    std::vector<int> widths;
    widths.reserve(textWidths_.size());
    for (std::size_t column = 0; column < textWidths_.size(); ++column) {
        widths.push_back(column == 0
                             ? textWidths_[column] + swatchAndPadding
                             : std::max(textWidths_[column],
                                        headingWidthOf(laidOut(shown().columns.at(column - 1).title, headings))) +
                                   leastPadding);
    }
    return widths;
}

// Figures give up their padding first, then headings wrap, then names are cut, and only then does the table scroll
// sideways.
void CellTable::fitColumns() {
    constexpr int leastNameWidth = 170;
    constexpr int mostExtraPadding = 16;
    const int columns = model_->columnCount();
    // The model lags behind the table while it is being filled.
    if (columns < 2 || columns != 1 + std::ssize(shown().columns)) {
        return;
    }
    const Headings headings = this->headings();
    const bool wraps = headings == Headings::Wrapped;
    view_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | (wraps ? Qt::AlignBottom : Qt::AlignVCenter));
    view_->horizontalHeader()->setFixedHeight(wraps ? wrappedHeadingHeight : headingHeight);
    std::vector<int> widths = naturalWidths(headings);
    for (int column = 1; column < columns; ++column) {
        model_->setHeaderData(column, Qt::Horizontal, laidOut(shown().columns[column - 1].title, headings));
    }
    const int forNames = view_->viewport()->width() - std::accumulate(widths.begin() + 1, widths.end(), 0);
    widths[0] = std::min(widths[0], std::max(forNames, leastNameWidth));
    const int spare = std::max(0, forNames - widths[0]);
    const int extra = std::min(mostExtraPadding, spare / (columns - 1));
    for (int column = 0; column < columns; ++column) {
        view_->setColumnWidth(column, widths[column] + (column == 0 ? spare - extra * (columns - 1) : extra));
    }
}

void CellTable::select(std::size_t cell) {
    const QScopedValueRollback notTheUser(updating_, true);
    selected_ = cell;
    const std::vector<std::size_t>& cells = shown().cells;
    // A cell can have several rows, and the row that the user is on stays selected.
    const QModelIndex current = view_->currentIndex();
    const auto row = current.isValid() && cells.at(current.row()) == cell
                         ? current.row()
                         : std::ranges::find(cells, cell) - cells.begin();
    if (row < std::ssize(cells)) {
        view_->selectRow(static_cast<int>(row));
    } else {
        view_->selectionModel()->clear();
    }
}

} // namespace pragmascope
