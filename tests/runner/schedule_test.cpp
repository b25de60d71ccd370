#include "core/workers/schedule.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <cmath>

namespace pragmascope::test {
namespace {

constexpr TimePoint released(1h);
constexpr TimePoint measuring = released + 25ms;

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void flatOutIsDueWhenAskedFor() {
        Schedule schedule({}, 1, 1);
        QCOMPARE(schedule.claim(measuring + 3s, released, measuring).due, measuring + 3s);
        QCOMPARE(schedule.backlog(1h), 0);
    }

    void aStallDoesNotMoveTheTurns() {
        Schedule schedule({.rate = 3}, 1, 1);
        for (int turn = 0; turn < 3000; ++turn) {
            schedule.claim(measuring + 1h, released, measuring);
        }
        QCOMPARE(schedule.claim(measuring + 1h, released, measuring).due, measuring + 1000s);
    }

    void turnsStartAgainWhenWarmUpEnds() {
        Schedule punctual({.rate = 100}, 1, 1);
        for (const TimePoint due : {released, released + 10ms, released + 20ms, measuring, measuring + 10ms}) {
            QCOMPARE(punctual.claim(released, released, measuring).due, due);
        }
        Schedule behind({.rate = 100}, 1, 1);
        QCOMPARE(behind.claim(measuring + 1ms, released, measuring).due, measuring);
    }

    void backlogIsWhatWasDueAndNeverBegun() {
        Schedule schedule({.rate = 100}, 1, 1);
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

    void pacedGroupsAreOutOfStep() {
        std::vector<TimePoint> dues;
        for (const int group : {0, 1, 2}) {
            Schedule schedule({.rate = group == 1 ? 10 : 20}, 1, 1, group);
            QCOMPARE(schedule.backlog(1s), group == 1 ? 10 : 20);
            for (int turn = 0; turn < 10; ++turn) {
                dues.push_back(schedule.claim(measuring, released, measuring).due);
            }
        }
        std::ranges::sort(dues);
        QVERIFY(std::ranges::adjacent_find(dues, [](TimePoint one, TimePoint next) { return next - one < 1us; }) ==
                dues.end());
    }

    void aGroupWorksFromItsStartToItsStop() {
        Schedule schedule({.rate = 10, .start = 1s, .stop = 1250ms}, 1, 1);
        for (const Duration offset : {1000ms, 1100ms, 1200ms}) {
            const Schedule::Turn turn = schedule.claim(released, released, measuring);
            QVERIFY(turn.granted && turn.due == measuring + offset);
        }
        const Schedule::Turn refused = schedule.claim(released, released, measuring);
        QVERIFY(!refused.granted && refused.due == measuring + 1250ms);
        QCOMPARE(schedule.restingWithin(400ms), 400ms);
        QCOMPARE(schedule.restingWithin(1100ms), 1s);
        schedule.retire(1250ms);
        QVERIFY(schedule.through());
        QCOMPARE(schedule.restingWithin(5s), 4750ms);
        QCOMPARE(schedule.backlog(5s), 0);
    }

    void aPacedCountTakesAsLongAsItsRateSays() {
        Schedule schedule({.rate = 10, .count = 3}, 1, 1);
        QCOMPARE(schedule.claim(released, released, measuring).due, measuring);
        QCOMPARE(schedule.backlog(1h), 2);
        schedule.claim(measuring, released, measuring);
        schedule.claim(measuring, released, measuring);
        const Schedule::Turn refused = schedule.claim(measuring, released, measuring);
        QVERIFY(!refused.granted && refused.due == measuring + 300ms);
    }

    void poissonArrivalsKeepTheRateWithExponentialIntervals() {
        constexpr int count = 100'000;
        Turns turns(1000, Arrivals::Poisson, 7);
        const std::int64_t dueInASecond = turns.untakenBefore(1s);
        int takenInASecond = 0;
        int longerThanTheMean = 0;
        for (int turn = 0; turn < count; ++turn) {
            const Duration due = turns.take();
            takenInASecond += due < 1s ? 1 : 0;
            longerThanTheMean += turns.covered() - due > 1ms ? 1 : 0;
        }
        QCOMPARE(takenInASecond, dueInASecond);
        QVERIFY(std::abs(toSeconds(turns.covered()) - 100) < 1);
        QVERIFY(std::abs(longerThanTheMean - count * std::exp(-1.0)) < count / 200.0);
    }
};

const RegisterSuite<ScheduleTest> scheduleTest;

} // namespace pragmascope::test

#include "schedule_test.moc"
