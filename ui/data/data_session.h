#pragma once

#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"
#include "core/tuner/tuning_run.h"

namespace pragmascope {

/// Holds the state of the My data page, without its widgets: one database, its workload, and the tuner's run on it. The
/// session belongs to the GUI thread.
class DataSession : public QObject {
    Q_OBJECT

public:
    enum class Stage { Empty, Idle, Copying, Tuning };

    struct Plan {
        Proposals proposals;
        std::vector<Attempt> attempts;
        StatedLoad load;
        QString queriesName; ///< This names the queries' source, or is empty if they were proposed from the schema.
        bool edited = false; ///< The user has edited the workload since it was last saved.
    };

    /// The receiver is given each new workload, and may refuse it by throwing InputError.
    using WorkloadReceiver = std::function<void(const Experiment&, const Plan&)>;

    DataSession(RunnerOptions options, WorkloadReceiver receiver);
    ~DataSession() override;

    Stage stage() const;
    /// The database is null while the stage is Empty.
    UserDatabase* database() const { return database_; }
    /// The plan is empty until there is a workload.
    const std::optional<Plan>& plan() const { return plan_; }
    /// Returns the tuner's current or last run, or null if the workload has not been tuned since it last changed.
    const TuningRun* run() const { return run_.get(); }

    /// The previous database stays until the new file has been read. Do not call this while tuning.
    void open(const QString& path);
    void cancelOpening();
    void takeSnapshot(Blocking blocking = Blocking::Refused);
    /// Checks whether the user's file has changed since the snapshot, unless the session is busy.
    void checkOriginal();

    /// `read` returns the text of the queries, on another thread. Without `read`, queries are proposed from the schema.
    /// Queries that are given before there is a snapshot wait for it.
    void propose(std::function<std::string()> read, const QString& name);
    /// Returns false if the workload for that load was refused.
    bool setLoad(const StatedLoad& load);
    void keep(const OperationSpec& operation, const Attempt& attempt);
    void remove(const std::string& operation);
    void markSaved();
    /// Gives the current workload to the receiver again.
    void resendWorkload();

    /// An empty `workFolder` is the cache folder. Throws InputError.
    void tune(TuningRequest request, const QString& workFolder);
    /// Stops the tuner if it is running, or else the work on the database, such as taking the snapshot.
    void stop();

signals:
    void opening(const QString& progress);
    void opened();
    void changed();
    /// Other queries have replaced the workload.
    void replaced();
    void failed(const QString& message);
    /// Follows `failed` if the snapshot would work with Blocking::Allowed.
    void blockingNeeded();
    void progressed(const pragmascope::RunProgress& progress);
    void tuningAdvanced();
    void tuningEnded();

private:
    void adopt(UserDatabase* database);
    void dryRun(Plan plan);
    /// Adopts the plan. If the plan makes no workload, this emits `failed`, changes nothing and returns false.
    bool adoptPlan(Plan plan);

    RunnerOptions options_;
    WorkloadReceiver receiver_;
    UserDatabase* database_ = nullptr;
    UserDatabase* opening_ = nullptr; ///< A new database is held here until its schema has been read.
    bool copying_ = false;
    bool tuning_ = false;
    std::optional<Plan> plan_;
    std::function<std::string()> waitingQueries_;
    QString waitingName_;
    std::unique_ptr<TuningRun> run_;
};

} // namespace pragmascope
