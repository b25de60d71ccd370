#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace pragmascope {

/// Calls `work` on a pool thread, and then `done` with its result on `owner`'s thread, unless `owner` has been
/// destroyed by then. `work` must own all that it reads, and throw nothing.
template <class Work, class Done>
void inBackground(QObject& owner, Work work, Done done) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(&owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, &owner, [watcher, finish = std::move(done)] {
        watcher->deleteLater();
        finish(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(std::move(work)));
}

} // namespace pragmascope
