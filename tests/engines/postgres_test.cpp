#include "tests/driver/running.h"
#include "tests/support/extras.h"
#include "tests/support/processes.h"

namespace pragmascope::test {

class PostgresTest : public QObject {
    Q_OBJECT

private slots:
    void init() { SKIP_WITHOUT(Extra::Postgres); }

    // The comparison of answers does the asserting: SQLite says what PostgreSQL must.
    void itsSqlRunsUnprivilegedOverTheChosenTransport() {
        for (const auto& [engine, address] : {std::pair{"postgres-socket", "NULL"}, {"postgres-tcp", "'127.0.0.1'"}}) {
            const TemporaryFolder folder;
            const Variable misleading("PGOPTIONS", "-c nonsense=1");
            const std::string toml = "dataset = { name = 'events', scale = 0.001 }\ngroups.main.do = 'who'\n"
                                     "run = { duration = '20ms', warmup = 0, engine = '"s +
                                     engine + "' }\n[operations.who]\nsql = \"SELECT 'off', " + address +
                                     "\"\npostgres_sql = \"SELECT current_setting('is_superuser'), "
                                     "host(inet_server_addr())\"";
            const std::filesystem::path work = folder / ("Größe, " + std::string(120, 'x'));
            const Result result = runToTheEnd(readExperiment(toml, "who"), workingIn(work));
            QCOMPARE(outcomeOf(result), "completed"s);
            QCOMPARE(result.cells[0].engineReport()->answersCompared, 1);
            QCOMPARE(entriesIn(work), 0);
        }
    }

    void durabilityIsPaired() {
        const Result result = resultOf({"run.engine=postgres-socket", "pragmas.synchronous=full,normal"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(result.cells[0].effective(1, "synchronous") == Value("full"s));
        QVERIFY(result.cells[1].effective(1, "synchronous") == Value("normal"s));
    }

    void withNoTimeoutWritersWaitAsTheyDoByDefault() {
        const Result result = runToTheEnd(readExperiment(R"toml(
            dataset.sql = "CREATE TABLE t(n); INSERT INTO t VALUES (0)"
            run = { duration = "50s", warmup = 0, engine = "postgres-socket" }
            groups.writer = { do = "bump", threads = 4, count = 12, hold = "5ms" }
            operations.bump.sql = "UPDATE t SET n = n + 1"
        )toml",
                                                         "bump"));
        QCOMPARE(result.cells[0].trials.at(0).tallies[0].successes, 12);
        QVERIFY(!result.valueOf(metricNamed("writer.busy_errors"), result.cells[0]));
    }

    void aServerThatDoesNotStartCostsOnlyItsCell() {
        const TemporaryFolder programs;
        writeScript(programs / "initdb", "exit 0");
        writeScript(programs / "postgres", "echo 'FATAL: no room'; exit 1");
        const Variable elsewhere("PRAGMASCOPE_POSTGRES", programs.path());
        const Result result = resultOf({"run.engine=postgres-socket,sqlite"});
        VERIFY_CONTAINS(outcomeOf(result), "PostgreSQL did not start, with exit code 1. Its log ends: FATAL: no room");
        QCOMPARE(result.cells[1].status, Status::Completed);
    }

    void nothingOutlivesAKill_data() {
        QTest::addColumn<bool>("ofTheServer");
        QTest::addColumn<QString>("message");
        QTest::newRow("server") << true << "PostgreSQL died, killed by signal 9";
        QTest::newRow("runner") << false << "the runner died of signal 9";
    }
    void nothingOutlivesAKill() {
        QFETCH(const bool, ofTheServer);
        QFETCH(const QString, message);
        ExperimentRun run(smallExperiment({"run.engine=postgres-socket", "run.duration=1h,20ms"}), {});
        run.start();
        QVERIFY(measures(run, 0));
        const std::vector<Descendant> server = descendantsOf(run.runnerProcessId());
        QVERIFY(server.size() > 3);
        VERIFY_CONTAINS(QString::fromStdString(contentOf("/proc/" + std::to_string(server[0].id) + "/limits"))
                            .simplified()
                            .toStdString(),
                        "Max data size unlimited");
        QVERIFY(contentOf("/proc/" + std::to_string(server[0].id) + "/status").find("Uid:\t0\t") == std::string::npos);
        QCOMPARE(kill(ofTheServer ? server[0].id : static_cast<pid_t>(run.runnerProcessId()), SIGKILL), 0);
        QVERIFY(ends(run));
        VERIFY_CONTAINS(outcomeOf(run.result()), message.toStdString());
        QCOMPARE(run.result().cells[1].status, Status::Completed);
        QVERIFY(eventually([&] { return haveEnded(server); }));
        QCOMPARE(scratchFoldersIn(), 0);
    }
};

const RegisterSuite<PostgresTest> postgresTest;

} // namespace pragmascope::test

#include "postgres_test.moc"
