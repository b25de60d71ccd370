#include "core/runner/schedule.h"
#include "tests/support/checks.h"

namespace pragmascope::test {
namespace {

constexpr TimePoint released(1h);
constexpr TimePoint measuring = released + 25ms;

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void flatOutIsDueWhenAskedFor() {
        Schedule schedule(std::nullopt);
        QCOMPARE(schedule.claim(measuring + 3s, released, measuring), measuring + 3s);
        QCOMPARE(schedule.backlog(1h), 0);
    }

    void aStallDoesNotMoveTheTurns() {
        Schedule schedule(3);
        for (int turn = 0; turn < 3000; ++turn) {
            schedule.claim(measuring + 1h, released, measuring);
        }
        QCOMPARE(schedule.claim(measuring + 1h, released, measuring), measuring + 1000s);
    }

    void turnsStartAgainWhenWarmUpEnds() {
        Schedule punctual(100);
        for (const TimePoint due : {released, released + 10ms, released + 20ms, measuring, measuring + 10ms}) {
            QCOMPARE(punctual.claim(released, released, measuring), due);
        }
        Schedule behind(100);
        QCOMPARE(behind.claim(measuring + 1ms, released, measuring), measuring);
    }

    void backlogIsWhatWasDueAndNeverBegun() {
        Schedule schedule(100);
        for (int turn = 0; turn < 30; ++turn) {
            schedule.claim(measuring, released, measuring);
        }
        QCOMPARE(schedule.backlog(1s), 70);
        QCOMPARE(schedule.backlog(1001ms), 71);
        QCOMPARE(schedule.backlog(200ms), 0);
        QCOMPARE(schedule.backlog(-1s), 0);
        schedule.abandon();
        QCOMPARE(schedule.backlog(1s), 71);
    }
};

const RegisterSuite<ScheduleTest> registered;

} // namespace pragmascope::test

#include "schedule_test.moc"
