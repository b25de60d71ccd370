#include "tests/bench/waiting.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QEventLoop>
#include <QWidget>

#include <functional>

namespace pragmascope::bench {
namespace {

constexpr std::chrono::milliseconds patience = 3min;

bool hasFinished(const Run& run) {
    return isOver(run.result().status);
}

void throwIfFailed(const Run& run) {
    if (const std::vector<std::string> problems = run.result().problems(); !problems.empty()) {
        throw std::runtime_error(problems.front());
    }
}

} // namespace

void waitFor(Duration duration) {
    QEventLoop loop;
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(duration), Qt::PreciseTimer, &loop,
                       &QEventLoop::quit);
    loop.exec();
}

void waitUntil(const Run& run, const std::string& goal, const std::function<bool()>& condition) {
    QEventLoop loop;
    bool reached = condition();
    const auto test = [&] {
        reached = reached || condition();
        if (reached || hasFinished(run)) {
            loop.quit();
        }
    };
    QObject::connect(&run, &Run::advanced, &loop, test);
    QObject::connect(&run, &Run::finished, &loop, test);
    QTimer deadline;
    deadline.callOnTimeout(&loop, &QEventLoop::quit);
    deadline.start(patience);
    // A run of many rounds may take longer in all, as long as its trials keep ending.
    QObject::connect(&run, &Run::cellsChanged, &deadline, qOverload<>(&QTimer::start));
    if (!reached && !hasFinished(run)) {
        loop.exec();
    }
    if (!reached) {
        throwIfFailed(run);
        throw std::runtime_error("the run never reached " + goal);
    }
}

double secondsUntil(QWidget& window, const std::function<void()>& action, const std::function<bool()>& condition) {
    const TimePoint began = Clock::now();
    action();
    while (!condition()) {
        if (Clock::now() - began > 1min) {
            throw std::runtime_error("the window never showed what was asked for");
        }
        QCoreApplication::processEvents(QEventLoop::AllEvents, 1);
    }
    QCoreApplication::processEvents();
    window.repaint();
    return toSeconds(Clock::now() - began);
}

void click(const QWidget& window, const char* name) {
    const QList<QAbstractButton*> named = window.findChildren<QAbstractButton*>(name);
    const auto button = std::ranges::find_if(named, &QWidget::isVisible);
    if (button == named.end() || !(*button)->isEnabled()) {
        throw std::runtime_error(std::string("the window has no enabled button named ") + name);
    }
    (*button)->click();
}

void waitForActivity(const Run& run, const std::string& activity) {
    waitUntil(run, '"' + activity + '"', [&] { return run.progress().activity == activity; });
}

void waitUntilFinished(const Run& run) {
    waitUntil(run, "its end", [&] { return hasFinished(run); });
    throwIfFailed(run);
}

} // namespace pragmascope::bench
