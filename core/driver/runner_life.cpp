#include "core/driver/runner_life.h"

#include "core/protocol/messages.h"
#include "core/result_files/redaction.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace pragmascope {

std::string explainFailedStartOf(const QProcess& runner) {
    return fmt::format("cannot start {}: {}", runner.program().toStdString(), runner.errorString().toStdString());
}

std::string explainMismatch(const QString& program, int protocol) {
    return fmt::format("{} speaks protocol {} and this program speaks {}. Build or install them together",
                       program.toStdString(), protocol, protocolVersion);
}

std::string stderrTailOf(QProcess& runner) {
    const QByteArray said = runner.readAllStandardError().trimmed().right(400);
    return said.isEmpty() ? "" : std::string(quotedOutputOpening) + said.toStdString();
}

std::string explainDeathOf(QProcess& runner) {
    const int code = runner.exitCode();
    std::string message = fmt::format("the runner exited with code {} before it had finished", code);
    if (runner.exitStatus() == QProcess::CrashExit) {
        // After a crash, Qt's exit code is the signal on Unix.
        // NOLINTNEXTLINE(concurrency-mt-unsafe): only this thread asks for a signal's name
        message = fmt::format("the runner died of signal {} ({}){}", code, strsignal(code),
                              code == SIGKILL ? ": someone killed it, or the system ran out of memory" : "");
    }
    return message + stderrTailOf(runner);
}

void endAndWaitFor(QProcess& runner) {
    if (runner.state() == QProcess::NotRunning) {
        return;
    }
    runner.closeWriteChannel();
    if (!runner.waitForFinished(static_cast<int>(stopGrace.count()))) {
        runner.kill();
        runner.waitForFinished();
    }
}

} // namespace pragmascope
