#include "core/lessons/lesson_reader.h"
#include "core/lessons/script.h"
#include "core/support/text_file.h"
#include "tests/support/checks.h"

#include <random>

namespace pragmascope::test {
namespace {

using namespace sandbox;

constexpr std::string_view everyStep = "caption It's step #1\nsample wal\nA: SELECT '#'\nreader: unfinished SELECT 1\n"
                                       "reader: finish\nA: repeat 3 SELECT 2\nA: interrupt\nA: close\ncopy file\n"
                                       "copy backup\ncopy vacuum\nwait\nkill\npower-cut\n";

constexpr std::string_view smallLesson = R"(---
minutes: 3
experiment: wal-growth
findings: pinned-wal, wal-growing
---
# Title

What it
is about.

## Page

A [frame](#frame).

```steps
sample wal
expect frames = 0 and A.is = closed
```

### Which?

- [ ] One <!-- value = 1 -->
- [x] Two

```steps
A: SELECT 2
```

```sql
## No page
```
)";

std::string refusalOfScript(std::string_view script) {
    return refusalOf([&] { readScript(script, "s"); });
}

std::string refusalOfLessonWith(std::string_view from, std::string_view to) {
    return refusalOf([&] { readLesson(replaceAll(smallLesson, from, to), "l.md"); });
}

std::string mangled(std::string_view original, std::mt19937& random) {
    constexpr std::string_view letters = "\n\n#:-`[]'\" x=<>.";
    std::string text(original);
    for (int count = 0; count < 3; ++count) {
        text.replace(random() % text.size(), random() % 4, random() % 2, letters[random() % letters.size()]);
    }
    return text;
}

std::mt19937 seededEngine(int seed) {
    return std::mt19937(seed);
}

} // namespace

class LessonFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyStepIsWrittenAsItIsRead() { QCOMPARE(scriptOf(readScript(everyStep, "s")), std::string(everyStep)); }

    void aScriptMayBeTypedAsPeopleType() {
        const std::string typed =
            "\xef\xbb\xbf```\r\n# A note\r\n\r\n  Sample  WAL # first\r\nA :\u00a0SELECT '#'; # it's\r\n"
            "\ta:CLOSE;\r\n\xef\xbb\xbf"
            "Copy: File\r\nPower Cut\r\npower_cut\r\n```";
        QCOMPARE(scriptOf(readScript(typed, "s")),
                 "sample wal\nA: SELECT '#';\nA: close\ncopy file\npower-cut\npower-cut\n"s);
    }

    void aBadScriptIsRefusedWithItsLine() {
        VERIFY_CONTAINS(refusalOfScript("A: BEGIN\n\nSELECT 1"), "s:3: \"SELECT 1\" is no step");
        VERIFY_CONTAINS(refusalOfScript("A: # nothing"), "s:1: the SQL for A is missing");
        VERIFY_CONTAINS(refusalOfScript("A: kill"), "s:1: \"kill\" belongs to no connection");
        VERIFY_CONTAINS(refusalOfScript("A: repeat often SELECT 1"), "s:1: repeat takes a count");
        VERIFY_CONTAINS(refusalOfScript("kill\nsample wal"), "s:2: sample makes the database");
        VERIFY_CONTAINS(refusalOfScript("# only this"), "s has no steps");
        VERIFY_CONTAINS(refusalOfScript(std::string(largestScript + 1, '\n')), "larger than 1 MiB");
        std::string crowd;
        for (std::size_t count = 0; count <= mostConnections; ++count) {
            crowd += "c" + std::to_string(count) + ": BEGIN\n";
        }
        VERIFY_CONTAINS(refusalOfScript(crowd), "s:65: the sandbox has room for 64 connections");
    }

    void anyScriptIsRefusedOrSurvivesSaving() {
        std::mt19937 random = seededEngine(1);
        int accepted = 0;
        for (int count = 0; count < 3000; ++count) {
            std::vector<sandbox::Step> steps;
            if (const std::string refusal = refusalOf([&] { steps = readScript(mangled(everyStep, random), "s"); });
                refusal != "accepted") {
                QVERIFY2(refusal.starts_with("s:"), refusal.c_str());
                continue;
            }
            QVERIFY2(readScript(scriptOf(steps), "s") == steps, scriptOf(steps).c_str());
            ++accepted;
        }
        QVERIFY(accepted > 50);
    }

    void aLessonIsPagesOverOneScript() {
        for (const std::string& text :
             {std::string(smallLesson), "\xef\xbb\xbf\n" + replaceAll(smallLesson, "\n", " \r\n")}) {
            const Lesson lesson = readLesson(text, "l.md");
            QCOMPARE(lesson.title, "Title"s);
            QCOMPARE(lesson.summary, "What it is about."s);
            QCOMPARE(lesson.length, 3min);
            QVERIFY((lesson.explains == std::vector{FindingKind::PinnedWal, FindingKind::WalGrowing}));
            QCOMPARE(lesson.pages.size(), 1);
            QCOMPARE(lesson.expectations.size(), 2);
            const LessonPage& page = lesson.pages[0];
            QCOMPARE(page.stepsWhenOpened, 1);
            QCOMPARE(page.stepsWhenAnswered, 2);
            QCOMPARE(page.question->rightChoice(), 1);
            QCOMPARE(page.question->choices[0].text, "One"s);
            VERIFY_CONTAINS(page.question->explanation, "## No page");
        }
    }

    void aBadLessonIsRefusedWithItsLine() {
        VERIFY_CONTAINS(refusalOfLessonWith("minutes", "minuets"),
                        "l.md:2: there is no key named \"minuets\". It can be");
        VERIFY_CONTAINS(refusalOfLessonWith("A.is", "Z.is"), "l.md:17: no step is on a connection named \"Z\"");
        VERIFY_CONTAINS(refusalOfLessonWith("```steps", "```sql"), "the lesson has no steps");
        VERIFY_CONTAINS(refusalOfLessonWith("wal-growth", "/bin/sh"), "l.md:3: there is no preset named");
        VERIFY_CONTAINS(refusalOfLessonWith("pinned-wal", "pinned"), "l.md:4: there is no finding named");
        VERIFY_CONTAINS(refusalOfLessonWith("# Title", "Title"), "l.md:11: the lesson's title must come first");
        VERIFY_CONTAINS(refusalOfLessonWith("#frame", "#frames"), "l.md:13: there is no term of the glossary");
        VERIFY_CONTAINS(refusalOfLessonWith("sample wal", "sample"), "l.md:16: \"sample\" is no step");
        VERIFY_CONTAINS(refusalOfLessonWith("frames = 0", "frame = 0"), "l.md:17: there is no fact named \"frame\"");
        VERIFY_CONTAINS(refusalOfLessonWith("frames = 0", "frames > few"), "l.md:17: \">\" needs a whole number");
        VERIFY_CONTAINS(refusalOfLessonWith("[x]", "[ ]"), "l.md:20: a question needs two or more choices");
        VERIFY_CONTAINS(refusalOfLessonWith("### Which?", "Which?"), "l.md:22: a choice must follow its question");
        VERIFY_CONTAINS(refusalOfLessonWith("page\n```", "page"), "l.md:29: this ``` is never closed");
        VERIFY_CONTAINS(refusalOf([] { readLesson("", "l.md"); }), "l.md:1: the lesson has no page");
    }

    void anyLessonIsRefusedOrWhole() {
        std::mt19937 random = seededEngine(2);
        for (int count = 0; count < 3000; ++count) {
            Lesson lesson;
            const std::string refusal = refusalOf([&] { lesson = readLesson(mangled(smallLesson, random), "l.md"); });
            QVERIFY2(refusal == "accepted" ? !lesson.pages.empty() : refusal.starts_with("l.md:"), refusal.c_str());
            for (const LessonPage& page : lesson.pages) {
                QVERIFY(page.stepsWhenOpened <= page.stepsWhenAnswered &&
                        page.stepsWhenAnswered <= lesson.steps.size());
                QVERIFY(!page.question || page.question->rightChoice() < page.question->choices.size());
            }
        }
    }
};

const RegisterSuite<LessonFormatsTest> lessonFormatsTest;

} // namespace pragmascope::test

#include "formats_test.moc"
