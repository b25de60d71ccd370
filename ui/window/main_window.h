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
class ResultsPage;
class RunPage;
namespace sandbox {
class LearnPage;
class SandboxPage;
} // namespace sandbox

/// The rail of places, and the current place's page.
class MainWindow : public QMainWindow {
public:
    MainWindow(RunnerOptions options, ThemeManager& themes);

    ~MainWindow() override;

    RunPage& runPage() const { return *runPage_; }
    // Each is made when it is first wanted.
    ResultsPage& resultsPage();
    sandbox::SandboxPage& sandboxPage();
    sandbox::LearnPage& learnPage();
    DataPage& dataPage();

    /// An experiment, a preset's name, a database, a sandbox script, a lesson, or a result file, which is imported. A
    /// bad file is reported in its page.
    void open(const QString& path);
    /// Takes the size, position and page that it was last closed with, and keeps them again on closing.
    void resumeLayout();

protected:
    /// Someone who closes it is asked about edits that are not saved; `close` asks nothing. A run is stopped first, and
    /// the window closes once its runner has tidied up.
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void takeUsualSize();
    void goTo(Page page);
    QWidget& pageOf(Page page);
    void present();
    void explain(FindingKind kind);
    /// Turns to the Run page, unless a run is going there. Says why not in the banner.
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
    ResultsPage* resultsPage_ = nullptr;
    sandbox::SandboxPage* sandboxPage_ = nullptr;
    sandbox::LearnPage* learnPage_ = nullptr;
    DataPage* dataPage_ = nullptr;
    std::optional<ResultId> confirmation_; ///< The tuner's last.
    bool keepsLayout_ = false;
};

} // namespace pragmascope
