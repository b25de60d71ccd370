#include "core/experiment/cell.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/sql/generators.h"
#include "core/sql/own_sql.h"
#include "core/support/random.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "tests/support/folders.h"

namespace pragmascope::test {
namespace {

// Four lines, so that what follows begins on line 5.
Experiment readWith(const std::string& rest) {
    return readExperiment("dataset.name = 'chirp'\n[groups.g]\ndo = 'mine'\n[operations.mine]\n" + rest, "test.toml");
}

OperationSpec operationOf(const std::string& sql) {
    return makeOperation("mine", {{sql}}, {});
}

std::string canonical(std::string_view typed) {
    return generatorText(parseParameter("p", typed));
}

} // namespace

class OwnSqlTest : public QObject {
    Q_OBJECT

private slots:
    void itsWordsTellWhatAStatementDoes() {
        for (const char* sql : {"SELECT 'DELETE' -- UPDATE", "/* INSERT */ values (1);;", "PRAGMA page_count",
                                "WITH t AS (SELECT 1) SELECT replace('a', 'b', 'c'), [update], \"into\" FROM t"}) {
            QVERIFY2(operationOf(sql).activity == Activity::Read, sql);
        }
        for (const char* sql :
             {"select 1; Insert into t values (1)", "WITH t AS (SELECT 1) REPLACE INTO u SELECT * FROM t",
              "CREATE TRIGGER IF NOT EXISTS g AFTER INSERT ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END"}) {
            QVERIFY2(operationOf(sql).activity == Activity::Write && !operationOf(sql).standsAlone, sql);
        }
        QCOMPARE(operationOf("pragma main.WAL_CHECKPOINT(truncate);").activity, Activity::Checkpoint);
        QVERIFY(operationOf("VACUUM").standsAlone);
        QCOMPARE(parameterNamesIn("SELECT :b, ':no', :Größe + :b /* :nor */, a$c"), (std::vector{"b"s, "Größe"s}));
    }

    void generatorsTakeWhatPeopleType() {
        QCOMPARE(canonical(" Uniform( 1 , 1M )"), "uniform(1, 1000000)"s);
        QCOMPARE(canonical("uniform(-1_000, 3999999999999999999)"), "uniform(-1000, 3999999999999999999)"s);
        QCOMPARE(canonical("uniform(0, 2.5)"), "uniform(0.0, 2.5)"s);
        QCOMPARE(canonical("blob(4 KiB)"), "blob(4096)"s);
        QCOMPARE(canonical("uuid"), "uuid()"s);
        QCOMPARE(canonical("42"), "choice(42)"s);
        QCOMPARE(canonical("'hello'"), "choice('hello')"s);
        QCOMPARE(canonical("choice(TRUE, false, ‘a’)"), "choice(1, 0, 'a')"s);
        QCOMPARE(canonical("choice(new, \"a, b\", 'it''s', '7', 7, 7.0, null)"),
                 "choice('new', 'a, b', 'it''s', '7', 7, 7.0, NULL)"s);
        QCOMPARE(canonical("column(\"order lines\", id)"), "column('order lines', id)"s);
        for (const GeneratorHelp& generator : allGenerators()) {
            QCOMPARE(canonical(generator.example), std::string(generator.example));
        }
    }

    void aDamagedGeneratorIsRefusedOrReadsBack() {
        constexpr std::string_view marks = "(),'\"{} .-0e9k_\\";
        Random random(11);
        for (int i = 0; i < 5000; ++i) {
            std::string text(allGenerators()[random.next() % allGenerators().size()].example);
            for (std::int64_t edits = random.between(1, 3); edits > 0; --edits) {
                text.replace(random.next() % text.size(), random.between(0, 1), 1, marks[random.next() % marks.size()]);
            }
            ParameterSpec parsed;
            if (refusalOf([&] { parsed = parseParameter("p", text); }) == "accepted") {
                QVERIFY2(parseParameter("p", generatorText(parsed)) == parsed, text.c_str());
            }
        }
    }

    void ordinarySpellingsAgree() {
        const Experiment clean = readWith("sql = \"SELECT :a, :b\"\nparams.a = \"uniform(1, 1000)\"\n"
                                          "params.b = \"choice('x', 'y')\"");
        for (const char* typed :
             {"sql = ['SELECT :a, :b']\nparams = { a = uniform(1, 1k), b = choice('x', 'y') }",
              "SQL = 'SELECT :a, :b'\n[operations.mine.Params]\n\":a\" = UNIFORM(1,1_000)\nb = choice(x, y)",
              "\"params.a\" = uniform(1, 1000) # ids\n\"params.b\" = choice('x','y')\nsql = “SELECT :a, :b”"}) {
            QCOMPARE(writeExperiment(readWith(typed)), writeExperiment(clean));
        }
    }

    void pastedTextReadsAsTyped() {
        const OperationSpec pasted =
            readWith("sql = \"SELECT\u00a0:a /* it's */\u00a0|| '\u00a0'\"\nparams.a = 'column(t,\u00a0c)'")
                .operations.at(0);
        QCOMPARE(pasted.sql.at(0).text, "SELECT :a /* it's */ || '\u00a0'"s);
        QCOMPARE(pasted.parameters.at(0).column, "c"s);
        const std::string toml = writeExperiment(readWith("sql = 'SELECT 1'"));
        QCOMPARE(writeExperiment(readExperiment("```toml\n" + toml + "```\n", "fenced")), toml);
    }

    void errorsNameTheLine_data() {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("advice");
        const auto addRow = [](const char* rest, int line, const char* advice) {
            QTest::newRow(QByteArray(rest).replace('\n', ' ').data()) << rest << line << advice;
        };
        addRow("sql = '''\nSELECT 1;\nSELECT :id\n'''", 7, "operation \"mine\": :id has no generator");
        addRow("sql = '''SELECT 1;\nSELECT ?'''", 6, "as :name");
        addRow("sql = [\n'SELECT 1',\n'COMMIT']", 7, "leave out COMMIT");
        addRow("sql = 'SELECT 1; PRAGMA wal_checkpoint'", 5, "an operation of its own");
        addRow("sql = \"VACUUM INTO 'copy'\"", 5, "VACUUM INTO is not allowed");
        addRow("sql = '-- later'", 5, "no SQL statement");
        addRow("query = 'SELECT 1'", 5, "unknown key");
        addRow(R"(sql = "SELECT "a" FROM t")", 5, "Between '''");
        addRow("sql = 'SELECT :a'\nparams.a = 'unifrom(1, 2)'", 6, "did you mean \"uniform\"");
        addRow("sql = 'SELECT :a'\nparams.a = 'uniform(1, 1,000)'", 6, "ambiguous");
        addRow("sql = 'SELECT :a'\nparams.a = 'uniform(2, 1)'", 6, "lower bound comes first");
        addRow("sql = 'SELECT :a'\nparams.a = 'blob(65MiB)'", 6, "64 MiB");
        addRow("sql = 'SELECT 1'\n[checks.c]\nsql = 'SELECT 1'\ngrows_by = 'mien'", 7, "did you mean \"mine\"");
        addRow("sql = 'SELECT 1'\n[groups.h]\ndo = { mine = 1, totals = 2 }", 7, "unknown operation \"totals\"");
        addRow("sql = 'SELECT 1'\n[groups.h]\ndo = { mine = -1 }", 7, "weight of \"mine\"");
        addRow("sql = 'SELECT 1'\n[groups.h]\ndo = 'mine'\nstart = '5s'", 8, "would never work");
        addRow("sql = 'SELECT 1'\n[groups.h]\npragmas.journal_mode = 'wal'", 7, "belongs to the database file");
    }

    void errorsNameTheLine() {
        QFETCH(QString, rest);
        QFETCH(int, line);
        QFETCH(QString, advice);
        const std::string refusal = refusalOf([&] { readWith(rest.toStdString()); });
        QCOMPARE(refusal.substr(0, refusal.find(' ')), "test.toml:" + std::to_string(line) + ":");
        VERIFY_CONTAINS(refusal, advice.toStdString());
    }

    void aScriptsPathStartsFromTheExperimentsFile() {
        const TemporaryFolder folder;
        const std::string rest = "groups.g.do = 'q'\noperations.q.sql = 'SELECT 1'\n";
        writeFile(folder / "shop.toml", rest + "dataset.script = 'data/shop.sql'");
        const Experiment experiment = readExperimentFile(folder / "shop.toml");
        QCOMPARE(datasetOf(experiment, experiment.settings).script, (folder / "data/shop.sql").string());
        QCOMPARE(readExperiment(writeExperiment(experiment), "elsewhere", "/"), experiment);
        VERIFY_CONTAINS(refusalOf([&] { readExperiment(rest + "dataset = { name = 'chirp', sql = 'x' }", "both"); }),
                        "dataset.name and dataset.sql are both set");
    }

    void theRowsAreCountedOnlyWhileEveryWriteIsBuiltIn() {
        const auto countedTables = [](const char* sql) {
            const Experiment experiment =
                overridden(readWith("sql = '"s + sql + "'"), {"groups.g.do={mine=1, post=1}"});
            return trialOf(experiment, experiment.settings).operations.back().insertsInto;
        };
        QCOMPARE(countedTables("SELECT 1"), "posts"s);
        QCOMPARE(countedTables("DELETE FROM posts"), ""s);
    }
};

const RegisterSuite<OwnSqlTest> ownSqlTest;

} // namespace pragmascope::test

#include "own_sql_test.moc"
