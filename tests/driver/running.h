#pragma once

#include "core/datasets/scratch_folder.h"
#include "core/driver/experiment_run.h"
#include "core/findings/findings.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "tests/support/folders.h"

#include <algorithm>

namespace pragmascope::test {

/// Runs the event loop until `condition` holds. It gives up only after far longer than a loaded machine needs.
template <class Condition>
[[nodiscard]] bool eventually(Condition condition) {
    return QTest::qWaitFor(condition, 60000);
}

[[nodiscard]] inline bool ends(const Run& run) {
    return eventually([&] { return run.result().status != Status::Pending && run.result().status != Status::Running; });
}

/// Waits until the latest trial of that cell has sent a sample.
[[nodiscard]] inline bool measures(const Run& run, std::size_t cell) {
    return eventually([&] {
        const std::vector<CellResult>& cells = run.result().cells;
        return cell < cells.size() && !cells[cell].trials.empty() && cells[cell].trials.back().measured > 0s;
    });
}

/// Still running if it would not end.
inline Result runToTheEnd(const Experiment& experiment, const RunnerOptions& options = {}) {
    ExperimentRun run(experiment, options);
    run.start();
    std::ignore = ends(run);
    return run.result();
}

/// Of the small experiment.
inline Result resultOf(const Overrides& overrides, const RunnerOptions& options = {}) {
    return runToTheEnd(smallExperiment(overrides), options);
}

/// The status, and after it any problems, so that a failing comparison shows them.
inline std::string outcomeOf(const Result& result) {
    std::string outcome(nameOf(result.status));
    for (const std::string& problem : result.problems()) {
        outcome += ": " + problem;
    }
    return outcome;
}

inline bool hasFinding(const Result& result, std::size_t cell, FindingKind kind) {
    return std::ranges::count(findingsOf(result, result.cells.at(cell)), kind, &Finding::kind) > 0;
}

inline RunnerOptions workingIn(const std::filesystem::path& folder) {
    return {.workFolder = QString::fromStdString(folder)};
}

inline int scratchFoldersIn(const std::filesystem::path& folder = cacheFolder()) {
    return entriesIn(folder, "scratch");
}

} // namespace pragmascope::test
