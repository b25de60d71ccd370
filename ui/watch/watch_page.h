#pragma once

#include "core/driver/watch_run.h"
#include "core/findings/findings.h"
#include "core/history/recording.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

#include <memory>

class QLineEdit;
class QPushButton;
class QStackedLayout;

namespace pragmascope {

class Banner;
class ResultView;

/// The Watch page: a database that other programs are using, live. The watch goes on while another page is on show.
class WatchPage : public QWidget {
    Q_OBJECT

public:
    WatchPage(RunnerOptions options, HistoryService& history, const ThemeManager& themes);
    ~WatchPage() override;

    /// Starts to watch, once any watch that is going has ended. An empty `host` is this machine.
    void watch(const QString& file, const QString& host = {});
    bool watching() const { return watching_; }
    /// `finished` follows, if a watch is going.
    void stop();
    void present();

signals:
    void finished();
    void recordingRequested(const QString& database);
    void lessonRequested(pragmascope::FindingKind kind);
    void glossaryRequested();

private:
    QWidget* makePanel();
    QWidget* makeEmptyView();
    void askForFile();
    void start();
    void finish();
    void showButtons();

    RunnerOptions options_;
    HistoryService& history_;
    const ThemeManager& themes_;
    std::unique_ptr<Recording> recording_;
    std::unique_ptr<WatchRun> run_;
    bool watching_ = false;
    bool startsAgain_ = false;
    QLineEdit* file_;
    QLineEdit* host_;
    QPushButton* record_;
    QPushButton* toggle_;
    Banner* banner_;
    QStackedLayout* views_;
    ResultView* view_;
};

} // namespace pragmascope
