#include "core/lessons/course.h"
#include "tests/support/folders.h"
#include "tests/ui/sandbox_driver.h"
#include "ui/course/class_plan.h"

#include <QSettings>

namespace pragmascope::test {
namespace {

QString slideOnShow(WindowDriver& driver) {
    return driver.find("slide").accessibleDescription();
}

/// A title is followed only once its lesson has been played.
QString slideAfter(WindowDriver& driver, Qt::Key key) {
    const QString before = driver.textOf("position") + slideOnShow(driver);
    WindowDriver::press(key);
    WindowDriver::waitUntil([&] { return driver.textOf("position") + slideOnShow(driver) != before; });
    return slideOnShow(driver);
}

} // namespace

class ClassTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings("pragmascope", "pragmascope").remove("lessons"); }
    void cleanup() { init(); }

    void theArrowKeyLeadsThroughEveryLessonOfTheClass() {
        WindowDriver driver;
        driver.click("place:learn");
        driver.click("present");
        QString shown = slideOnShow(driver);
        while (driver.textOf("position") != "The end") {
            shown += "\n" + slideAfter(driver, Qt::Key_Right);
        }
        qsizetype from = 0;
        for (const sandbox::Lesson& lesson : sandbox::loadLessons(sandbox::lessonsOfTheUsualClass())) {
            for (const std::string& part :
                 {lesson.title, lesson.summary, lesson.pages.front().question->text, lesson.recap.back()}) {
                from = shown.indexOf(QString::fromStdString(part), from);
                QVERIFY2(from >= 0, part.c_str());
            }
        }
        QVERIFY(shown.contains("What does one writer do to seven readers?"));
        QVERIFY(!shown.contains("click", Qt::CaseInsensitive));
    }

    void aLessonAsksRevealsAndTakesTheTeachersOwnSteps() {
        SandboxDriver driver;
        driver.click("place:learn");
        driver.step({"lesson:log", "choice:0", "next", "present"});
        WindowDriver::waitUntil([&] { return slideOnShow(driver).startsWith("Which balance does A read?"); });
        QVERIFY(!slideOnShow(driver).contains("✓"));
        QVERIFY(slideAfter(driver, Qt::Key_1).contains("A's query returned 110"));
        QVERIFY(slideAfter(driver, Qt::Key_Right).contains("(2) 110, from the WAL ✓"));
        driver.click("presenter/write");
        WindowDriver::waitUntil([&] { return slideOnShow(driver).contains("A committed frames 3 and 4"); });
        QVERIFY(slideAfter(driver, Qt::Key_Left).contains("(2) 110, from the WAL ✓"));
        WindowDriver::waitUntil([&] { return slideAfter(driver, Qt::Key_End).startsWith("Snapshots"); });
    }

    void aTeacherOrdersLessonsAndHandsThemOut() {
        const TemporaryFolder folder;
        writeFile(folder / "mine.md", "# Mine\n## P\n### One?\n- [x] Yes\n- [ ] No\n```steps\nA: SELECT 1\n```");
        sandbox::planLessons({"two-programs"});
        WindowDriver driver;
        driver.click("place:learn");
        driver.click("teach");
        driver.click("addLesson");
        driver.answerFileDialog((folder / "mine.md").c_str());
        driver.waitForText("planTotal", "2 lessons");
        driver.click("moveDown");
        QCOMPARE(sandbox::plannedLessons(), (QStringList{(folder / "mine.md").c_str(), "two-programs"}));
        driver.chooseFromMenu("exportClass", "Worksheet");
        driver.answerFileDialog((folder / "sheet.pdf").c_str());
        driver.waitForText("classDialog/bannerMessage", "sheet-key.pdf");
        driver.click("presentClass");
        WindowDriver::waitUntil([&] { return driver.shows("presenter") && driver.find("presenter").isActiveWindow(); });
        QVERIFY(slideOnShow(driver).startsWith("Mine"));
        while (!slideAfter(driver, Qt::Key_Right).contains("a watch asks it")) {
        }
        QVERIFY(driver.shows("presenter/as:Admin"));
        WindowDriver::press(Qt::Key_Right);
        WindowDriver::waitUntil([&] { return slideOnShow(driver).contains("the write lock for"); });
    }
};

const RegisterSuite<ClassTest> classTest;

} // namespace pragmascope::test

#include "class_test.moc"
