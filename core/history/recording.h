#pragma once

#include "core/history/history_service.h"

namespace pragmascope {

/// Saves one result into the history as it grows. It belongs to the service's thread, and the service outlives it.
class Recording : public QObject {
public:
    explicit Recording(HistoryService& history);
    /// Goes on with a result that was loaded under that id.
    Recording(HistoryService& history, ResultId id, const Result& loaded);

    /// Saves a copy of the result. `done` is called when the copy is on disk or saving has failed, and at once if no
    /// trial has figures or an error yet. What could not be saved is tried again at the next call.
    void save(const Result& result, const std::function<void()>& done);

    /// The result has an id once it has been saved.
    std::optional<ResultId> id() const { return id_; }
    /// Says why the last save failed, or nothing if it succeeded.
    const QString& failure() const { return failure_; }

private:
    /// Only the service's jobs touch this, since a save may be queued behind a save that has yet to answer.
    struct Stored {
        std::optional<History::Receipt> receipt;
        StoredResult ofLivePlay;
    };

    /// Returns the job that stores the result.
    std::function<ResultId(History&)> pack(const Result& result);

    HistoryService& history_;
    StoredResult storedResult_;
    std::shared_ptr<Stored> stored_;
    std::optional<ResultId> id_;
    QString failure_;
};

} // namespace pragmascope
