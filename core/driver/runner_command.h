#pragma once

#include "core/driver/runner_process.h"
#include "core/experiment/experiment.h"

#include <QStringList>

namespace pragmascope {

struct RunnerCommand {
    QString program;
    QStringList arguments{};
};

/// The second runner, which lies beside the first.
QString enginesRunnerOf(const RunnerOptions& options);

/// What some cell of `experiment` needs and this machine lacks, each with what to install. Empty for another machine.
std::vector<std::string> lacksOf(const Experiment& experiment, const RunnerOptions& options);

/// Which runner a job needs, and on which library. Throws InputError for a library that nobody has named, or if the
/// second runner was not built.
RunnerCommand commandFor(const Job& job, const RunnerOptions& options);

} // namespace pragmascope
