#include "core/driver/remote_runner.h"

#include "core/driver/runner_life.h"
#include "core/editing/command_line.h"

#include <QFile>
#include <QFileInfo>

#include <fmt/core.h>
#include <unistd.h>

namespace pragmascope {
namespace {

constexpr auto remoteFolder = ".local/lib/pragmascope";
constexpr int sshItselfFailed = 255;

std::string word(const QString& text) {
    return shellWord(QFile::encodeName(text).toStdString());
}

std::string commandThatInstalls(const RunnerOptions& options) {
    const QString engines = enginesRunnerOf(options);
    return fmt::format("ssh {0} mkdir -p {1} && scp {2}{3} {4}", shellWord(options.host), remoteFolder,
                       word(options.program), QFile::exists(engines) ? " " + word(engines) : "",
                       shellWord(fmt::format("{}:{}/", options.host, remoteFolder)));
}

} // namespace

void startThroughSsh(QProcess& ssh, const std::string& host, const RunnerCommand& command) {
    // The login shell is unknown, so it is only asked to start sh. The sh stays as the runner's parent, since ssh would
    // report a runner's death by a signal as it does a lost connection.
    const QFileInfo program(command.program);
    std::string line = fmt::format(R"(sh -c 'PATH="$HOME/{}:$PATH:$0"; "$@"; exit $?' {} {})", remoteFolder,
                                   word(program.absolutePath()), word(program.fileName()));
    for (const QString& argument : command.arguments) {
        line.append(" ").append(word(argument));
    }
    QStringList arguments{"-T"};
    // Each trial connects anew, so nothing may prompt. A dead connection shows within 15 s. Port forwardings and a
    // remote command in the user's ssh configuration are turned off.
    for (const char* option : {"BatchMode=yes", "ConnectTimeout=15", "ServerAliveInterval=5", "ServerAliveCountMax=3",
                               "ClearAllForwardings=yes", "RemoteCommand=none"}) {
        arguments << "-o" << option;
    }
    arguments << "--" << QString::fromStdString(host) << QFile::decodeName(line.c_str());
    // Ctrl-C would otherwise end ssh before the runner could be stopped in good order.
    ssh.setChildProcessModifier([] { setsid(); });
    ssh.start("ssh", arguments);
}

Failed failureToStartSsh(const QProcess& ssh) {
    return {.message = {explainFailedStartOf(ssh) + ". Another machine is reached through it: install openssh-client"},
            .connectionLost = true};
}

Failed explainRemoteEnd(QProcess& ssh, const RunnerOptions& options, bool greeted) {
    const std::string& host = options.host;
    if (ssh.exitStatus() == QProcess::NormalExit && ssh.exitCode() != sshItselfFailed) {
        if (greeted) {
            return {{explainDeathOf(ssh), "on " + host}};
        }
        return {{fmt::format("{} has no runner that starts{}\nCopy this machine's, or one built for that machine: {}",
                             host, stderrTailOf(ssh), commandThatInstalls(options))}};
    }
    const std::string message =
        greeted
            ? fmt::format("the link to {} dropped. The trials that had finished are kept{}", host, stderrTailOf(ssh))
            : fmt::format("ssh could not connect to {}{}\nThis must work without a prompt: ssh {} true", host,
                          stderrTailOf(ssh), shellWord(host));
    return {.message = {message}, .connectionLost = true};
}

std::string explainRemoteMismatch(const RunnerOptions& options, int protocol) {
    return fmt::format("the runner on {} speaks protocol {} and this program speaks {}. Replace it: {}", options.host,
                       protocol, protocolVersion, commandThatInstalls(options));
}

} // namespace pragmascope
