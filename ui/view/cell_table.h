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

    static QStringList tabTitles();

    void showResult(const Result& result);
    void setCompact(bool compact);
    /// Returns the height in pixels that shows the whole table of cells, capped so that the charts keep their room.
    int wantedHeight() const;
    /// Says whether a table other than the table of cells is on show.
    bool showsDetail() const;
    /// Selects the cell's row without emitting `cellChosen`.
    void select(std::size_t cell);

signals:
    void cellChosen(std::size_t cell);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString labelOfRow(std::size_t row) const;
    void measureTexts();
    void fill();
    Headings headings() const;
    std::vector<int> naturalWidths(Headings headings) const;
    void fitColumns();
    const SummaryTable& shown() const;

    const ThemeManager& themes_;
    std::vector<SummaryTable> tables_; ///< Each tab has one table.
    std::vector<int> textWidths_;      ///< Holds each column's widest text in pixels, without its heading.
    std::vector<int> series_;          ///< These are the colour indexes of the cells.
    std::vector<QString> changes_;     ///< In live play, each later cell's row is named after what changed.
    std::size_t selected_ = 0;
    QButtonGroup* tabs_;
    QStandardItemModel* model_;
    QTableView* view_;
    ElidedLabel* source_;
    bool compact_ = false;
    bool listsProcesses_ = false;
    bool updating_ = false;
};

} // namespace pragmascope
