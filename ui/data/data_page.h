#pragma once

#include "core/advice/starter.h"
#include "core/advice/tuning_run.h"
#include "core/advice/user_database.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QButtonGroup;
class QStackedLayout;

namespace pragmascope {

class AdviceView;
class Banner;
class DataPanel;
class TablesView;
class TuningForm;
class WorkloadView;

/// From a user's database to advice: its tables, a workload for it, and the tuner.
class DataPage : public QWidget {
    Q_OBJECT

public:
    /// `isMeasuring` says whether a run is going elsewhere, which tuning would disturb.
    DataPage(RunnerOptions options, const ThemeManager& themes, std::function<bool()> isMeasuring);
    ~DataPage() override;

    /// A database or a dump. A bad one is reported in the page, which keeps the one before.
    void open(const QString& path);
    /// By its first bytes, or else its name.
    static bool looksLikeData(const QString& path);

    bool tuning() const { return tuning_; }
    Banner& banner() const { return *banner_; }

signals:
    void runRequested(const pragmascope::Experiment& experiment);
    void tuningChanged(bool going);
    /// To be saved.
    void confirmed(const pragmascope::Result& confirmation);
    void resultsRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// In the order of the stack.
    enum class View { Tables, Workload, Form, Advice };

    QWidget* makeEmptyView() const;
    QLayout* makeTabs();
    void connectPanel();
    void connectViews();
    void askForFile();
    void adopt(UserDatabase* database);
    void takeSnapshot();
    /// `read` gives the bytes of the queries, on another thread. Without it they are proposed from the schema.
    void propose(std::function<std::string()> read, const QString& name);
    void rehearse(const Proposals& proposals, const QString& name);
    /// False, with a message, if they make no workload. Nothing has changed then.
    bool shape(const Proposals& proposals, Complaint complaint);
    void askForQueries();
    void takeNextStep();
    void tune();
    void finishTuning();
    void turnTo(View view);
    void lookAtTheOriginal();
    void refresh();

    RunnerOptions options_;
    const ThemeManager& themes_;
    std::function<bool()> isMeasuring_;
    UserDatabase* database_ = nullptr;
    UserDatabase* opening_ = nullptr; ///< Until it has been described.
    bool copying_ = false;
    Proposals proposals_;
    std::vector<Attempt> attempts_;
    Complaint complaint_ = Complaint::None;
    QString queriesName_;
    bool hasWorkload_ = false;
    std::unique_ptr<TuningRun> run_;
    bool tuning_ = false;
    DataPanel* panel_;
    Banner* banner_;
    QButtonGroup* tabs_;
    QWidget* empty_;
    QWidget* body_;
    QStackedLayout* views_;
    TablesView* tables_;
    WorkloadView* workload_;
    TuningForm* form_;
    AdviceView* advice_;
};

} // namespace pragmascope
