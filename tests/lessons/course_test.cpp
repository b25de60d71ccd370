#include "core/lessons/course.h"
#include "core/lessons/lesson_reader.h"
#include "tests/sandbox/playing.h"
#include "tests/support/folders.h"

namespace pragmascope::test {
namespace {

using namespace sandbox;

std::string discrepanciesOf(const Lesson& lesson) {
    Played played(scriptOf(lesson.steps));
    std::string all;
    for (const std::string& each : lesson.discrepanciesWith(played.run().transcript(), lesson.steps.size())) {
        all += each + '\n';
    }
    return all;
}

} // namespace

class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void theEngineBearsOutEveryLesson_data() {
        QTest::addColumn<QString>("name");
        for (const Lesson& lesson : course()) {
            QTest::newRow(lesson.name.c_str()) << lesson.name.c_str();
        }
    }

    void theEngineBearsOutEveryLesson() {
        QFETCH(QString, name);
        const Lesson& lesson = *lessonNamed(name.toStdString());
        QCOMPARE(discrepanciesOf(lesson), ""s);
        QVERIFY((!lesson.experiment.empty() || lesson.endsInAWatch) && !lesson.summary.empty() &&
                !lesson.recap.empty());
        // Or an answer would go unchecked.
        for (const LessonPage& page : lesson.pages) {
            for (const Choice& choice : page.question.value_or(Question()).choices) {
                QVERIFY2(!choice.claims.empty() && page.stepsWhenAnswered > page.stepsWhenOpened, choice.text.c_str());
            }
        }
    }

    void aLessonThatIsWrongIsFoundOut() {
        const Lesson lesson =
            readLesson("# T\n## P\n### Q\n- [x] Two <!-- value = 2 -->\n- [ ] One <!-- value < 2 -->\n"
                       "```steps\nA: SELECT 1\nexpect A.code != SQLITE_OK\n```",
                       "l.md");
        QCOMPARE(discrepanciesOf(lesson),
                 "l.md:8: the lesson says \"A.code != SQLITE_OK\", but the engine gave \"SQLITE_OK\"\n"
                 "l.md:4: the lesson says \"value = 2\", but the engine gave \"1\"\n"
                 "l.md:5: \"One\" is marked wrong, but came true\n"s);
    }

    void theClassTakesFortyFiveMinutesAndTheCourseAboutAnHour() {
        std::chrono::minutes inClass{};
        std::chrono::minutes all{};
        for (const Lesson& lesson : course()) {
            inClass += lesson.inClassPath ? lesson.length : 0min;
            all += lesson.length;
        }
        QCOMPARE(course().size(), 14);
        QCOMPARE(inClass, 45min);
        QVERIFY(all <= 70min);
    }

    void everyCauseLeadsToALesson() {
        using enum FindingKind;
        for (const FindingKind kind : {BusyUpgrade, StarvedWorker, SyncBound, PinnedWal, CacheReset, ReconnectCost,
                                       CheckpointStall, WalGrowing}) {
            QVERIFY2(lessonThatExplains(kind), idOf(kind).data());
        }
    }

    void theManualNamesEveryLessonAndFact() {
        const std::string page = contentOf(LESSONS_PAGE);
        for (const Lesson& lesson : course()) {
            VERIFY_CONTAINS(page, "`" + lesson.name + "` | " + lesson.title);
        }
        for (const std::string& fact : allFacts()) {
            VERIFY_CONTAINS(page, "`" + fact + "`");
        }
    }
};

const RegisterSuite<CourseTest> courseTest;

} // namespace pragmascope::test

#include "course_test.moc"
