#include "ui/widgets/text_table.h"

#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace pragmascope {
namespace {

constexpr int textRowHeight = 24;
constexpr int widestColumn = 420;

} // namespace

void styleAsFigures(QTableView& table) {
    table.setProperty("kind", "figures");
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.setEditTriggers(QTableView::NoEditTriggers);
    table.setSelectionBehavior(QTableView::SelectRows);
    table.setSelectionMode(QTableView::SingleSelection);
    table.setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setSectionsClickable(false);
}

TextTable::TextTable(const QString& accessibleName, const QString& name) : model_(new QStandardItemModel(this)) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setModel(model_);
    styleAsFigures(*this);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(textRowHeight);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setFixedHeight(textRowHeight);
}

void TextTable::setRows(const QStringList& headings, const std::vector<Row>& rows, std::initializer_list<int> numeric) {
    const int columns = static_cast<int>(headings.size());
    model_->setColumnCount(columns);
    model_->setRowCount(static_cast<int>(rows.size()));
    const QFontMetrics metrics(fontOf(TextStyle::Strong));
    for (int column = 0; column < columns; ++column) {
        const bool isNumeric = std::ranges::count(numeric, column) > 0;
        const QVariant alignment(static_cast<int>((isNumeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter));
        // Without the indent, a figure would touch the text to its right.
        const QString indent = !isNumeric && std::ranges::count(numeric, column - 1) > 0 ? "     " : "";
        model_->setHeaderData(column, Qt::Horizontal, indent + (isNumeric ? "" : " ") + headings[column]);
        model_->setHeaderData(column, Qt::Horizontal, alignment, Qt::TextAlignmentRole);
        int width = metrics.horizontalAdvance(headings[column]);
        for (int row = 0; row < model_->rowCount(); ++row) {
            const Cell cell = std::cmp_less(column, rows[row].size()) ? rows[row][column] : Cell();
            auto* item = new QStandardItem(indent + cell.text);
            item->setData(alignment, Qt::TextAlignmentRole);
            item->setToolTip(plainToolTip(cell.text));
            item->setFont(fontOf(cell.strong ? TextStyle::Strong : TextStyle::Body));
            if (cell.color.isValid()) {
                item->setForeground(cell.color);
            }
            width = std::max(width, metrics.horizontalAdvance(item->text()));
            model_->setItem(row, column, item);
        }
        setColumnWidth(column, column + 1 == columns ? 60 : std::min(width + space::huge, widestColumn));
    }
}

int TextTable::wantedHeight() const {
    return (model_->rowCount() + 1) * textRowHeight + space::tiny;
}

} // namespace pragmascope
