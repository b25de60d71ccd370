#include "core/history/recording.h"

#include "core/support/host.h"

#include <algorithm>

namespace pragmascope {

Recording::Recording(HistoryService& history) : history_(history), stored_(std::make_shared<Stored>()) {}

Recording::Recording(HistoryService& history, ResultId id, const Result& loaded) : Recording(history) {
    storedResult_.catchUpWith(loaded);
    stored_->receipt = History::Receipt{id, storedResult_.trials.size()};
    id_ = id;
}

std::function<ResultId(History&)> Recording::pack(const Result& result) {
    // A stretch of live play can be an hour of samples: quick to copy, and too slow to pack on this thread. A run's
    // trials are the other way round, small and many.
    if (result.mode == Mode::Live) {
        return [copy = std::make_shared<std::optional<Result>>(result), stored = stored_](History& history) {
            stored->ofLivePlay.catchUpWith(std::exchange(*copy, std::nullopt).value());
            host::returnFreedMemory(); // The copy and its JSON took several times what the play keeps.
            return stored->receipt.emplace(history.store(stored->ofLivePlay, stored->receipt)).id;
        };
    }
    storedResult_.catchUpWith(result);
    return [storedResult = storedResult_, stored = stored_](History& history) {
        return stored->receipt.emplace(history.store(storedResult, stored->receipt)).id;
    };
}

void Recording::save(const Result& result, const std::function<void()>& done) {
    const auto cameToSomething = [](const CellResult& cell) {
        return (!cell.counted().empty() && (cell.watch || isOver(cell.trials.front().status))) || !cell.error().empty();
    };
    if (result.refused || std::ranges::none_of(result.cells, cameToSomething)) {
        done();
        return;
    }
    history_.ask(
        pack(result), this,
        [this, done](ResultId id) {
            id_ = id;
            failure_.clear();
            emit history_.changed();
            done();
        },
        [this, done](const QString& message) {
            failure_ = message;
            done();
        });
}

} // namespace pragmascope
