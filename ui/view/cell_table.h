#pragma once

#include "core/summaries/summary_table.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QButtonGroup;
class QStandardItemModel;
class QTableView;

namespace pragmascope {

class ElidedLabel;

/// The card with one row a cell and the source of the published figures in it. A table of verdicts, operations, errors
/// or workers gets a tab once it has rows.
class CellTable : public QWidget {
    Q_OBJECT

public:
    enum class Headings { OnOneLine, Wrapped };

    explicit CellTable(const ThemeManager& themes);

    void showResult(const Result& result);
    void setCompact(bool compact);
    /// What would show the table of cells whole, up to a height that leaves the charts their room.
    int wantedHeight(Headings headings) const;
    /// What would show every name and column of the table on show.
    int wantedWidth(Headings headings) const;
    /// Rather than the table of cells.
    bool showsDetail() const;
    /// Does not emit `cellChosen`.
    void select(std::size_t cell);

signals:
    void cellChosen(std::size_t cell);
    void tabChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    std::vector<int> naturalWidths(Headings headings) const;
    void fitColumns();
    const SummaryTable& shown() const;

    const ThemeManager& themes_;
    std::vector<SummaryTable> tables_; ///< One a tab.
    std::vector<int> series_;          ///< Of each cell.
    std::vector<QString> changes_;     ///< In live play, what each cell after the first changed, which names its rows.
    std::size_t selected_ = 0;
    QButtonGroup* tabs_;
    QStandardItemModel* model_;
    QTableView* view_;
    ElidedLabel* source_;
    bool compact_ = false;
    bool updating_ = false;
};

} // namespace pragmascope
