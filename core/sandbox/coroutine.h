#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace pragmascope::sandbox {

/// Work that can be put aside halfway, even from deep inside SQLite. It has a thread for its stack, but that runs only
/// while `resume` waits for it, so the two sides share data without locks.
class Coroutine {
public:
    /// `body` must not throw. It starts at the first `resume`.
    explicit Coroutine(std::function<void()> body);
    Coroutine(const Coroutine&) = delete;
    Coroutine& operator=(const Coroutine&) = delete;
    /// Runs the body to its end first.
    ~Coroutine();

    /// Returns when the body yields or ends. True if it has ended.
    bool resume();
    /// From the body.
    void yield();

private:
    enum class Side { Caller, Body };

    void handTo(Side side);
    void waitAs(Side side);

    std::mutex mutex_;
    std::condition_variable handedOver_;
    Side running_ = Side::Caller;
    bool ended_ = false;
    std::thread thread_;
};

} // namespace pragmascope::sandbox
