#pragma once

#include "core/driver/runner_process.h"
#include "core/history/history_service.h"
#include "ui/theme/theme_manager.h"

#include <QMainWindow>

class QButtonGroup;
class QStackedLayout;

namespace pragmascope {

class ResultsPage;
class RunPage;

/// The rail of places, and the current place's page.
class MainWindow : public QMainWindow {
public:
    MainWindow(RunnerOptions options, ThemeManager& themes);

    ~MainWindow() override;

    RunPage& runPage() const { return *runPage_; }
    /// Made when it is first wanted.
    ResultsPage& resultsPage();
    /// An experiment, a preset's name, or a result file, which is imported. A bad file is reported in its page.
    void open(const QString& path);

protected:
    /// Someone who closes it is asked about edits that are not saved; `close` asks nothing. A run is stopped first, and
    /// the window closes once its runner has tidied up.
    void closeEvent(QCloseEvent* event) override;

private:
    /// In the order of the rail.
    enum class Place { Run, Results };

    QWidget* makeRail();
    void goTo(Place place);
    /// Turns to the Run page, unless a run is going there. Says why not on the Results page.
    bool makeWayForARun();
    void closeOnceConfirmed();

    ThemeManager& themes_;
    HistoryService history_;
    QButtonGroup* places_;
    QStackedLayout* pages_;
    RunPage* runPage_;
    ResultsPage* resultsPage_ = nullptr;
};

} // namespace pragmascope
