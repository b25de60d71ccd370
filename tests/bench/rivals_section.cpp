// Our clients beside each rival's own load generator. The server is this process's, so that both use the same one.

#include "core/datasets/dataset_cache.h"
#include "core/datasets/scratch_folder.h"
#include "core/datasets/working_copy.h"
#include "core/engines/http_gateway.h"
#include "core/engines/ported_backend.h"
#include "core/engines/postgres_server.h"
#include "core/experiment_files/experiment_reader.h"
#include "core/experiment_files/presets.h"
#include "core/protocol/extras.h"
#include "core/sqlite_backend/sqlite_backend.h"
#include "core/support/format.h"
#include "core/workers/worker_pool.h"
#include "tests/bench/pairs.h"
#include "tests/bench/sections.h"

#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>

#include <fmt/core.h>

#include <fstream>
#include <thread>

namespace pragmascope::bench {
namespace {

constexpr std::chrono::seconds stretch = 1s; // The least that either tool takes.

void ignore(const Progress& /*progress*/) {}

TrialSpec trialOfPreset(const std::string& name, const Effort& effort, const std::vector<std::string>& overrides) {
    Experiment experiment = loadExperiment(name);
    for (const std::string& assignment : overrides) {
        applyOverride(experiment, assignment);
    }
    if (effort.quick) {
        applyOverride(experiment, "dataset.scale=0.01");
    }
    return firstTrialOf(experiment);
}

// The real workers, with all their timing and recording.
Tally runForAStretch(WorkerPool& pool) {
    const MeasuringPeriod& period = pool.start(0s, stretch);
    std::this_thread::sleep_until(period.end());
    pool.halt();
    pool.throwIfBrokenDown();
    return pool.drain(period.end()).at(0).tally;
}

Measurement rateOf(WorkerPool& pool) {
    return [&pool] { return std::vector{static_cast<double>(runForAStretch(pool).successes) / toSeconds(stretch)}; };
}

/// `rate` finds the figure in what the tool prints.
Measurement rateOf(const std::string& program, const QStringList& arguments, const QString& rate,
                   const std::string& password = {}) {
    return [=] {
        QProcess tool;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PGPASSWORD", QString::fromStdString(password));
        tool.setProcessEnvironment(environment);
        tool.setProcessChannelMode(QProcess::MergedChannels);
        tool.start(QString::fromStdString(program), arguments);
        tool.waitForFinished();
        const QString said = tool.readAll();
        const QRegularExpressionMatch found = QRegularExpression(rate).match(said);
        if (!found.hasMatch() || tool.exitCode() != 0 || said.contains("Non-2xx")) {
            throw std::runtime_error(program +
                                     " failed: " + (said.isEmpty() ? tool.errorString() : said).toStdString());
        }
        return std::vector{found.captured(1).toDouble()};
    };
}

void addRatio(Report& report, const std::string& title, double target, const PairedFigures& figures) {
    report.add(
        {title, Unit::Ratio, figures.ratio, Target{Bound::AtLeast, target},
         fmt::format("{} against {}/s", formatNumber(figures.subjectMedian), formatNumber(figures.baselineMedian))});
}

void measureAgainstPgbench(const Effort& effort, Report& report, const std::string& engine, int clients) {
    const TrialSpec trial = trialOfPreset("sqlite-vs-postgres", effort,
                                          {"run.engine=" + engine, "groups.client.threads=" + std::to_string(clients)});
    const ScratchFolder scratch(cacheFolder());
    engines::PostgresServer server(scratch.path(), trial, ignore);
    engines::PortedBackend backend(server, trial, cachedDataset(trial.dataset, ignore), ignore);
    const GatewayMaker none;
    WorkerPool pool(backend, trial, none);
    pool.configure(trial.workload);

    const OperationSpec& read = trial.operations.at(0);
    const ParameterSpec& key = read.parameters.at(0);
    const std::filesystem::path script = scratch.path() / "read.sql";
    std::ofstream(script) << fmt::format("\\set {} random({}, {})\n{};\n", key.name, key.low, key.high,
                                         read.sql[0].text);
    const engines::PostgresLogin& login = server.login();
    const QString host =
        QString::fromStdString(login.host).replace("self", QString::number(QCoreApplication::applicationPid()));
    const QString count = QString::number(clients);
    const Measurement pgbench =
        rateOf(requireExtra(Extra::Postgres) / "pgbench",
               {"-M", "prepared", "-n", "-c", count, "-j", count, "-T", QString::number(stretch.count()), "-f",
                script.c_str(), "-h", host, "-p", QString::number(login.port), "-U", login.user.c_str(), "postgres"},
               R"(tps = ([\d.]+) \(without)", login.password);
    runForAStretch(pool);
    addRatio(report, fmt::format("{}, {} ÷ pgbench", engine, formatCount(clients, "client")), 0.95,
             measureInPairs(effort.repeats(20), rateOf(pool), pgbench).at(0));
}

} // namespace

void measurePostgres(const Effort& effort, Report& report) {
    measureAgainstPgbench(effort, report, "postgres-socket", 1);
    measureAgainstPgbench(effort, report, "postgres-socket", 8);
    measureAgainstPgbench(effort, report, "postgres-tcp", 8);
}

void measureHttp(const Effort& effort, Report& report) {
    const TrialSpec trial = trialOfPreset("chirp-http", effort, {"variant=Timeline", "groups.clients.transport=http"});
    const ScratchFolder scratch(cacheFolder());
    const WorkingCopy copy(cachedDataset(trial.dataset, ignore), scratch.path(), "", ignore);
    SqliteBackend backend(copy.path(), trial, ignore);
    const engines::HttpServer* server = nullptr;
    const GatewayMaker makeGateway = [&](const GroupPlan& plan, const std::vector<Executors>& behind) {
        auto gateway = std::make_unique<engines::HttpGateway>(plan, behind);
        server = &gateway->server();
        return gateway;
    };
    WorkerPool pool(backend, trial, makeGateway);
    pool.configure(trial.workload);
    const Measurement wrk = rateOf("wrk",
                                   {"-t", "2", "-c", QString::number(trial.workload.groups[0].threads), "-d",
                                    QString::number(stretch.count()), "-H",
                                    QString::fromStdString("Authorization: " + server->authorization()),
                                    QString("http://127.0.0.1:%1/timeline").arg(server->port())},
                                   R"(Requests/sec: +([\d.]+))");
    runForAStretch(pool);
    addRatio(report, "HTTP timeline, 50 clients ÷ wrk", 0.8,
             measureInPairs(effort.repeats(20), rateOf(pool), wrk).at(0));

    // A lone client waits for no core, so a delayed acknowledgement's 40 ms would stand out.
    Workload alone = trial.workload;
    alone.groups[0].threads = 1;
    pool.configure(alone);
    Tally tally;
    for (int repeat = 0; repeat < effort.repeats(5); ++repeat) {
        tally += runForAStretch(pool);
    }
    report.add({"HTTP timeline, one client's worst",
                Unit::Seconds,
                {toSeconds(tally.latency.longest())},
                Target{Bound::AtMost, 0.039},
                "of " + formatCount(tally.successes, "request")});
}

} // namespace pragmascope::bench
