#include "app/interruption.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>
#include <system_error>

namespace pragmascope {
namespace {

constexpr std::array handledSignals{SIGINT, SIGTERM, SIGHUP};

// A signal handler may do little more than write to a pipe, and can reach only global variables.
std::array<int, 2> wakeUpPipe{-1, -1};

void onSignal(int /*signal*/) {
    const int interruptedError = errno;
    [[maybe_unused]] const ssize_t written = write(wakeUpPipe[1], "!", 1);
    errno = interruptedError;
}

void handleWith(void (*handler)(int)) {
    for (const int signal : handledSignals) {
        // Under nohup a hang-up is meant to be ignored.
        if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace

Interruption::Interruption(std::function<void()> onInterrupt) {
    if (pipe(wakeUpPipe.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    for (const int end : wakeUpPipe) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    notifier_.setSocket(wakeUpPipe[0]);
    notifier_.setEnabled(true);
    QObject::connect(&notifier_, &QSocketNotifier::activated, [onInterrupt = std::move(onInterrupt)] {
        if (char byte = 0; read(wakeUpPipe[0], &byte, 1) == 1) {
            onInterrupt();
        }
    });
    handleWith(onSignal);
}

Interruption::~Interruption() {
    handleWith(SIG_DFL);
    notifier_.setEnabled(false);
    for (const int end : wakeUpPipe) {
        close(end);
    }
}

} // namespace pragmascope
