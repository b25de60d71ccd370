// Identical cells on a machine that is really disturbed, or really quiet. No other test runs meanwhile.

#include "core/driver/live_run.h"
#include "core/support/host.h"
#include "core/support/host_load.h"
#include "tests/app/program.h"
#include "tests/driver/running.h"
#include "tests/support/extras.h"
#include "tests/support/processes.h"

#include <QJsonArray>

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace pragmascope::test {
namespace {

constexpr std::string_view twins = R"toml(
    dataset.sql = "CREATE TABLE t(id INTEGER PRIMARY KEY, v INTEGER); INSERT INTO t VALUES (1, 0)"
    run = { duration = "1s", warmup = "100ms" }
    pragmas = { journal_mode = "wal", busy_timeout = 5000 }
    groups.readers = { threads = 2, do = "look" }
    operations.look.sql = "SELECT v FROM t WHERE id = 1"
    operations.bump.sql = "UPDATE t SET v = v + 1"
    vary."pragmas.cache_size" = [2000, 2001]
)toml";

/// Keeps every core busy while it lives. To a Program, this process is another program.
class ProcessorHog {
public:
    ProcessorHog() {
        while (std::ssize(threads_) < host::cores()) {
            threads_.emplace_back([](const std::stop_token& stop) {
                while (!stop.stop_requested()) {
                }
            });
        }
    }

private:
    std::vector<std::jthread> threads_;
};

// Writes 80 MB a second, which takes the processor next to no time.
void writeUntilStopped(const std::stop_token& stop, const std::filesystem::path& file) {
    const std::vector<char> block(std::size_t{4} << 20, 'x');
    const FileDescriptor written(file, O_WRONLY | O_CREAT);
    for (TimePoint due = Clock::now(); !stop.stop_requested(); std::this_thread::sleep_until(due += 50ms)) {
        written.writeAt(0, block);
        written.sync();
    }
}

// A shared machine may be busy for reasons of its own, and a finding would then be right.
bool machineIsQuiet() {
    const std::optional<host::CoreTimes> before = host::coreTimes();
    std::this_thread::sleep_for(500ms);
    return before && host::coreTimes()->idle - before->idle > before->cores * 460ms;
}

QJsonValue trialOfCell(const QJsonObject& result, int cell) {
    return result["cells"][cell]["trials"][0];
}

std::string firstFindingOf(const QJsonObject& result, int cell) {
    return result["cells"][cell]["findings"][0]["id"].toString().toStdString();
}

std::string answerIn(const QJsonObject& result) {
    return result["answer"].toString().toStdString();
}

} // namespace

class DisturbanceTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;

    QStringList twinsWith(const QStringList& more = {}, const QString& command = "run") const {
        std::ofstream(folder_ / "twins.toml") << twins;
        return QStringList{
                   command, (folder_ / "twins.toml").c_str(), "--json", "-", "--workdir", folder_.path().c_str()} +
               more;
    }

    /// Expects that no trial of the run is kept as spoiled. A burst of other work may still cause a retake.
    static void expectNoDisturbance(const QStringList& arguments) {
        const bool quietBefore = machineIsQuiet();
        Program program(arguments);
        QCOMPARE(program.exitCode(), 0);
        if (!quietBefore || !machineIsQuiet()) {
            QSKIP("The machine is not quiet.");
        }
        QVERIFY(trialOfCell(program.json(), 0)["interference"]["core_time_ms"].toDouble() > 0);
        QCOMPARE(narrowedTo("machine-busy", program.output()), program.output());
        QCOMPARE(narrowedTo("trial-paused", program.output()), program.output());
    }

    static void stopForASecond(qint64 process) {
        std::vector<Descendant> stopped = descendantsOf(process);
        stopped.push_back({static_cast<pid_t>(process), ""});
        signalAll(stopped, SIGSTOP);
        std::this_thread::sleep_for(1s);
        signalAll(stopped, SIGCONT);
    }

    // The runner takes its place among the copies at work just before its workers start.
    static bool reachesItsWorkers(const Program& program) {
        return eventually([&] {
            const std::vector<Descendant> runners = descendantsOf(program.id());
            return !runners.empty() &&
                   contentOf("/proc/" + std::to_string(runners[0].id) + "/status").find("Threads:\t4") !=
                       std::string::npos;
        });
    }

private slots:
    void initTestCase() {
        qunsetenv(unwatchedMachineVariable);
        if (!host::coreTimes() || !host::usageOfTree(getpid())) {
            QSKIP("This system does not say what its processes use.");
        }
    }

    void aQuietMachineGetsNoFinding() { expectNoDisturbance(twinsWith()); }

    void ourOwnSyncsAreNoInterference() {
        expectNoDisturbance(twinsWith({"--set", "groups.readers.do=bump", "--set", "pragmas.journal_mode=wal,delete",
                                       "--set", "pragmas.cache_size=2000", "--set", "pragmas.synchronous=full"}));
    }

    void ourOwnServerIsNoInterference() {
        SKIP_WITHOUT(Extra::Postgres);
        expectNoDisturbance(twinsWith({"--set", "run.engine=postgres-socket", "--set", "pragmas.cache_size=2000",
                                       "--set", "groups.readers.threads=8"}));
    }

    void aHogThatStaysIsInTheHeadlineAndInTheRequirement() {
        Program program(twinsWith({"--require", "readers.ops_per_s > 1"}));
        QVERIFY(program.announces("2/2"));
        const ProcessorHog hog;
        QCOMPARE(program.exitCode(), 0);
        const QJsonObject result = program.json();
        VERIFY_CONTAINS(answerIn(result), "the machine was busy");
        QCOMPARE(firstFindingOf(result, 1), "machine-busy"s);
        QCOMPARE(trialOfCell(result, 1)["retakes"].toInt(), 1);
        QCOMPARE(result["cells"][1]["trials"].toArray().size(), 1);
        VERIFY_CONTAINS(program.messages(),
                        "readers.ops_per_s > 1 was judged on a doubtful figure in cache 2,001 pages");
    }

    void aHogThatLeavesCostsOnlyARetake() {
        const bool quiet = machineIsQuiet();
        Program program(twinsWith({"--set", "run.retakes=3"}));
        QVERIFY(program.announces("2/2"));
        {
            const ProcessorHog hog;
            QVERIFY(program.announces("2/2 cache 2,001 pages, again after a disturbance"));
        }
        QCOMPARE(program.exitCode(), 0);
        QVERIFY(trialOfCell(program.json(), 1)["retakes"].toInt() >= 1);
        QVERIFY(!quiet || trialOfCell(program.json(), 1)["spoiled_by"].isNull());
    }

    void aPauseIsRetakenOrFlagged() {
        for (const int retakes : {0, 1}) {
            Program program(
                twinsWith({"--set", "pragmas.cache_size=2000", "--set", "run.retakes=" + QString::number(retakes)}));
            QVERIFY(reachesItsWorkers(program));
            stopForASecond(program.id());
            QCOMPARE(program.exitCode(), 0);
            const QJsonObject result = program.json();
            QCOMPARE(trialOfCell(result, 0)["retakes"].toInt(), retakes);
            QCOMPARE(firstFindingOf(result, 0) == "trial-paused", retakes == 0);
            QCOMPARE(answerIn(result).ends_with(", but the measurement was paused"), retakes == 0);
        }
    }

    void aBusyDiskIsNoticed() {
        if (!host::diskTrafficAt(folder_.path())) {
            QSKIP("The system does not count the traffic of this folder's disk.");
        }
        const std::jthread writer(writeUntilStopped, folder_ / "bulk");
        Program program(twinsWith({"--set", "groups.readers.do=bump", "--set", "groups.readers.rate=20", "--set",
                                   "pragmas.cache_size=2000", "--set", "run.retakes=0", "--set", "run.duration=2s"}));
        QCOMPARE(program.exitCode(), 0);
        QCOMPARE(firstFindingOf(program.json(), 0), "machine-busy"s);
    }

    void twoCopiesNoticeEachOtherHoweverLightTheirWork() {
        const QStringList light{"--set", "groups.readers.rate=10", "--set", "pragmas.cache_size=2000",
                                "--set", "run.retakes=0"};
        Program first(twinsWith(light + QStringList{"--set", "run.duration=4s"}));
        QVERIFY(reachesItsWorkers(first));
        Program second(twinsWith(light));
        for (Program* copy : {&second, &first}) {
            QCOMPARE(copy->exitCode(), 0);
            VERIFY_CONTAINS(answerIn(copy->json()), "another copy of Pragmascope was measuring too");
        }
    }

    void livePlayMarksThePause() {
        const Experiment experiment = smallExperiment();
        LiveRun run(experiment, cellsOf(experiment).front(), {});
        run.start();
        QVERIFY(measures(run, 0));
        const TrialRecord& trial = run.result().cells[0].trials[0];
        const Duration before = trial.measured;
        stopForASecond(run.runnerProcessId());
        QVERIFY(eventually([&] { return trial.interference.paused > 0s; }));
        const auto span = std::ranges::find(trial.disturbedSpans, Disturbance::Pause, &DisturbedSpan::cause);
        QVERIFY(span != trial.disturbedSpans.end() && span->to >= before + 1s && span->to - span->from >= 1s);
        QVERIFY(hasFinding(run.result(), 0, FindingKind::TrialPaused));
        run.stop();
        QVERIFY(ends(run));
    }

    void theTunerSaysThatItsTrialsWereSpoiled() {
        const ProcessorHog hog;
        Program program(twinsWith({"--budget", "20s"}, "tune"));
        program.exitCode();
        VERIFY_CONTAINS(program.output(), "machine-busy");
        QVERIFY(program.json()["outcome"] != "nothing-better");
    }
};

const RegisterSuite<DisturbanceTest> disturbanceTest;

} // namespace pragmascope::test

#include "disturbance_test.moc"
