#pragma once

#include "core/history/history_service.h"

namespace pragmascope {

/// Saves one result into the history as it grows. It belongs to the service's thread, and the service outlives it.
class Recording : public QObject {
public:
    explicit Recording(HistoryService& history);
    /// Goes on with a result that was loaded under that id.
    Recording(HistoryService& history, ResultId id, const Result& loaded);

    /// Copies what it needs. `done` follows when that is on disk or has failed, and at once if no trial has yet come to
    /// anything. What could not be saved is tried again at the next call.
    void save(const Result& result, const std::function<void()>& done);

    /// Once it has been saved.
    std::optional<ResultId> id() const { return id_; }
    /// Why the last save failed. Empty if it did not.
    const QString& failure() const { return failure_; }

private:
    /// Read and written only by the service's jobs, since a save may be queued behind one that has yet to answer.
    struct Stored {
        std::optional<History::Receipt> receipt;
        StoredResult ofLivePlay;
    };

    /// Gives the job that stores it.
    std::function<ResultId(History&)> pack(const Result& result);

    HistoryService& history_;
    StoredResult storedResult_;
    std::shared_ptr<Stored> stored_;
    std::optional<ResultId> id_;
    QString failure_;
};

} // namespace pragmascope
