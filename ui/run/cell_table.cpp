#include "ui/run/cell_table.h"

#include "core/experiment/spelling.h"
#include "core/result/summary_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStandardItemModel>
#include <QTableView>

#include <numeric>

namespace pragmascope {
namespace {

constexpr int headingHeight = 20;
constexpr int margin = 6;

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
    icon.addPixmap(pixmap, QIcon::Selected); // Or the selected row would tint it.
    return icon;
}

} // namespace

CellTable::CellTable(const ThemeManager& themes)
    : themes_(themes), model_(new QStandardItemModel(this)), view_(new QTableView),
      source_(new ElidedLabel(themes, TextStyle::Caption)) {
    setSurface(this, Surface::Card);
    view_->setObjectName("cells");
    view_->setAccessibleName("Figures of each cell");
    view_->setModel(model_);
    view_->setShowGrid(false);
    view_->setWordWrap(false);
    view_->setIconSize({10, 10});
    view_->setTabKeyNavigation(false);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->verticalHeader()->hide();
    view_->verticalHeader()->setMinimumSectionSize(1);
    view_->horizontalHeader()->setMinimumSectionSize(1);
    view_->horizontalHeader()->setFixedHeight(headingHeight);
    view_->horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view_->setTextElideMode(Qt::ElideMiddle);
    view_->viewport()->installEventFilter(this);
    view_->horizontalHeader()->setHighlightSections(false);
    view_->horizontalHeader()->setSectionsClickable(false);
    view_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    source_->setContentsMargins(space::small, 0, 0, 0);

    QVBoxLayout* column = makeColumn(0, margin, this);
    column->addWidget(view_, 1);
    column->addWidget(source_);
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!updating_ && index.isValid()) {
            emit cellChosen(index.row());
        }
    });
}

void CellTable::showResult(const Result& result) {
    const QScopedValueRollback notTheUser(updating_, true);
    const SummaryTable table = summaryTableOf(result, PublishedColumns::Headline);
    const Theme& theme = themes_.theme();
    const int rows = static_cast<int>(table.rows.size());
    const int figures = static_cast<int>(table.columns.size());
    model_->setRowCount(rows);
    model_->setColumnCount(1 + figures);
    const auto put = [&](int row, int column, int role, const QVariant& value) {
        model_->setData(model_->index(row, column), value, role);
    };

    model_->setHeaderData(0, Qt::Horizontal, "");
    for (int row = 0; row < rows; ++row) {
        put(row, 0, Qt::DisplayRole, qt(table.labels[row]));
        put(row, 0, Qt::ToolTipRole, plainToolTip(qt(table.labels[row])));
        put(row, 0, Qt::DecorationRole, swatchOf(theme.series(result.cells[row].cell.series)));
    }
    for (int figure = 0; figure < figures; ++figure) {
        const SummaryTable::Column& column = table.columns[figure];
        model_->setHeaderData(1 + figure, Qt::Horizontal, qt(column.title));
        model_->setHeaderData(1 + figure, Qt::Horizontal, plainToolTip(qt(column.help)), Qt::ToolTipRole);
        for (int row = 0; row < rows; ++row) {
            put(row, 1 + figure, Qt::DisplayRole, qt(table.rows[row][figure]));
            put(row, 1 + figure, Qt::TextAlignmentRole, QVariant(Qt::AlignRight | Qt::AlignVCenter));
            put(row, 1 + figure, Qt::ForegroundRole, column.published ? theme.mutedText : theme.text);
        }
    }
    fitColumns();
    source_->setText(qt("Published: " + listOf(table.sources, "and")));
    source_->setVisible(!table.sources.empty());
}

int CellTable::setCompact(bool compact) {
    const int rowHeight = compact ? 20 : 25;
    view_->verticalHeader()->setDefaultSectionSize(rowHeight);
    return 2 * margin + headingHeight + 6 * rowHeight + source_->height() + 2;
}

bool CellTable::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitColumns();
    }
    return false;
}

// Names come first: figures give up their padding, and then scroll sideways, before a name is cut.
void CellTable::fitColumns() {
    constexpr int swatchAndPadding = 34;
    constexpr int leastPadding = 12;
    constexpr int mostExtraPadding = 16;
    const int columns = model_->columnCount();
    if (columns < 2) {
        return;
    }
    std::vector<int> widths;
    for (int column = 0; column < columns; ++column) {
        int width = QFontMetrics(fontOf(TextStyle::Caption))
                        .horizontalAdvance(model_->headerData(column, Qt::Horizontal).toString());
        for (int row = 0; row < model_->rowCount(); ++row) {
            width =
                std::max(width, view_->fontMetrics().horizontalAdvance(model_->index(row, column).data().toString()));
        }
        widths.push_back(width + (column == 0 ? swatchAndPadding : leastPadding));
    }
    const int room = view_->viewport()->width();
    widths[0] = std::min(widths[0], room * 2 / 3);
    const int spare = std::max(0, room - std::accumulate(widths.begin(), widths.end(), 0));
    const int extra = std::min(mostExtraPadding, spare / (columns - 1));
    for (int column = 0; column < columns; ++column) {
        view_->setColumnWidth(column, widths[column] + (column == 0 ? spare - extra * (columns - 1) : extra));
    }
}

void CellTable::select(std::size_t cell) {
    const QScopedValueRollback notTheUser(updating_, true);
    view_->selectRow(static_cast<int>(cell));
}

} // namespace pragmascope
