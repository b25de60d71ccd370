// The lessons' scripts in the stock sqlite3 shell.

#include "core/lessons/course.h"
#include "core/lessons/lesson_reader.h"
#include "core/lessons/phrases.h"
#include "core/lessons/shell_script.h"
#include "tests/sandbox/playing.h"
#include "tests/support/folders.h"

#include <QRegularExpression>

namespace pragmascope::test {
namespace {

using namespace sandbox;

PlayedLesson playedThrough(const Lesson& lesson) {
    Played played(scriptOf(lesson.steps));
    return {lesson, played.run().transcript()};
}

QString printedByTheShell(const ShellScript& script, const TemporaryFolder& folder) {
    writeFile(folder / script.fileName, script.text);
    QProcess shell;
    shell.setWorkingDirectory(folder.path().c_str());
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.setStandardInputFile((folder / script.fileName).c_str());
    shell.start("sqlite3", {"-init", "/dev/null"});
    shell.waitForFinished(60'000);
    return shell.readAll();
}

QString outputOfStep(const QString& printed, std::size_t step) {
    const QRegularExpression block(QString(R"re(^\[%1\] [^\n]*\n(.*?)(?=^\[\d+\] |^Predict: |^$|\z))re").arg(step + 1),
                                   QRegularExpression::MultilineOption |
                                       QRegularExpression::DotMatchesEverythingOption);
    return block.match(printed).captured(1);
}

/// Returns the claim's fact as the shell showed it, or nothing for a fact that the shell cannot show.
std::optional<std::string> factInTheShell(const Claim& claim, const QString& printed, const Lesson& lesson,
                                          std::size_t step) {
    const auto isOfTheSubject = [&](std::size_t index) {
        return lesson.steps[index].connection == claim.subject && lesson.steps[index].action != Action::Wait;
    };
    while (isAboutAConnection(claim) && step > 0 && !isOfTheSubject(step)) {
        --step;
    }
    const QString output = outputOfStep(printed, step);
    const auto capture = [&](const QString& pattern) {
        return QRegularExpression(pattern).match(output).captured(1).toStdString();
    };
    if (claim.fact == "code") {
        // The shell prints only the primary code.
        const std::string busy = claim.value.starts_with("SQLITE_BUSY") ? claim.value : "SQLITE_BUSY";
        return output.contains("database is locked") ? busy : "SQLITE_OK";
    }
    if (claim.fact == "value") {
        return output.section('\n', 0, 0).replace("|", ", ").toStdString();
    }
    if (claim.fact == "rows") {
        return capture("Rows of " + QString::fromStdString(claim.subject) + " in the copy: (\\d+)");
    }
    if (claim.fact == "integrity") {
        return capture("\\d\n(\\w+)\n$");
    }
    return claim.fact == "wal_bytes" && output.contains("The WAL has") && claim.value != "none"
               ? std::optional(capture("The WAL has (\\d+)"))
               : std::nullopt;
}

std::vector<Expectation> claimsThatHold(const Lesson& lesson) {
    std::vector<Expectation> claims = lesson.expectations;
    for (const LessonPage& page : lesson.pages) {
        for (const Claim& claim :
             page.question ? page.question->choices[page.question->rightChoice()].claims : std::vector<Claim>()) {
            claims.push_back({page.stepsWhenAnswered - 1, claim});
        }
    }
    return claims;
}

} // namespace

class ShellScriptTest : public QObject {
    Q_OBJECT

private slots:
    void theShellBearsOutEveryLesson_data() {
        QTest::addColumn<int>("pages");
        for (const auto& [name, pages] : {std::pair("journal", 5),
                                          {"log", 4},
                                          {"snapshots", 3},
                                          {"checkpoints", 3},
                                          {"growing-wal", 5},
                                          {"one-writer", 2},
                                          {"locked-at-once", 2},
                                          {"cache-and-mmap", 4},
                                          {"synchronous", 0},
                                          {"recovery", 0},
                                          {"backups", 4},
                                          {"batching", 2},
                                          {"slow-sql", 4},
                                          {"two-programs", 4}}) {
            QTest::newRow(name) << pages;
        }
    }

    void theShellBearsOutEveryLesson() {
        QFETCH(int, pages);
        const PlayedLesson played = playedThrough(*lessonNamed(QTest::currentDataTag()));
        const std::optional<ShellScript> script = shellScriptOf(played);
        QCOMPARE(script.has_value(), pages > 0);
        if (!script) {
            return;
        }
        QCOMPARE(script->steps, played.lesson.pages.at(pages - 1).stepsWhenAnswered);
        const TemporaryFolder folder;
        printedByTheShell(*script, folder); // A student may well run it twice.
        const QString printed = printedByTheShell(*script, folder);
        for (const auto& [step, claim, line] : claimsThatHold(played.lesson)) {
            const auto fact = step < script->steps ? factInTheShell(claim, printed, played.lesson, step) : std::nullopt;
            QVERIFY2(!fact || holds(claim, *fact),
                     (claim.text + " against " + fact.value_or("") + "\n" + printed.toStdString()).c_str());
        }
        // Beyond the claims, every step ends as it did in the sandbox.
        for (std::size_t step = 0; step < script->steps; ++step) {
            const Moment& end = played.transcript.moments()[played.transcript.endOf(step).value()];
            const QString output = outputOfStep(printed, step);
            QVERIFY2(output.contains("rror") == !end.outcome->ok(), qPrintable(printed));
            if (end.outcome->rowCount == 1 && !end.step.text.starts_with("EXPLAIN")) {
                QCOMPARE(output.section('\n', 0, 0).replace("|", ", ").toStdString(),
                         textOf(end.outcome->rows.front()));
            }
        }
    }

    void aStatementThatALockKeptFromBeingPreparedIsLeftOut() {
        const Lesson script{
            .steps = readScript("sample delete\nA: BEGIN EXCLUSIVE\nB: SELECT edit('x') FROM accounts", "s")};
        QCOMPARE(shellScriptOf(playedThrough(script)).value().steps, 2);
    }

    void anAuthorsTextIsNoCommand() {
        const TemporaryFolder folder;
        for (const char* step : {".system touch made", "SELECT writefile('made', 1)", "ATTACH 'made' AS m"}) {
            const Lesson lesson = readLesson(
                "# T\n## It's \"P\" \\\n```steps\nA: SELECT 1 -- note\nA: SELECT 2\n```\n## Q\n```steps\nA: "s + step +
                    "\n```",
                "l.md");
            const ShellScript script = shellScriptOf(playedThrough(lesson)).value();
            QCOMPARE(script.steps, 2);
            VERIFY_CONTAINS(printedByTheShell(script, folder).toStdString(),
                            "== It’s \"P\" \\\n[1] A: SELECT 1 -- note\n1\n[2]");
            QCOMPARE(entriesIn(folder.path(), "made"), 0);
        }
    }
};

const RegisterSuite<ShellScriptTest> shellScriptTest;

} // namespace pragmascope::test

#include "shell_script_test.moc"
