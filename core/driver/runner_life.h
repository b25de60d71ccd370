#pragma once

// Ends runner processes, and explains why one failed to start or died. Trials and the sandbox share these.

#include <QProcess>

#include <chrono>
#include <string>

namespace pragmascope {

/// A runner that is told to stop has this long to tidy up before it is killed.
constexpr std::chrono::milliseconds stopGrace{3000};

std::string explainFailedStartOf(const QProcess& runner);
/// Explains that the runner speaks another `protocol` than this program.
std::string explainMismatch(const QString& program, int protocol);

/// Returns the end of the runner's standard error as a sentence to append, or nothing if the runner wrote none.
std::string stderrTailOf(QProcess& runner);

/// Explains a runner that exited or crashed without saying how its job ended.
std::string explainDeathOf(QProcess& runner);
/// Closes the runner's input, blocks until the runner ends, and kills it after `stopGrace`.
void endAndWaitFor(QProcess& runner);

} // namespace pragmascope
