#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace pragmascope::sandbox {

/// A function that can be suspended halfway, even from deep inside SQLite. It has its own thread, which runs only while
/// `resume` waits for it, so the two sides share data without locks.
class Coroutine {
public:
    /// `body` must not throw. It starts at the first `resume`.
    explicit Coroutine(std::function<void()> body);
    Coroutine(const Coroutine&) = delete;
    Coroutine& operator=(const Coroutine&) = delete;
    /// Runs the body to its end first.
    ~Coroutine();

    /// Runs the body until it yields or ends. Returns true if it has ended.
    bool resume();
    /// The body calls this to suspend itself.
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
