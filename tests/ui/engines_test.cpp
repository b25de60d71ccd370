#include "core/driver/runner_preferences.h"
#include "tests/support/extras.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/widgets/controls.h"

namespace pragmascope::test {

class EnginesTest : public QObject {
    Q_OBJECT

private slots:
    static void cleanup() {
        preferHost("");
        preferLibraries({});
    }

    void anotherEngineShowsItsPlansAndWhyItHasNoCauses() {
        SKIP_WITHOUT(Extra::DuckDb);
        WindowDriver driver(smallExperiment({"run.engine=duckdb"}));
        QVERIFY(!driver.shows("lacks"));
        driver.click("run");
        driver.waitForTheEnd();
        QCOMPARE(driver.result().status, Status::Completed);
        driver.click("plansTable");
        QVERIFY(driver.tableText(0, "").contains("DuckDB"));
        driver.click("unobservedTab");
        VERIFY_CONTAINS(driver.textOf("unobserved").toStdString(), "SQLite");
        QCOMPARE(driver.window().size(), QSize(1280, 720));
    }

    void aCrashIsListedWithItsLoss() {
        SKIP_WITHOUT(Extra::Litestream);
        WindowDriver driver(smallExperiment({"run.replica=litestream", "run.crash=writer"}));
        driver.click("run");
        driver.waitForTheEnd();
        driver.click("lossesTable");
        QCOMPARE(driver.tableText(0, "Lost rows"), "0");
    }

    void whatIsMissingIsNamedBeforeTheRun() {
        const Variable elsewhere("PRAGMASCOPE_DUCKDB", "/missing/libduckdb.so");
        WindowDriver driver(smallExperiment({"run.engine=sqlite,duckdb"}));
        VERIFY_CONTAINS(driver.textOf("lacks").toStdString(), "DuckDB's library is not at /missing/libduckdb.so");
        driver.click("run.engine/duckdb");
        QVERIFY(!driver.shows("lacks"));
    }

    void aLibraryThatIsNamedIsUsedAndRemembered() {
        WindowDriver driver(smallExperiment({"run.library=mine"}));
        driver.click("moreSettings");
        driver.write("libraries", "mine=/missing/libsqlite3.so");
        QVERIFY(preferredLibraries() == (Libraries{{"mine", "/missing/libsqlite3.so"}}));
        driver.click("run");
        driver.waitForTheEnd();
        VERIFY_CONTAINS(driver.textOf("bannerMessage").toStdString(), "/missing/libsqlite3.so: No such file");
    }

    void aHostIsRememberedAndAWrongOneRunsNothing() {
        WindowDriver driver(smallExperiment());
        driver.click("moreSettings");
        driver.write("host", "me@vps\n");
        QCOMPARE(preferredHost(), "me@vps"s);
        driver.write("host", "-p 2222");
        driver.click("run");
        VERIFY_CONTAINS(driver.textOf("bannerMessage").toStdString(), "is no host");
        QVERIFY(!driver.page().run());
    }
};

const RegisterSuite<EnginesTest> enginesTest;

} // namespace pragmascope::test

#include "engines_test.moc"
