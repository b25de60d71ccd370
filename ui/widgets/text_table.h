#pragma once

#include <QTableView>

class QStandardItemModel;

namespace pragmascope {

/// Gives a table the look that all tables share: plain, read-only, one row selected at a time.
void styleAsFigures(QTableView& table);

/// Rows of plain text under headings. The last column takes the room that is left.
class TextTable : public QTableView {
public:
    struct Cell {
        QString text;
        QColor color{}; ///< An invalid colour means the usual text colour.
        bool strong = false;
    };
    using Row = std::vector<Cell>;

    TextTable(const QString& accessibleName, const QString& name);

    /// Keeps the selected row and the place scrolled to. The columns in `numeric` are aligned right.
    void setRows(const QStringList& headings, const std::vector<Row>& rows, std::initializer_list<int> numeric = {});
    /// Returns the height in pixels that shows every row without scrolling.
    int wantedHeight() const;

private:
    QStandardItemModel* model_;
};

} // namespace pragmascope
