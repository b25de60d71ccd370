#pragma once

#include "core/driver/experiment_run.h"
#include "core/findings/findings.h"
#include "core/summaries/answer.h"
#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QSplitter;

namespace pragmascope {

class AnswerHeader;
class Banner;
class CellTable;
class ChartCard;
class FindingsPanel;

/// Shows one result, planned, running or finished: the answer, the charts above the table, and the findings beside
/// them.
class ResultView : public QWidget {
    Q_OBJECT

public:
    explicit ResultView(const ThemeManager& themes);

    /// The result must live until the view is destroyed or given another. Call a `refresh…` after each change to it.
    void setResult(const Result& result);
    /// Call this after each sample, and whenever the run's progress changes. It is cheap.
    void refreshSamples(const RunProgress& progress);
    /// Call this after figures or cells have changed. The view follows `current`, the cell being measured.
    void refreshCells(std::optional<std::size_t> current);
    /// Call this after the cells were given other baselines.
    void refreshComparison();
    /// Call this after the result's chart choices have changed.
    void refreshCharts();
    /// Puts what failed, if anything did, in the banner.
    void showProblems();

    // The next functions describe what is on show, and need a result to have been set.
    const Result& result() const { return *result_; }
    /// The answer is empty until the result is over.
    const std::optional<Answer>& answer() const { return answer_; }
    /// Whether anything has been measured.
    bool hasFigures() const;
    QString headline() const;
    Figure::Chart chart() const;
    std::size_t group() const;
    std::size_t shownCell() const;

    /// Forgets the height that the user dragged the table to, which otherwise holds in every view and after a restart.
    static void forgetSplit(const QWidget& window);
    void showAbout();
    Banner& banner() { return *banner_; }

signals:
    /// The user has chosen the change of a setting that a finding suggests.
    void changeChosen(const pragmascope::Assignment& change);
    /// The user has asked to run an experiment that tests a finding's cure.
    void experimentChosen(const pragmascope::Experiment& experiment);
    void moreRoundsRequested(pragmascope::RoundsToAdd rounds);
    void captureRequested();
    void lessonRequested(pragmascope::FindingKind kind);
    void glossaryRequested();
    /// The result has grown or has been replaced.
    void refreshed();
    void comparisonChosen(const pragmascope::Key& along, const pragmascope::Value& baseline,
                          const pragmascope::Metric& metric);
    /// The result's owner is to store these choices in it, and then call `refreshCharts`.
    void chartsChosen(const pragmascope::ChartChoices& charts);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void connectFindings();
    void choose(std::size_t cell);
    void showFigures();
    void showLiveFigures();
    void fitTable();
    void showSelection();
    void openExport();
    void copyChart();

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::optional<Answer> answer_;
    std::optional<std::size_t> current_;
    std::optional<std::size_t> chosen_;
    Duration drawnUntil_{};
    Duration tabulatedUntil_{};

    AnswerHeader* header_;
    Banner* banner_;
    ChartCard* charts_;
    CellTable* table_;
    FindingsPanel* findings_;
    QSplitter* splitter_;
    int tableHeight_ = 0;
    bool isLaidOut_ = false;
};

} // namespace pragmascope
