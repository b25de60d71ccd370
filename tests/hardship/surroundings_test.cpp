#include "core/sqlite/connection.h"
#include "tests/app/program.h"
#include "tests/support/aftermath.h"

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

std::string printedBy(const QStringList& arguments) {
    Program program(arguments);
    return program.exitCode() == 0 ? program.output() + program.file("chart.svg") : "failed: " + program.messages();
}

} // namespace

class SurroundingsTest : public QObject {
    Q_OBJECT

private slots:
    void aDecimalCommaChangesNothing() {
        const TemporaryFolder locales;
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", (locales / "de_DE.UTF-8").c_str()}) != 0) {
            QSKIP("the sources of the German locale are not installed");
        }
        const QStringList fractions{"--set", "groups.writer.rate=12.5,2.5k", "--set", "pragmas.mmap_size=1.5MiB"};
        const QString preset = QString::fromUtf8(allPresets().front().name);
        const std::vector<QStringList> commands{
            QStringList{"check", preset, "--set", "dataset.scale=0.001"} + fractions,
            {"export", "last", "--require", "readers.ops_per_s > 0.5"},
            {"export", "last", "--json", "-"},
            {"export", "last", "--csv", "-"},
            {"export", "last", "--samples-csv", "-"},
            {"export", "last", "--report", "-", "--chart", "chart.svg", "--chart-scale", "1.5"},
            {"sandbox", "snapshots"}};
        std::vector<std::string> inGerman;
        {
            const Variable path("LOCPATH", locales.path());
            const Variable locale("LC_ALL", "de_DE.UTF-8");
            QProcess point;
            point.start("locale", {"decimal_point"});
            QVERIFY(point.waitForFinished());
            QCOMPARE(point.readAll().trimmed(), ",");
            QCOMPARE(Program(quickRun(fractions + QStringList{"--set", "pragmas.journal_mode=wal"})).exitCode(), 0);
            std::ranges::transform(commands, std::back_inserter(inGerman), printedBy);
        }
        for (std::size_t index = 0; index < commands.size(); ++index) {
            QVERIFY2(!inGerman[index].starts_with("failed"), inGerman[index].c_str());
            QCOMPARE(inGerman[index], printedBy(commands[index]));
        }
    }

    void everyPathMayHaveSpacesAndAnyScript_data() {
        QTest::addColumn<QString>("locale");
        QTest::newRow("UTF-8") << "C.UTF-8";
        QTest::newRow("ASCII") << "C";
    }

    void everyPathMayHaveSpacesAndAnyScript() {
        QFETCH(const QString, locale);
        const TemporaryFolder top;
        const fs::path home = top / "Jürgen's 家 #1 100%25?";
        const auto at = [&](const char* name) { return QString::fromStdString(home / name); };
        fs::create_directories(home);
        sqlite::Connection(home / "мой файл.db", sqlite::OpenMode::Create)
            .execute("PRAGMA journal_mode = WAL; CREATE TABLE notes(id INTEGER PRIMARY KEY, body TEXT);"
                     "INSERT INTO notes VALUES (1, 'a'), (2, 'b')");
        writeFile(home / "lá queries.sql", "SELECT * FROM notes WHERE id = 1;");
        writeFile(home / "lá steps.sandbox", "sample wal\ncopy backup\ncopy vacuum\npower-cut\nA: SELECT 1\n");
        const Variable language("LC_ALL", locale.toStdString());
        const Variable cache("XDG_CACHE_HOME", home / "ça che");
        const Variable data("XDG_DATA_HOME", home / "dä ta");
        const Variable config("XDG_CONFIG_HOME", home / "cön fig");

        writeFile(home / "mön essai.toml", printedBy({"init", at("мой файл.db"), "--queries", at("lá queries.sql")}));
        Program run({"run", at("mön essai.toml"), "--set", "run.duration=50ms", "--set", "run.warmup=0", "--workdir",
                     at("wörk dir"), "--json", at("ré sultat.json"), "--chart", at("図 1.png"), "--report",
                     at("図 1.pdf")});
        QVERIFY2(run.exitCode() == 0, run.messages().c_str());
        VERIFY_CONTAINS(printedBy({"compare", at("ré sultat.json"), "last"}), "мой файл");
        VERIFY_CONTAINS(printedBy({"cache"}), (home / "мой файл.db").string());
        VERIFY_CONTAINS(printedBy({"sandbox", at("lá steps.sandbox"), "--slides", at("図 2.pdf")}), "SELECT 1");
        QCOMPARE(entriesIn(home, "図 "), 3);
        QCOMPARE(entriesIn(home / "wörk dir"), 0);
        QCOMPARE(entriesIn(top.path()), 1);
        QCOMPARE(wholeResultsInHistory(), 1U);
    }
};

const RegisterSuite<SurroundingsTest> surroundingsTest;

} // namespace pragmascope::test

#include "surroundings_test.moc"
