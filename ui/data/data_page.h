#pragma once

#include "ui/data/data_session.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QButtonGroup;
class QStackedLayout;

namespace pragmascope {

class AdviceView;
class Banner;
class DataPanel;
class MigrationDialog;
class RecordDialog;
class TablesView;
class TuningForm;
class WorkloadView;

/// The My data page, which leads from a user's database to advice: its tables, a workload for it, and the tuner.
class DataPage : public QWidget {
    Q_OBJECT

public:
    /// These callbacks tell this page what it must know of the Run page.
    struct RunPageAccess {
        std::function<bool()> isMeasuring; ///< Tuning would disturb a run that is measuring.
        std::function<QString()> workFolder;
    };

    DataPage(const RunnerOptions& options, const ThemeManager& themes, RunPageAccess runPage);

    /// Opens a database or a SQL dump. A bad file is reported in the page, which keeps the previous database.
    void open(const QString& path);
    /// Opens the database, and then asks for the application to record.
    void openAndRecord(const QString& path);
    /// Says whether the file is a database or a dump, judging by its suffix or its first bytes.
    static bool looksLikeData(const QString& path);

    bool tuning() const { return session_.stage() == DataSession::Stage::Tuning; }
    /// Whether the workload has edits that are in no file.
    bool unsaved() const { return session_.plan() && session_.plan()->edited; }
    void askToSave();
    Banner& banner() const { return *banner_; }

signals:
    void runRequested(const pragmascope::Experiment& experiment);
    void tuningChanged(bool going);
    /// The tuner has finished a confirmation run, which the receiver should save into the history.
    void confirmed(const pragmascope::Result& confirmation);
    void resultsRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    enum class View { Tables, Workload, Form, Advice };

    QWidget* makeEmptyView() const;
    QWidget* widgetOf(View view) const;
    QLayout* makeTabs();
    void connectSession();
    void connectPanel();
    void connectViews();
    /// Calls `replace`, after asking the user if there are edits to lose.
    void replaceWorkload(const QString& verb, const std::function<void()>& replace);
    void askForFile();
    void askForQueries();
    void askToRecord();
    void readQueries(const QString& path, const QString& name);
    /// Throws InputError.
    void checkMigration(const std::string& script);
    void takeSnapshot();
    void takeNextStep();
    void tune();
    void turnTo(View view);
    void checkOriginal();
    void refresh();

    RunPageAccess runPage_;
    DataSession session_;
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
    MigrationDialog* migration_;
    RecordDialog* recorder_;
    bool recordsOnceOpened_ = false;
};

} // namespace pragmascope
