#pragma once

#include "core/driver/run.h"
#include "core/starter_workload/proposals.h"
#include "core/starter_workload/query_import.h"

namespace pragmascope {

/// Inspects a user's database or dump through runners. The object lives on a thread with an event loop and never blocks
/// that thread, except that destroying it waits briefly for the runners. Each callback comes from the event loop, or
/// never if its job fails or is stopped. A job that fails emits `failed`.
class UserDatabase : public QObject {
    Q_OBJECT

public:
    /// The constructor does not read the file.
    UserDatabase(const std::filesystem::path& file, RunnerOptions options, QObject* parent = nullptr);

    /// Returns the setting `dataset.file` or `dataset.script`, with the absolute path.
    const Assignment& source() const { return source_; }
    QString path() const { return QString::fromStdString(std::get<std::string>(source_.value)); }
    bool isDump() const { return dataset_.file.empty(); }
    /// The schema is empty until `describe` or `survey` has read it.
    const std::optional<Schema>& schema() const { return schema_; }
    /// Whether there is a snapshot to work on, or the dump has been built.
    bool ready() const { return ready_; }
    /// Whether the original file differed from the snapshot when it was last looked at.
    bool outdated() const { return outdated_; }
    /// The SQLite version is known once a runner has answered.
    QueryOrigin origin() const { return {std::get<std::string>(source_.value), sqliteVersion_}; }
    /// Returns options with which a run uses the same snapshot.
    RunnerOptions options() const;
    bool busy() const;

    /// Reads the schema without taking a snapshot. Once there is a snapshot, this only updates `outdated`.
    void describe(std::function<void()> then = {});
    /// Takes a snapshot unless the last is still current, calls `onReady`, and then counts the rows.
    void survey(std::function<void()> onReady, Blocking blocking = Blocking::Refused);
    /// Runs the operations on the snapshot, and passes their attempts to `then`. `task` is Try or DryRun.
    void attempt(Task task, std::vector<OperationSpec> operations, std::string setup,
                 std::function<void(std::vector<Attempt>)> then);
    void stop();
    /// Stops the runners without waiting. No callback follows, and the object deletes itself once they are gone.
    void abandon();

signals:
    void changed();
    void progressed(const pragmascope::RunProgress& progress);
    void failed(const pragmascope::Failed& failure);

private:
    void launch(Task task, TrialSpec trial, std::function<void(const Event&)> onEvent, std::function<void()> then,
                Blocking blocking = Blocking::Refused);

    RunnerOptions options_;
    Assignment source_;
    DatasetSpec dataset_;
    std::optional<Schema> schema_;
    std::string sqliteVersion_;
    bool ready_ = false;
    bool outdated_ = false;
    std::vector<RunnerProcess*> runners_;
};

} // namespace pragmascope
