#include "core/workers/write_queue.h"

#include "core/probe/time_ledger.h"

#include <utility>

namespace pragmascope {

void WriteQueue::execute(std::span<Request> requests, Waiter& waiter) {
    Ticket ours{&requests.front()};
    std::unique_lock lock(mutex_);
    (head_ ? tail_->next : head_) = &ours;
    tail_ = &ours;
    if (head_ != &ours) {
        // The readings are system calls, which the rest of the line must not wait for.
        lock.unlock();
        probe::TimeLedger::Sleep inLine(TimeUse::LockWait);
        lock.lock();
        ours.called.wait(lock, [&] { return ours.served || head_ == &ours; });
        lock.unlock();
        inLine.end();
        lock.lock();
    }
    if (ours.served) {
        return;
    }
    batch_.clear();
    for (const Ticket* ticket = head_; ticket && std::ssize(batch_) < plan_.spec.transaction.batch;
         ticket = ticket->next) {
        batch_.push_back(*ticket->request);
    }
    lock.unlock();
    commitBatch(waiter);
    lock.lock();
    for (const Request& done : batch_) {
        Ticket* ticket = std::exchange(head_, head_->next);
        *ticket->request = done;
        ticket->served = true;
        ticket->called.notify_one();
    }
    if (head_) {
        head_->called.notify_one();
    }
}

void WriteQueue::commitBatch(Waiter& waiter) {
    const auto commit = [&](std::span<Request> requests) {
        // Once the measuring period is over, the requests still in line are cut short without reaching SQLite.
        if (!waiter.sleep(0s)) {
            for (Request& request : requests) {
                request.outcome.code = cutShort;
                request.begun = request.service.has_value();
            }
            return;
        }
        const TimePoint began = Clock::now();
        writer_.execute(requests, waiter);
        for (Request& request : requests) {
            if (requests.size() == 1 || !request.service) {
                request.service = Clock::now() - began;
            }
        }
    };
    commit(batch_);
    // One worker's bad write, such as a duplicate key, is no reason for the others' to fail.
    const sqlite::ResultCode code = batch_.front().outcome.code;
    if (batch_.size() > 1 && code != sqlite::ResultCode::Ok && !sqlite::isBusy(code) && !sqlite::isBreakdown(code)) {
        for (Request& request : batch_) {
            commit({&request, 1});
        }
    }
}

} // namespace pragmascope
