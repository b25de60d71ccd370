#pragma once

#include <QTableView>

class QStandardItemModel;

namespace pragmascope {

/// The look of every table: plain, read-only, one row selected at a time.
void styleAsFigures(QTableView& table);

/// Rows of plain text under headings. The last column takes the room that is left.
class TextTable : public QTableView {
public:
    struct Cell {
        QString text;
        QColor color{}; ///< Invalid is the usual one.
        bool strong = false;
    };
    using Row = std::vector<Cell>;

    TextTable(const QString& accessibleName, const QString& name);

    /// Keeps the selected row and the place scrolled to. The columns in `numeric` are aligned right.
    void setRows(const QStringList& headings, const std::vector<Row>& rows, std::initializer_list<int> numeric = {});
    /// That of all its rows, without scrolling.
    int wantedHeight() const;

private:
    QStandardItemModel* model_;
};

} // namespace pragmascope
