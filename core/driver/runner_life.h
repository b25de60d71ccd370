#pragma once

// The beginning and the end of a runner, whatever it was started for.

#include <QProcess>

#include <chrono>
#include <string>

namespace pragmascope {

/// How long a runner is given to tidy up.
constexpr std::chrono::milliseconds stopGrace{3000};

std::string explainFailedStartOf(const QProcess& runner);
/// For a `protocol` that is not this program's.
std::string explainMismatch(const QString& program, int protocol);

/// Throws std::runtime_error unless `protocol` is this program's.
void requireSameProtocol(const QString& program, int protocol);
/// The end of what it wrote to standard error, as a sentence to append. Empty if it wrote nothing.
std::string lastWordsOf(QProcess& runner);

/// For one that ended without a last word.
std::string explainDeathOf(QProcess& runner);
/// Closes its input, and kills it if it has not ended within the grace. It blocks meanwhile.
void endAndWaitFor(QProcess& runner);

} // namespace pragmascope
