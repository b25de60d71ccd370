// browser_test.py has the web page in use, and tests/lessons has the shell's scripts in use.

#include "tests/app/program.h"

namespace pragmascope::test {
namespace {

std::string wordsInPdf(const std::filesystem::path& file) {
    QProcess poppler;
    poppler.start("pdftotext", {file.c_str(), "-"});
    poppler.waitForFinished(patienceMs);
    return QString(poppler.readAll()).simplified().toStdString();
}

} // namespace

class CourseCommandTest : public QObject {
    Q_OBJECT

private slots:
    void theWorksheetHasNoAnswerAndTheSlidesNameTheirLesson() {
        const TemporaryFolder folder;
        Program course({"course", "3", "log", "--worksheet", (folder / "sheet.pdf").c_str(), "--slides",
                        (folder / "slides.pdf").c_str(), "--sql", (folder / "sql").c_str()});
        QCOMPARE(course.exitCode(), 0);
        const std::string sheet = wordsInPdf(folder / "sheet.pdf");
        VERIFY_CONTAINS(sheet, "5. How many pages of the database file");
        QVERIFY(sheet.find("A plain BEGIN takes no snapshot") == std::string::npos);
        VERIFY_CONTAINS(wordsInPdf(folder / "sheet-key.pdf"), "(2) 120, as it is now A plain BEGIN takes no snapshot");
        QVERIFY(QString::fromStdString(wordsInPdf(folder / "slides.pdf")).count("Snapshots") > 20);
        QCOMPARE(entriesIn(folder / "sql", ".sql"), 2);
        VERIFY_CONTAINS(course.messages(), "These scripts stop early: 03-snapshots.sql.");
    }

    void theWebPageHasTheChartsOfWhatWasRun() {
        const TemporaryFolder data;
        const Variable history("XDG_DATA_HOME", data.path());
        QCOMPARE(Program(quickRun({})).exitCode(), 0);
        Program course({"course", "log", "journal", "--html", "page.html"});
        QCOMPARE(course.exitCode(), 0);
        QCOMPARE(QString::fromStdString(course.file("page.html")).count("Charts of the experiment over time."), 1);
        VERIFY_CONTAINS(course.messages(), "that you have not run: reader-blocks-commit.");
    }

    void badInputWritesNothing() {
        const TemporaryFolder folder;
        const QString script = (folder / "one.sandbox").c_str();
        writeFile(folder / "one.sandbox", "A: SELECT 1");
        for (const QStringList& arguments : {QStringList{"log"},
                                             {"lag", "--html", "a.html"},
                                             {"log", "--worksheet", "a.doc"},
                                             {script, "--html", script},
                                             {script, "--worksheet", "a.pdf"},
                                             {"recovery", "--sql", "sql"},
                                             {"log", "--sql", script}}) {
            QCOMPARE(Program(QStringList{"course"} + arguments).exitCode(), 2);
        }
        writeFile(folder / "wrong.md", "# T\n## P\n```steps\nA: SELECT 1\nexpect value = 2\n```");
        Program wrong({"course", (folder / "wrong.md").c_str(), "--html", (folder / "a.html").c_str()});
        QCOMPARE(wrong.exitCode(), 1);
        VERIFY_CONTAINS(wrong.messages(), "wrong.md:5: the lesson says");
        QCOMPARE(entriesIn(folder.path()), 2);
    }
};

const RegisterSuite<CourseCommandTest> courseCommandTest;

} // namespace pragmascope::test

#include "course_command_test.moc"
