#pragma once

#include "core/driver/experiment_run.h"
#include "core/findings/findings.h"
#include "ui/figures/figure.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSplitter;

namespace pragmascope {

class Banner;
class CellTable;
class ChartCard;
class ComparisonMenu;
class ElidedLabel;
class FindingsPanel;
class TileRow;

/// Shows one result, planned, running or finished: the answer, tiles, charts, the table and findings.
class ResultView : public QWidget {
    Q_OBJECT

public:
    explicit ResultView(const ThemeManager& themes);

    /// The result must live until the view is destroyed or given another. Call a `refresh…` after each change to it.
    void setResult(const Result& result);
    /// Call this after each sample. It is cheap.
    void refreshSamples();
    /// Call this after figures or cells have changed. The view follows `current`, the cell being measured.
    void refreshCells(std::optional<std::size_t> current);

    /// Call this after the cells were given other baselines.
    void refreshComparison();
    /// Puts what failed, if anything did, in the banner.
    void showProblems();

    // The next functions describe what is on show, and need a result to have been set.
    const Result& result() const { return *result_; }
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
    /// The result has grown or has been replaced.
    void refreshed();
    void comparisonChosen(const pragmascope::Key& along, const pragmascope::Value& baseline);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeHeader();
    void connectFindings();
    void choose(std::size_t cell);
    void showHeader();
    void showFigures();
    void showTiles();
    void fitDetails();
    void showSelection();
    void openExport();

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::optional<std::size_t> current_;
    std::optional<std::size_t> chosen_;
    std::size_t answerCell_ = 0;
    Duration drawnUntil_{};
    Duration tabulatedUntil_{};
    QLabel* headline_;
    ElidedLabel* conditions_;
    QLabel* caveats_;
    QPushButton* baseline_;
    ComparisonMenu* comparisons_;
    QPushButton* settle_;
    QPushButton* moreRounds_;
    QPushButton* export_;
    Banner* banner_;
    TileRow* tiles_;
    ChartCard* charts_;
    CellTable* table_;
    FindingsPanel* findings_;
    QSplitter* splitter_;
    int detailsHeight_ = 0;
    std::optional<bool> compact_;
};

} // namespace pragmascope
