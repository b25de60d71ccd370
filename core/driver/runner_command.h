#pragma once

#include "core/driver/runner_process.h"
#include "core/experiment/experiment.h"

#include <QStringList>

namespace pragmascope {

struct RunnerCommand {
    QString program;
    QStringList arguments{};
};

/// Returns the path of pragmascope-engines, which lies beside pragmascope-runner.
QString enginesRunnerOf(const RunnerOptions& options);

/// Lists the software that `experiment` needs and this machine lacks, with what to install. A remote host gets no list.
std::vector<std::string> missingSoftwareFor(const Experiment& experiment, const RunnerOptions& options);

/// Chooses the runner program and the SQLite library for a job. Throws InputError for a library that nobody has named,
/// or if the job needs pragmascope-engines and that was not built.
RunnerCommand commandFor(const Job& job, const RunnerOptions& options);

} // namespace pragmascope
