#include "core/history/recording.h"

#include <algorithm>

namespace pragmascope {

Recording::Recording(HistoryService& history)
    : history_(history), receipt_(std::make_shared<std::optional<History::Receipt>>()) {}

Recording::Recording(HistoryService& history, ResultId id, const Result& loaded) : Recording(history) {
    deposit_.catchUpWith(loaded);
    *receipt_ = History::Receipt{id, deposit_.trials.size()};
    id_ = id;
}

void Recording::save(const Result& result, const std::function<void()>& done) {
    const auto cameToSomething = [](const CellResult& cell) {
        return (!cell.counted().empty() && isOver(cell.trials.front().status)) || !cell.error().empty();
    };
    if (result.refused || std::ranges::none_of(result.cells, cameToSomething)) {
        done();
        return;
    }
    deposit_.catchUpWith(result);
    history_.ask([deposit = deposit_, receipt = receipt_](
                     History& history) { return receipt->emplace(history.store(deposit, *receipt)).id; },
                 this,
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
