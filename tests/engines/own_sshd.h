#pragma once

#include "core/engines/loopback.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QProcess>
#include <QStandardPaths>

#include <fmt/core.h>
#include <unistd.h>

namespace pragmascope::test {

/// An sshd on loopback, with keys and a home folder of its own. While it lives, the `ssh` and `scp` on the PATH know it
/// as `host`, and read none of the user's files.
class OwnSshd {
public:
    static constexpr auto host = "own-sshd";

    static bool isInstalled() { return !find("sshd").empty() && !find("ssh").empty() && !find("sftp-server").empty(); }

    OwnSshd() {
        const std::string here = folder_.path();
        const engines::Port port = engines::Socket::listen().port();
        std::filesystem::create_directory(home());
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", (here + "/key").c_str()});
        writeFile(folder_ / "known", host + " "s + contentOf(folder_ / "key.pub"));
        writeFile(
            folder_ / "client",
            fmt::format("HostName 127.0.0.1\nPort {1}\nHostKeyAlias {2}\nIdentityFile {0}/key\nIdentityAgent none\n"
                        "UserKnownHostsFile {0}/known\nKexAlgorithms curve25519-sha256\n",
                        here, port, host));
        writeFile(folder_ / "server",
                  fmt::format("ListenAddress 127.0.0.1:{1}\nHostKey {0}/key\nAuthorizedKeysFile {0}/key.pub\n"
                              "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
                              "PidFile none\nSetEnv HOME={0}/home\nSubsystem sftp {2}\n"
                              "ForceCommand cd {0}/home && eval \"$SSH_ORIGINAL_COMMAND\"\n",
                              here, port, find("sftp-server")));
        for (const char* client : {"ssh", "scp"}) {
            writeScript(folder_ / client, fmt::format("exec {} -F {}/client \"$@\"", find(client), here));
        }
        if (geteuid() == 0) {
            std::filesystem::create_directory("/run/sshd"); // Root's sshd needs it, and only its service makes it.
        }
        server_.start(find("sshd").c_str(), {"-D", "-e", "-f", (here + "/server").c_str()});
        server_.setReadChannel(QProcess::StandardError);
        server_.waitForReadyRead();
        if (const QByteArray said = server_.readAll(); !said.contains("listening")) {
            throw std::runtime_error("sshd did not start: " + said.toStdString());
        }
        path_.emplace("PATH", here + ":" + qgetenv("PATH").toStdString());
    }
    OwnSshd(const OwnSshd&) = delete;
    OwnSshd& operator=(const OwnSshd&) = delete;
    ~OwnSshd() { shutDown(); }

    void shutDown() {
        server_.kill();
        server_.waitForFinished();
    }
    qint64 processId() const { return server_.processId(); }
    std::filesystem::path home() const { return folder_ / "home"; }
    std::filesystem::path cache() const { return home() / ".cache/pragmascope"; }

private:
    static std::string find(const char* program) {
        return QStandardPaths::findExecutable(program, {"/usr/bin", "/usr/sbin", "/usr/lib/openssh"}).toStdString();
    }

    TemporaryFolder folder_;
    QProcess server_;
    std::optional<Variable> path_;
};

} // namespace pragmascope::test
