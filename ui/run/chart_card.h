#pragma once

#include "ui/charts/figure.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QHBoxLayout;
class QStackedLayout;

namespace pragmascope {

class BarChart;
class ElidedLabel;
class TimelineChart;

/// The charts of a result, with a tab for each group's timeline and one for bars of the cells.
class ChartCard : public QWidget {
    Q_OBJECT

public:
    explicit ChartCard(const ThemeManager& themes);

    /// The result must outlive the card or the next call of this.
    void setResult(const Result& result);
    void refreshTimeline();
    void refreshBars();
    void setSelectedCell(std::optional<std::size_t> cell);

    /// What is on show, for export.
    Figure::Lanes lanes() const;
    Figure::Bars bars() const;
    bool showsBars() const;

signals:
    void cellClicked(std::size_t cell);

private:
    void showTab(int tab);

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::size_t group_ = 0;
    std::vector<Metric> barMetrics_;
    QHBoxLayout* tabRow_;
    QButtonGroup* tabs_;
    ElidedLabel* note_;
    QComboBox* barMetric_;
    QStackedLayout* stack_;
    TimelineChart* timeline_;
    BarChart* bars_;
};

} // namespace pragmascope
