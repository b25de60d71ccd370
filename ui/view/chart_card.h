#pragma once

#include "core/findings/findings.h"
#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QStackedLayout;

namespace pragmascope {

class DrawingView;
class ElidedLabel;
class CauseViewBar;
class LanesChart;
class MarkdownView;
class TimelineChart;
class WorkerChart;

/// The charts of a result, a tab each: every group's timeline, the cells compared, the causes, and commits by worker.
/// The experiment's explanation has a tab too, which is the one on show until there is something to draw.
class ChartCard : public QWidget {
    Q_OBJECT

public:
    explicit ChartCard(const ThemeManager& themes);

    /// The result must live until the card is destroyed or is given another result.
    void setResult(const Result& result);
    void refreshTimeline();
    /// Call this after the cells' figures have changed.
    void refreshFigures();
    /// Lists the charts that compare cells, keeping the choice. Call this after the baselines have changed.
    void listCellCharts();
    void setSelectedCell(std::optional<std::size_t> cell);
    void showAbout();
    void showEvidence(Finding::EvidenceView showing);

    /// Returns the group whose timeline is on show, or was last on show.
    std::size_t group() const { return group_; }
    /// These four describe the charts as they are set now, for export. `chart` is the chart on show.
    Figure::Stack stack() const;
    Figure::Cells cells() const;
    Figure::Lanes lanes() const;
    Figure::Chart chart() const;

signals:
    void cellClicked(std::size_t cell);
    void groupChanged();
    void captureRequested();

private:
    enum class View { Timeline, Cells, Causes, Workers, About, Unobserved };

    struct Tab {
        View view;
        std::optional<std::size_t> group{}; ///< A timeline's tab names its group, unless the groups share one tab.
        bool operator==(const Tab&) const = default;
    };

    void listTabs();
    void listChoices();
    void listMetrics();
    void showTab(const Tab& tab);
    QWidget* pageOf(View view) const;
    void refreshCauses();
    View view() const;
    std::size_t workersGroup() const;

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::size_t group_ = 0;
    std::optional<std::size_t> selectedCell_;
    std::vector<Tab> tabs_;
    std::vector<CellChart> cellCharts_;
    std::vector<Metric> metrics_; ///< The chosen cell chart can show these metrics.
    std::vector<std::size_t> rivalGroups_;
    std::optional<std::string> plannedTitle_; ///< The title is set while the result is only a plan.
    QHBoxLayout* tabRow_;
    QButtonGroup* tabButtons_;
    ElidedLabel* note_;
    QComboBox* timelineGroup_;
    QComboBox* cellChart_;
    QComboBox* metric_;
    QComboBox* workersGroup_;
    CauseViewBar* causeViews_;
    QStackedLayout* pages_;
    TimelineChart* timeline_;
    QWidget* cellsPage_;
    ElidedLabel* key_;
    DrawingView* drawing_;
    DrawingView* timeSplit_;
    LanesChart* lanes_;
    QWidget* lanesPage_;
    WorkerChart* workers_;
    MarkdownView* about_;
    QLabel* unobserved_; ///< This label says why there are no causes to show.
};

} // namespace pragmascope
