#pragma once

#include "core/driver/experiment_run.h"
#include "core/findings/findings.h"
#include "core/history/history_service.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace pragmascope {

class Banner;
class ResultsPanel;
class ResultView;
class SideBySideView;

/// The saved results on the left, and one of them, or two side by side, on the right. It reads the history only while
/// it is on show.
class ResultsPage : public QWidget {
    Q_OBJECT

public:
    ResultsPage(HistoryService& history, const ThemeManager& themes);
    ~ResultsPage() override;

    /// Adds a result file to the history and shows it. A bad file is reported in the page.
    void import(const QString& path);
    void reveal(ResultId id);
    Banner& banner() const { return *banner_; }
    /// Returns null unless a single result is on show.
    const Result* shownResult() const;
    /// Presents the result full screen, or shows a notice if no single result is on show.
    void present();

signals:
    /// The user has clicked the button of the empty page.
    void runPageRequested();
    void lessonRequested(pragmascope::FindingKind kind);
    void glossaryRequested();
    void runRequested(const pragmascope::Experiment& experiment);
    void watchRequested(const QString& file, const QString& host);
    void moreRoundsRequested(const pragmascope::Result& result, pragmascope::ResultId id,
                             pragmascope::RoundsToAdd rounds);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeEmptyView();
    void connectResultView();
    void open(const std::vector<HistoryEntry>& entries);
    void showEmpty(const QString& title, const QString& text);
    void annotate(ResultId id, const std::string& name, const std::string& note);
    void remove(const HistoryEntry& entry);
    /// Saves how the result on show is now compared or charted.
    void restate();
    HistoryService::OnFailure reporter(const QString& lead = {});

    HistoryService& history_;
    const ThemeManager& themes_;
    std::optional<std::vector<HistoryEntry>> opened_; ///< These entries are on show or being read.
    int latestRequest_ = 0;
    std::unique_ptr<Result> result_;
    ResultId resultId_{};
    ResultsPanel* panel_;
    Banner* banner_;
    Banner* undo_; ///< Undo has its own banner, so that no other message takes the offer away.
    QStackedLayout* stack_;
    QLabel* emptyTitle_;
    QLabel* emptyText_;
    ResultView* view_;
    SideBySideView* sides_ = nullptr; ///< The view is made when it is first wanted.
};

} // namespace pragmascope
