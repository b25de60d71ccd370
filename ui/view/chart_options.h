#pragma once

#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"
#include "ui/view/chart_tabs.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace pragmascope {

class ElidedLabel;

/// The row under the chart tabs. It has what the tab on show lets one choose, such as a group or a figure, and a note
/// on how to read the chart. It takes no room when it has neither.
class ChartOptions : public QWidget {
    Q_OBJECT

public:
    explicit ChartOptions(const ThemeManager& themes);

    /// The result must live until the row is destroyed or is given another result.
    void setResult(const Result& result);
    /// Lists the choices again and keeps those made. Call this after the baselines or the workers have changed.
    void relist();
    void showFor(const ChartTab& tab);
    void setNote(const QString& note);

    std::size_t group() const;
    void setGroup(std::size_t group);
    Figure::Cells cells() const;
    std::size_t workersGroup() const;
    const std::vector<std::size_t>& rivalGroups() const { return rivalGroups_; }
    /// Says whether the time shares are drawn along the time axis, instead of as totals.
    bool sharesOverTime() const;
    void setSharesOverTime(bool overTime);

signals:
    void changed();
    void captureRequested();

private:
    void listMetrics();

    const Result* result_ = nullptr;
    std::vector<CellChart> cellCharts_;
    std::vector<Metric> metrics_; ///< The chosen cell chart can show these metrics.
    std::vector<std::size_t> rivalGroups_;

    QComboBox* group_;
    QComboBox* cellChart_;
    QComboBox* metric_;
    QComboBox* workersGroup_;
    QPushButton* overTime_;
    QPushButton* capture_;
    ElidedLabel* note_;
};

} // namespace pragmascope
