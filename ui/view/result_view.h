#pragma once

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

    /// The result must outlive the view or the next call of this. Call a `refresh…` after each change to it.
    void setResult(const Result& result);
    /// Cheap: after a sample.
    void refreshSamples();
    /// After figures or cells changed. `current` is the cell being measured, which the view then follows.
    void refreshCells(std::optional<std::size_t> current);

    /// After the cells were given other baselines.
    void refreshComparison();
    /// Puts what failed, if anything did, in the banner.
    void showProblems();

    // What is on show, once there is a result.
    const Result& result() const { return *result_; }
    /// Whether anything has been measured.
    bool hasFigures() const;
    QString headline() const;
    Figure::Chart chart() const;
    std::size_t group() const;
    std::size_t shownCell() const;

    /// The height that the user last dragged the table to holds in every view, also after a restart. This undoes it.
    static void forgetSplit(const QWidget& window);

    void showAbout();
    Banner& banner() { return *banner_; }

signals:
    /// A finding's next step.
    void changeChosen(const pragmascope::Assignment& change);
    /// One that tests a finding's cure.
    void experimentChosen(const pragmascope::Experiment& experiment);
    void moreRoundsRequested(int rounds);
    void captureRequested();
    void lessonRequested(pragmascope::FindingKind kind);
    /// The result has grown, or is another.
    void refreshed();
    void comparisonChosen(const pragmascope::Key& along, const pragmascope::Value& baseline);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeHeader();
    QWidget* makeDetails();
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
