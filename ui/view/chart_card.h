#pragma once

#include "core/driver/run.h"
#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"
#include "ui/view/chart_tabs.h"

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QLabel;
class QMenu;
class QProgressBar;
class QPushButton;
class QStackedLayout;

namespace pragmascope {

class ChartOptions;
class DrawingView;
class LanesChart;
class StatementsView;
class TimelineChart;
class WorkerChart;

/// The charts of a result, a tab each: every group over time, the cells compared, each view of the causes, and the
/// commits of each worker. While a dataset is being prepared, its progress stands in their place.
class ChartCard : public QWidget {
    Q_OBJECT

public:
    explicit ChartCard(const ThemeManager& themes);

    /// The result must live until the card is destroyed or is given another result.
    void setResult(const Result& result);
    void refreshTimeline();
    /// Call this after the cells' figures have changed.
    void refreshFigures();
    /// Call this after the baselines or the chart choices have changed.
    void refreshChoices();
    void showProgress(const RunProgress& progress);
    void setSelectedCell(std::optional<std::size_t> cell);
    void showEvidence(Finding::EvidenceView showing);

    /// Returns the group whose timeline is on show, or was last on show.
    std::size_t group() const;
    /// These four describe the charts as they are set now, for export. `chart` is the chart on show.
    Figure::Stack stack() const;
    Figure::Cells cells() const;
    Figure::Lanes lanes() const;
    Figure::Chart chart() const;

signals:
    void cellClicked(std::size_t cell);
    void groupChanged();
    void captureRequested();
    void chartsChosen(const pragmascope::ChartChoices& charts);
    void copyRequested();
    void exportRequested();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeTopRow();
    QWidget* makeProgressPage();
    void fillMenu(QMenu& menu, const std::optional<ChartNote>& spot);
    void listTabs();
    void showTab(const QString& name);
    void showLayoutChips();
    const ChartTab& tab() const;
    CauseView causeView() const;
    QWidget* pageOfTab() const;
    QString noteOfTab() const;

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::optional<std::size_t> selectedCell_;
    std::vector<ChartTab> tabs_;
    bool preparing_ = false;

    QHBoxLayout* tabRow_;
    QButtonGroup* tabButtons_;
    QButtonGroup* layouts_;
    QPushButton* menuButton_;
    ChartOptions* options_;
    QStackedLayout* pages_;
    TimelineChart* timeline_;
    DrawingView* drawing_;
    DrawingView* timeSplit_;
    LanesChart* lanes_;
    QWidget* lanesPage_;
    WorkerChart* workers_;
    StatementsView* statements_;
    QLabel* unobserved_; ///< This label says why there are no causes to show.
    QLabel* activity_;
    QProgressBar* progress_;
    QWidget* progressPage_;
};

} // namespace pragmascope
