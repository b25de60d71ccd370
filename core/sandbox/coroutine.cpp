#include "core/sandbox/coroutine.h"

namespace pragmascope::sandbox {

Coroutine::Coroutine(std::function<void()> body)
    : thread_([this, work = std::move(body)] {
          waitAs(Side::Body);
          work();
          ended_ = true;
          handTo(Side::Caller);
      }) {}

Coroutine::~Coroutine() {
    while (!ended_) {
        resume();
    }
    thread_.join();
}

bool Coroutine::resume() {
    handTo(Side::Body);
    waitAs(Side::Caller);
    return ended_;
}

void Coroutine::yield() {
    handTo(Side::Caller);
    waitAs(Side::Body);
}

void Coroutine::handTo(Side side) {
    const std::scoped_lock lock(mutex_);
    running_ = side;
    handedOver_.notify_one();
}

void Coroutine::waitAs(Side side) {
    std::unique_lock lock(mutex_);
    handedOver_.wait(lock, [&] { return running_ == side; });
}

} // namespace pragmascope::sandbox
