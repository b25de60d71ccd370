#include "core/driver/experiment_run.h"
#include "core/experiment_files/experiment_reader.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"

#include <cmath>

namespace pragmascope::bench {
namespace {

// One group on a small table, so that SQLite is never what holds it back.
Experiment lightLoad(const std::vector<std::string>& overrides) {
    constexpr std::string_view toml = R"(
        dataset = { name = "events", scale = 0.001 }
        pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = 5000 }
        groups.clients.do = "point"
    )";
    Experiment experiment = readExperiment(toml, "the benchmark's experiment");
    for (const std::string& assignment : overrides) {
        applyOverride(experiment, assignment);
    }
    return experiment;
}

// Read shortly before the end, when every worker has recorded all that it will.
double peakBytesOfRunner(int workers, const std::string& operation, const std::string& connection) {
    ExperimentRun run(
        lightLoad({"groups.clients.threads=" + std::to_string(workers), "groups.clients.do=" + operation,
                   "groups.clients.connection=" + connection, "groups.clients.gap=20ms", "run.duration=4s"}),
        {});
    run.start();
    const CellResult& cell = run.result().cells.front();
    waitUntil(run, "3 s of samples", [&] { return !cell.trials.empty() && cell.trials.back().measured >= 3s; });
    const std::optional<std::int64_t> peak = peakResidentBytesOf(run.runnerProcessId());
    waitUntilFinished(run);
    if (!peak || std::ranges::count(cell.figures(0)->workers, 0, &WorkerCount::successes) > 0) {
        throw std::runtime_error(peak ? "a worker never got to work" : "cannot read the runner's memory");
    }
    return static_cast<double>(*peak);
}

} // namespace

void measurePacing(const Effort& effort, Report& report) {
    const std::vector<std::string> rates{"1", "100", "10000"};
    for (const std::string& rate : rates) {
        ExperimentRun run(lightLoad({"groups.clients.rate=" + rate, "groups.clients.do=point,insert",
                                     effort.quick ? "run.duration=1s" : "run.duration=5s"}),
                          {});
        run.start();
        waitUntilFinished(run);
        const double reads = run.result().cells[0].figures(0)->opsPerSecond;
        const double writes = run.result().cells[1].figures(0)->opsPerSecond;
        const double asked = std::stod(rate);
        report.add({"Distance from a rate of " + formatNumber(asked) + "/s",
                    Unit::Share,
                    {std::max(std::abs(reads / asked - 1), std::abs(writes / asked - 1))},
                    Target{Bound::AtMost, 0.01},
                    formatExact(reads) + " reads/s, " + formatExact(writes) + " writes/s"});
    }
}

void measureWorkers(const Effort& effort, Report& report) {
    const int workers = effort.quick ? 50 : 1000;
    const auto bytesEach = [&](const std::string& operation, const std::string& connection) {
        return (peakBytesOfRunner(workers, operation, connection) - peakBytesOfRunner(1, operation, connection)) /
               (workers - 1);
    };
    // Workers that queue their writes have no connection, so what each of them adds is ours alone.
    report.add({"Our memory for each of " + formatCount(workers) + " workers",
                Unit::Bytes,
                {bytesEach("insert", "queued-writes")},
                Target{Bound::AtMost, 200e3},
                "resident, stack included"});
    report.add({"  with a connection of its own", Unit::Bytes, {bytesEach("point", "own")}, {}, "SQLite's included"});
}

} // namespace pragmascope::bench
