// Logs and schemas from `inputs`, each taken to a workload that runs on the real engine.

#include "core/editing/editing.h"
#include "core/sql/generators.h"
#include "core/support/text_file.h"
#include "tests/advice/opened_database.h"

namespace pragmascope::test {
namespace {

std::filesystem::path inputNamed(const std::string& name) {
    return std::filesystem::absolute("advice/inputs/" + name);
}

/// Has a line for each operation, with its SQL and its generators.
std::string operationsOf(const Experiment& experiment) {
    std::string text;
    for (const OperationSpec& operation : experiment.operations) {
        text += replaceAll(replaceAll(joinedSql(operation), "\n", " "), "\"", "");
        for (const ParameterSpec& parameter : operation.parameters) {
            text += " | " + generatorText(parameter);
        }
        text += '\n';
    }
    return text;
}

} // namespace

class LinkedValuesTest : public QObject {
    Q_OBJECT

private slots:
    void aLogKeepsItsOperations_data() {
        QTest::addColumn<int>("reads");
        QTest::addColumn<int>("writes");
        QTest::newRow("django-newline.log") << 2 << 1;
        QTest::newRow("django-without-commit.log") << 3 << 1;
        QTest::newRow("rails-multiline.log") << 2 << 1;
        QTest::newRow("rails-linked-values.log") << 1 << 3;
        QTest::newRow("efcore.log") << 1 << 1;
        for (const char* name : {"sqlalchemy.log", "prisma.log", "gorm.log", "sequelize.log"}) {
            QTest::newRow(name) << 1 << 0;
        }
    }

    void aLogKeepsItsOperations() {
        QFETCH(int, reads);
        QFETCH(int, writes);
        const Opened opened(inputNamed("shop.sql"), contentOf(inputNamed(QTest::currentDataTag())));
        const Experiment starter = opened.starter(ReportedProblem::None, {"pragmas.foreign_keys=on"});
        QCOMPARE(std::ranges::count(starter.operations, Activity::Read, &OperationSpec::activity), reads);
        QCOMPARE(std::ranges::count(starter.operations, Activity::Write, &OperationSpec::activity), writes);
        VERIFY_CONTAINS(starter.about, "The workload covers 100%");
        QVERIFY(operationsOf(starter).find("schema_migrations") == std::string::npos);
        QCOMPARE(failuresIn(runToTheEnd(starter)), 0);
    }

    void oneValueUsedTwiceIsOneParameter() {
        const Opened opened(inputNamed("deferred-key-schema.sql"), contentOf(inputNamed("deferred-key-queries.sql")));
        const Experiment starter = opened.starter(ReportedProblem::None, {"pragmas.foreign_keys=on"});
        QCOMPARE(starter.operations.at(0).parameters.size(), 1);
        QCOMPARE(failuresIn(runToTheEnd(starter)), 0);
    }

    void aTransactionThatBreaksADeferredKeyIsLeftOut() {
        const Opened opened(inputNamed("deferred-key-schema.sql"),
                            "DELETE FROM carts WHERE id = 7; SELECT * FROM carts WHERE id = 8;");
        VERIFY_CONTAINS(opened.notes(), "its COMMIT would fail");
        VERIFY_CONTAINS(opened.starter().about, "covers 50%");
    }

    void everyReadFindsItsRow_data() {
        QTest::addColumn<QString>("database");
        QTest::addColumn<QString>("query");
        QTest::newRow("two columns") << "shop.sql" << "SELECT * FROM tags WHERE id = 4 AND name = 'tag 4'";
        QTest::newRow("equal by chance") << "shop.sql" << "SELECT * FROM lines WHERE id = 7 AND cart_id = 7";
        QTest::newRow("like") << "shop.sql" << "SELECT id FROM carts WHERE note LIKE '%zebra%' LIMIT 1";
        QTest::newRow("prefix") << "shop.sql" << "SELECT id FROM carts WHERE note LIKE 'zebra%' LIMIT 1";
        QTest::newRow("match") << "shop.sql" << "SELECT rowid FROM words WHERE words MATCH 'zebra' LIMIT 1";
        QTest::newRow("composite key") << "composite-key.sql" << "SELECT * FROM cells WHERE layer = 'a' AND n = 1";
        QTest::newRow("empty tables") << "empty-schema.sql"
                                      << "SELECT * FROM entries e JOIN accounts a ON a.id = account_id WHERE e.id = 1";
    }

    void everyReadFindsItsRow() {
        QFETCH(QString, database);
        QFETCH(QString, query);
        const Experiment starter = Opened(inputNamed(database.toStdString()), query.toStdString()).starter();
        QVERIFY(writeExperiment(starter).find("zebra") == std::string::npos);
        const Tally tally = runToTheEnd(starter).cells.at(0).figures(0).value().tally;
        QVERIFY(tally.successes > 0);
        QVERIFY2(tally.rowsReturned == tally.successes, operationsOf(starter).c_str());
    }

    void anUpdateOfAColumnWithOneValueStillWrites() {
        const TemporaryFolder folder;
        const Opened opened(made(folder, "CREATE TABLE t(id INTEGER PRIMARY KEY, n); INSERT INTO t VALUES (1, 700)"),
                            "UPDATE t SET n = 701 WHERE id = 1");
        const Tally tally = runToTheEnd(opened.starter()).cells.at(0).figures(0).value().tally;
        QVERIFY(tally.commits > tally.successes / 2);
    }

    void aSchemasCompositeKeyIsUsedWhole() {
        VERIFY_CONTAINS(operationsOf(Opened(inputNamed("composite-key.sql")).starter()),
                        "row(cells, layer) | row(cells, n)");
    }
};

const RegisterSuite<LinkedValuesTest> linkedValuesTest;

} // namespace pragmascope::test

#include "linked_values_test.moc"
