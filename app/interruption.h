#pragma once

#include <QSocketNotifier>

#include <functional>

namespace pragmascope {

/// While an Interruption exists, Ctrl-C, SIGTERM and a hang-up call `onInterrupt` from the event loop instead of ending
/// the process. Only one may exist at a time.
class Interruption {
public:
    explicit Interruption(std::function<void()> onInterrupt);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

private:
    QSocketNotifier notifier_{QSocketNotifier::Read};
};

} // namespace pragmascope
