#pragma once

#include "core/driver/run.h"
#include "core/starter_workload/proposals.h"

namespace pragmascope {

/// A user's database or dump, as runners tell of it. It lives on a thread with an event loop and never blocks it,
/// except that destroying it waits briefly for them. Each answer comes from the event loop, or never if its job fails
/// or is stopped: `failed` tells of the first.
class UserDatabase : public QObject {
    Q_OBJECT

public:
    /// Nothing is read yet.
    UserDatabase(const std::filesystem::path& file, RunnerOptions options, QObject* parent = nullptr);

    /// `dataset.file` or `dataset.script`, with the absolute path.
    const Assignment& source() const { return source_; }
    QString path() const { return QString::fromStdString(std::get<std::string>(source_.value)); }
    bool isDump() const { return dataset_.file.empty(); }
    /// Empty until it has been described.
    const std::optional<Schema>& schema() const { return schema_; }
    /// Whether there is a snapshot to work on, or the dump has been built.
    bool ready() const { return ready_; }
    /// The original was last seen to differ from that snapshot.
    bool outdated() const { return outdated_; }
    /// For runs on the same snapshot.
    RunnerOptions options() const;
    bool busy() const;

    /// Reads the schema, without a snapshot. Once there is one, it only looks whether the original has changed.
    void describe(std::function<void()> then = {});
    /// Takes a snapshot unless the last still holds, and then counts the rows. `onReady` comes between the two.
    void survey(std::function<void()> onReady, Blocking blocking = Blocking::Refused);
    /// `task` is Try or DryRun.
    void attempt(Task task, std::vector<OperationSpec> operations, std::function<void(std::vector<Attempt>)> then);
    void stop();
    /// Stops without waiting, as destroying it would. It answers no more, and deletes itself once its runners are gone.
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
    bool ready_ = false;
    bool outdated_ = false;
    std::vector<RunnerProcess*> runners_;
};

} // namespace pragmascope
