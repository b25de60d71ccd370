#pragma once

#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"
#include "core/tuner/tuning_run.h"

namespace pragmascope {

/// What the My data page is about, without its widgets: one database, its workload, and the tuner's run on it. It
/// belongs to the GUI thread.
class DataSession : public QObject {
    Q_OBJECT

public:
    enum class Stage { Empty, Idle, Copying, Tuning };

    struct Plan {
        Proposals proposals;
        std::vector<Attempt> attempts;
        ReportedProblem problem = ReportedProblem::None;
        QString queriesName; ///< Where the queries came from. Empty if they were proposed from the schema.
        bool edited = false; ///< By hand, since it was last saved.
    };

    /// Is given each new workload, and may refuse it with an InputError.
    using WorkloadReceiver = std::function<void(const Experiment&, const Plan&)>;

    DataSession(RunnerOptions options, WorkloadReceiver take);
    ~DataSession() override;

    Stage stage() const;
    /// Null while the stage is Empty.
    UserDatabase* database() const { return database_; }
    /// Empty until there is a workload.
    const std::optional<Plan>& plan() const { return plan_; }
    /// The tuner's, going or last. Null if there was none for the workload as it is.
    const TuningRun* run() const { return run_.get(); }

    /// The database before it stays until this one has been read. Not while tuning.
    void open(const QString& path);
    void cancelOpening();
    void takeSnapshot(Blocking blocking = Blocking::Refused);
    /// Whether it has changed, unless that would disturb something.
    void lookAtTheOriginal();

    /// `read` gives the bytes of the queries, on another thread. Without it they are proposed from the schema.
    void propose(std::function<std::string()> read, const QString& name);
    /// False if it was refused.
    bool setProblem(ReportedProblem problem);
    void keep(const OperationSpec& operation, const Attempt& attempt);
    void remove(const std::string& operation);
    void markSaved();
    /// Hands the same workload to the taker again.
    void restate();

    /// An empty `workFolder` is the cache folder. Throws InputError.
    void tune(TuningRequest request, const QString& workFolder);
    /// The tuner, or else the copying.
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
    /// False, with a message, if it makes no workload. Nothing has changed then.
    bool follow(Plan plan);

    RunnerOptions options_;
    WorkloadReceiver take_;
    UserDatabase* database_ = nullptr;
    UserDatabase* opening_ = nullptr; ///< Until it has been described.
    bool copying_ = false;
    bool tuning_ = false;
    std::optional<Plan> plan_;
    std::unique_ptr<TuningRun> run_;
};

} // namespace pragmascope
