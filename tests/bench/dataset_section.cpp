#include "core/datasets/built_in.h"
#include "core/datasets/scratch_folder.h"
#include "core/support/format.h"
#include "tests/bench/pairs.h"
#include "tests/bench/sections.h"

#include <functional>

namespace pragmascope::bench {
namespace {

double secondsToFill(const std::function<void(sqlite::Connection&)>& fill) {
    const ScratchFolder scratch(cacheFolder());
    sqlite::Connection connection(scratch.path() / "chirp.sqlite", sqlite::OpenMode::Create);
    const TimePoint began = Clock::now();
    fill(connection);
    return toSeconds(Clock::now() - began);
}

} // namespace

void measureDatasetBuild(const Effort& effort, Report& report) {
    const DatasetSpec dataset = firstTrialOf(effort.headline()).dataset;
    const JobMonitor unwatched = [](const Progress&) {};
    const auto asShipped = [&](sqlite::Connection& connection) { generateChirp(connection, dataset, unwatched); };
    const auto rowAtATime = [&](sqlite::Connection& connection) { generateChirp(connection, dataset, unwatched, 1); };
    const PairedFigures figures = measureInPairs(
                                      effort.repeats(3), [&] { return std::vector{secondsToFill(asShipped)}; },
                                      [&] { return std::vector{secondsToFill(rowAtATime)}; })
                                      .front();
    report.add({"Building Chirp ÷ a row at a time", Unit::Ratio, figures.ratio, Target{Bound::AtMost, 0.7},
                formatDuration(fromSeconds(figures.subjectMedian)) + " against " +
                    formatDuration(fromSeconds(figures.baselineMedian))});
}

} // namespace pragmascope::bench
