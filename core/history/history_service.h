#pragma once

#include "core/history/history.h"

#include <QObject>
#include <QThreadPool>

namespace pragmascope {

/// The history, used from a thread of its own so that the caller's never waits for the disk or for another copy's lock.
/// Jobs run in the order given. The object itself belongs to the thread that made it.
class HistoryService : public QObject {
    Q_OBJECT

public:
    using OnFailure = std::function<void(const QString& message)>;

    explicit HistoryService(QString file = defaultHistoryFile());
    /// Waits for the jobs that are left.
    ~HistoryService() override;

    /// `job` must own what it reads. One of the other two follows on this object's thread, unless `context` has gone.
    template <class Job, class OnDone>
    void ask(Job job, QObject* context, OnDone onDone, OnFailure onFailure) {
        enqueue(
            [job = std::move(job), onDone = std::move(onDone)](History& history) -> std::function<void()> {
                auto answer = std::make_shared<std::invoke_result_t<Job, History&>>(job(history));
                return [onDone, answer] { onDone(std::move(*answer)); };
            },
            context, std::move(onFailure));
    }

    /// The same for a job that changes the history. `changed` follows its success.
    void change(std::function<void(History&)> job, QObject* context, std::function<void()> onDone, OnFailure onFailure);

signals:
    /// By this program. What others change shows only when one asks again.
    void changed();
    /// A damaged history was set aside.
    void noticed(const QString& sentence);

private:
    /// `job` gives what is then to be done on this object's thread.
    void enqueue(std::function<std::function<void()>(History&)> job, QObject* context, OnFailure onFailure);

    History history_;
    QThreadPool thread_;
};

} // namespace pragmascope
