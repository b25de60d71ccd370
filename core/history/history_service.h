#pragma once

#include "core/history/history.h"

#include <QObject>
#include <QThreadPool>

namespace pragmascope {

/// Uses the history on a thread of its own, so that the caller never waits for the disk or for another program's lock.
/// Jobs run in the order given. The object itself belongs to the thread that made it.
class HistoryService : public QObject {
    Q_OBJECT

public:
    using OnFailure = std::function<void(const QString& message)>;

    explicit HistoryService(QString file = defaultHistoryFile());
    /// Waits for the jobs that are left.
    ~HistoryService() override;

    /// `job` must own what it reads. `onDone` or `onFailure` follows on this object's thread, unless `context` is gone.
    template <class Job, class OnDone>
    void ask(Job job, QObject* context, OnDone onDone, OnFailure onFailure) {
        enqueue(
            [job = std::move(job), onDone = std::move(onDone)](History& history) -> std::function<void()> {
                auto answer = std::make_shared<std::invoke_result_t<Job, History&>>(job(history));
                return [onDone, answer] { onDone(std::move(*answer)); };
            },
            context, std::move(onFailure));
    }

    /// Works like `ask`, for a job that changes the history. The signal `changed` follows the job's success.
    void change(std::function<void(History&)> job, QObject* context, std::function<void()> onDone, OnFailure onFailure);

signals:
    /// This program changed the history. What other programs change shows only at the next query.
    void changed();
    /// A damaged history was set aside.
    void noticed(const QString& sentence);

private:
    /// `job` returns the function that is then called on this object's thread.
    void enqueue(std::function<std::function<void()>(History&)> job, QObject* context, OnFailure onFailure);

    History history_;
    QThreadPool thread_;
};

} // namespace pragmascope
