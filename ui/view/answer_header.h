#pragma once

#include "core/driver/experiment_run.h"
#include "core/summaries/answer.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedLayout;

namespace pragmascope {

class ComparisonMenu;
class ElidedLabel;
class TileRow;

/// The top of a result: its headline with the figures behind it, and the buttons that add rounds and export. While a
/// run is going, the live figures take the place of those behind the headline. The height never changes.
class AnswerHeader : public QWidget {
    Q_OBJECT

public:
    explicit AnswerHeader(const ThemeManager& themes);

    /// `answer` is empty until the result is over.
    void showResult(const Result& result, const std::optional<Answer>& answer);
    void showLiveFigures(const Result& result, std::size_t cell, std::size_t group);
    void setExportable(bool exportable);
    QString headline() const;

signals:
    void moreRoundsRequested(pragmascope::RoundsToAdd rounds);
    void comparisonChosen(const pragmascope::Key& along, const pragmascope::Value& baseline,
                          const pragmascope::Metric& metric);
    void exportRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeDetails();
    void showButtons(const Result& result);
    void fitHeadline();

    QLabel* headline_;
    ElidedLabel* details_;
    ElidedLabel* conditions_;
    QLabel* badge_;
    QPushButton* baseline_;
    ComparisonMenu* comparisons_;
    QPushButton* settle_;
    QPushButton* moreRounds_;
    QPushButton* export_;
    TileRow* tiles_;
    QStackedLayout* below_;
    int roundsToAdd_ = 0;
};

} // namespace pragmascope
