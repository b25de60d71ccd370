#pragma once

#include "core/result/result.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QStandardItemModel;
class QTableView;

namespace pragmascope {

class ElidedLabel;

/// The card with one row a cell, and the source of the published figures in it.
class CellTable : public QWidget {
    Q_OBJECT

public:
    explicit CellTable(const ThemeManager& themes);

    void showResult(const Result& result);
    /// Sets the rows' height, and gives the card's height for six of them.
    int setCompact(bool compact);
    /// Does not emit `cellChosen`.
    void select(std::size_t cell);

signals:
    void cellChosen(std::size_t cell);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitColumns();
    const ThemeManager& themes_;
    QStandardItemModel* model_;
    QTableView* view_;
    ElidedLabel* source_;
    bool updating_ = false;
};

} // namespace pragmascope
