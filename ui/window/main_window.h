#pragma once

#include "core/driver/runner_process.h"
#include "core/findings/findings.h"
#include "core/history/history_service.h"
#include "ui/theme/theme_manager.h"
#include "ui/window/rail.h"

#include <QMainWindow>

class QStackedLayout;

namespace pragmascope {

class Banner;
class DataPage;
class Gallery;
class ResultsPage;
class RunPage;
class WatchPage;
namespace sandbox {
class LearnPage;
class LessonRun;
class SandboxPage;
} // namespace sandbox

/// The main window has the rail of page buttons on the left, and the current page beside it.
class MainWindow : public QMainWindow {
public:
    MainWindow(RunnerOptions options, ThemeManager& themes);

    ~MainWindow() override;

    RunPage& runPage() const { return *runPage_; }
    // Each of these pages is made when it is first wanted.
    ResultsPage& resultsPage();
    sandbox::SandboxPage& sandboxPage();
    sandbox::LearnPage& learnPage();
    DataPage& dataPage();
    WatchPage& watchPage();

    /// Opens an experiment, a preset by name, a database, a sandbox script or a lesson, or imports a result file. A bad
    /// file is reported in its page.
    void open(const QString& path);
    /// Restores the size, position and page that the window was last closed with, and stores them again on closing.
    void resumeLayout();

protected:
    /// A user who closes the window is asked about unsaved edits, but a call of `close` asks nothing. A run is stopped
    /// first, and the window closes once the runner has tidied up.
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void takeUsualSize();
    void goTo(Page page);
    Gallery& gallery();
    QWidget& pageOf(Page page);
    void present();
    /// Presents the planned lessons, or only those from an open lesson on.
    void presentClass(const sandbox::LessonRun* from, Banner& banner);
    void explain(FindingKind kind);
    /// Turns to the Run page. If a run or the tuner is going, it says so in the banner instead and returns false.
    bool makeWayForARun(Banner& banner);
    QStringList unsavedWork() const;
    void askToSaveSomeWork();
    void closeOnceConfirmed();

    RunnerOptions options_;
    ThemeManager& themes_;
    HistoryService history_;
    Rail* rail_;
    QStackedLayout* pages_;
    RunPage* runPage_;
    Gallery* gallery_ = nullptr;
    ResultsPage* resultsPage_ = nullptr;
    sandbox::SandboxPage* sandboxPage_ = nullptr;
    sandbox::LearnPage* learnPage_ = nullptr;
    DataPage* dataPage_ = nullptr;
    WatchPage* watchPage_ = nullptr;
    std::optional<ResultId> confirmation_; ///< This is the id of the tuner's last confirmation run.
    bool keepsLayout_ = false;
};

} // namespace pragmascope
