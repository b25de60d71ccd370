#include "core/lessons/course.h"
#include "tests/support/folders.h"
#include "tests/ui/sandbox_driver.h"
#include "ui/learn/lesson_text.h"

#include <QDesktopServices>
#include <QSettings>
#include <QTextBlock>

namespace pragmascope::test {
namespace {

using namespace sandbox;

// The first that leads there.
void clickLink(LessonText& text, const QString& target) {
    for (int y = 0; y < text.height(); y += 4) {
        for (int x = 0; x < text.width(); x += 4) {
            if (text.anchorAt({x, y}) == target) {
                QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, {x + 3, y + 3});
                return;
            }
        }
    }
    throw std::runtime_error("no such link");
}

} // namespace

class LearnTest : public QObject {
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& /*url*/) { ++opened_; }

private slots:
    void init() { QSettings("pragmascope", "pragmascope").remove("lessons"); }

    void theWholeCourseCanBeTakenAndIsRemembered() {
        {
            SandboxDriver driver;
            driver.click("place:learn");
            driver.step({"continue"});
            for (const Lesson& lesson : course()) {
                QCOMPARE(driver.textOf("lessonTitle").toStdString(), lesson.title);
                for (const LessonPage& page : lesson.pages) {
                    if (page.question) {
                        QVERIFY(!driver.find("next").isEnabled() && !driver.shows("verdict"));
                        driver.step({"choice:" + QString::number(page.question->rightChoice())});
                        QCOMPARE(driver.textOf("verdict"), "You predicted it");
                    }
                    QCOMPARE(driver.playhead().run().transcript().stepsAnswered(), page.stepsWhenAnswered);
                    QVERIFY(!driver.shows("bannerMessage"));
                    QCOMPARE(driver.shows("underLoad"), &page == &lesson.pages.back() && !lesson.experiment.empty());
                    driver.step({"next"});
                }
            }
            QVERIFY(driver.textOf("courseProgress").startsWith("14 of 14 lessons done"));
        }
        SandboxDriver driver;
        driver.click("place:learn");
        QCOMPARE(driver.textOf("lesson:log/status"), "✓ Done · 4 of 4 predictions right");
    }

    void aLessonResumesAndOutlivesTheUsersOwnSteps() {
        {
            SandboxDriver driver;
            driver.click("place:learn");
            driver.step({"lesson:snapshots", "choice:0"});
            QVERIFY(driver.textOf("verdict").startsWith("Not quite"));
            driver.step({"next"});
        }
        SandboxDriver driver;
        driver.step({"place:sandbox", "connection:C/write", "place:learn"});
        QCOMPARE(driver.textOf("lesson:snapshots/status"), "At page 2 of 5");
        driver.step({"lesson:snapshots", "connection:A/commit", "choice:0"});
        driver.waitForText("narration", "A's query returned 120");
        driver.step({"back"});
        QCOMPARE(driver.scene().state().log.committed, 4);
        driver.step({"closeLesson"});
        driver.waitForText("narration", "C committed frames 1 and 2");
    }

    void theClassPathSkipsTheOtherLessons() {
        SandboxDriver driver;
        driver.click("place:learn");
        driver.click("classPath");
        QCOMPARE(driver.textOf("courseProgress"), "0 of 9 lessons done · 45 minutes in all");
        QVERIFY(!driver.shows("lesson:cache-and-mmap"));
        QCOMPARE(lessonAfter(*lessonNamed("locked-at-once"))->name, "synchronous"s);
    }

    void aTeachersLessonLoadsAndOpensNothing() {
        const TemporaryFolder folder;
        QImage(8, 8, QImage::Format_RGB32).save((folder / "dot.png").c_str());
        const std::string dot = "file://" + (folder / "dot.png").string();
        writeFile(folder / "mine.md", "---\nexperiment: reconnect-cost\n---\n# <b>Mine</b>\n## P\n[frame](#frame) "
                                      "[web](https://example.invalid/) "
                                      "![a](" +
                                          dot + ") <img src=\"" + dot +
                                          "\">\n```steps\nA: SELECT 1\nexpect value = 2\n```");
        QDesktopServices::setUrlHandler("https", this, "noteOpened");
        SandboxDriver driver;
        driver.click("place:learn");
        driver.click("openLesson");
        driver.answerFileDialog((folder / "mine.md").c_str());
        driver.waitForText("bannerMessage", "mine.md:9: the lesson says");
        QCOMPARE(driver.textOf("lessonTitle"), "<b>Mine</b>");
        auto& text = driver.find<LessonText>("lesson/text");
        QVERIFY(std::ranges::none_of(text.document()->allFormats(), &QTextFormat::isImageFormat));
        clickLink(text, "https://example.invalid/");
        QDesktopServices::unsetUrlHandler("https");
        QCOMPARE(opened_, 0);
        clickLink(text, "#frame");
        driver.waitForText("lesson/bannerMessage", "Frame: One entry of the WAL");

        QVERIFY(!driver.page().running());
        driver.click("underLoad");
        QVERIFY(driver.page().running() && driver.page().isVisible());
        QCOMPARE(driver.page().experiment().title, "A connection for each request"s);
        driver.click("stop");
        driver.waitForTheEnd();
    }

    void aBadLessonIsReportedInThePage() {
        const TemporaryFolder folder;
        writeFile(folder / "bad.md", "# T\n## P\n- [x] Alone");
        SandboxDriver driver;
        driver.window().open((folder / "bad.md").c_str());
        driver.waitForText("bannerMessage", "bad.md:3: a choice must follow its question");
    }

    void theLessonOnTwoProgramsEndsInAWatchOfItsDatabase() {
        SandboxDriver driver;
        driver.click("place:learn");
        driver.step({"lesson:two-programs", "choice:1", "next", "choice:1", "next", "choice:1", "next"});
        driver.click("watchLesson");
        driver.waitForText("headline", "the write lock for");
        driver.click("toggleWatch");
    }

private:
    int opened_ = 0;
};

const RegisterSuite<LearnTest> learnTest;

} // namespace pragmascope::test

#include "learn_test.moc"
