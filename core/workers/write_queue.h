#pragma once

#include "core/operations/operation_set.h"
#include "core/workers/executor.h"

#include <condition_variable>
#include <mutex>

namespace pragmascope {

/// A group's one writing connection, and the line of workers that wait for it, first come first served.
///
/// The queue has no thread of its own. The worker at the head runs its own write and those of up to `batch` - 1 workers
/// behind it, in one transaction. A lone writer therefore pays for no hand-over.
class WriteQueue final : public Executor {
public:
    /// Both arguments must outlive the queue.
    WriteQueue(Executor& writer, const GroupPlan& plan) : writer_(writer), plan_(plan) {
        batch_.reserve(plan.spec.threads); // Running out of memory at the head of the line would strand the rest.
    }

    /// Any number of workers may call this at once, each with one request.
    void execute(std::span<Request> requests, Waiter& waiter) override;

private:
    /// A worker's place in line, which lives on that worker's stack.
    struct Ticket {
        Request* request;
        Ticket* next = nullptr;
        bool served = false;
        std::condition_variable called{};
    };

    void commitBatch(Waiter& waiter);

    Executor& writer_;
    const GroupPlan& plan_;
    std::mutex mutex_;
    Ticket* head_ = nullptr;
    Ticket* tail_ = nullptr;
    std::vector<Request> batch_; ///< Belongs to the worker at the head.
};

} // namespace pragmascope
