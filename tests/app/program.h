#pragma once

#include "core/experiment_files/presets.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <csignal>

namespace pragmascope::test {

constexpr int patienceMs = 60'000;

inline QString programPath() {
    return QCoreApplication::applicationDirPath() + "/pragmascope";
}

/// The real program, started with no display in a folder of its own.
class Program {
public:
    explicit Program(const QStringList& arguments, const QString& platform = {}, void (*inChild)() = nullptr) {
        if (inChild) {
            process_.setChildProcessModifier(inChild);
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        environment.insert("QT_QPA_PLATFORM", platform);
        process_.setProcessEnvironment(environment);
        process_.setWorkingDirectory(folder_.path().c_str());
        process_.start(programPath(), arguments);
    }

    int exitCode() {
        process_.waitForFinished(patienceMs);
        return process_.state() == QProcess::NotRunning && process_.exitStatus() == QProcess::NormalExit
                   ? process_.exitCode()
                   : -1;
    }
    const std::string& output() { return output_ += process_.readAllStandardOutput().toStdString(); }
    const std::string& messages() { return messages_ += process_.readAllStandardError().toStdString(); }
    QJsonObject json() { return QJsonDocument::fromJson(QByteArray::fromStdString(output())).object(); }
    std::string file(std::string_view name) const { return contentOf(folder_ / name); }

    bool announces(std::string_view message) {
        return QTest::qWaitFor([&] { return messages().find(message) != std::string::npos; }, patienceMs);
    }
    qint64 id() const { return process_.processId(); }
    /// Nothing once it has ended, since the id is then 0, which would be this whole group of processes.
    void send(int signal) const {
        if (id() > 0) {
            kill(static_cast<pid_t>(id()), signal);
        }
    }

private:
    TemporaryFolder folder_;
    QProcess process_;
    std::string output_;
    std::string messages_;
};

inline QStringList quickRun(const QStringList& more, std::string_view preset = allPresets().front().name) {
    return QStringList{"run",   QString::fromUtf8(preset), "--set", "dataset.scale=0.001",
                       "--set", "run.duration=100ms",      "--set", "run.warmup=0"} +
           more;
}

/// A first cell that ends at once, and a second that would take an hour.
inline QStringList endlessRun(const TemporaryFolder& work) {
    return quickRun({"--set", "pragmas.journal_mode=wal", "--set", "groups.writer.rate=10", "--set",
                     "run.duration=50ms,1h", "--json", "-", "--workdir", work.path().c_str()});
}

} // namespace pragmascope::test
