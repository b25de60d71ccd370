#pragma once

#include <QProcess>

#include <csignal>
#include <filesystem>
#include <stdexcept>

namespace pragmascope::test {

/// A sqlite3 shell, which keeps whatever locks its statements leave. Its command line has `secret`, if there is one.
class ShellOnADatabase {
public:
    ShellOnADatabase(const std::filesystem::path& file, const QString& sql, const QString& secret = {}) {
        process_.setWorkingDirectory(file.parent_path().c_str());
        process_.start("sqlite3", (secret.isEmpty() ? QStringList() : QStringList{"-nullvalue", secret})
                                      << "-bail" << file.filename().c_str());
        execute(sql);
    }
    ShellOnADatabase(const ShellOnADatabase&) = delete;
    ShellOnADatabase& operator=(const ShellOnADatabase&) = delete;
    ~ShellOnADatabase() {
        send(SIGCONT);
        process_.closeWriteChannel();
        process_.waitForFinished();
    }

    /// Returns once the statements have run.
    void execute(const QString& sql) {
        process_.write((sql + ";\nSELECT 'ready';\n").toUtf8());
        for (QByteArray printed; !printed.endsWith("ready\n"); printed += process_.readAllStandardOutput()) {
            if (!process_.waitForReadyRead()) {
                throw std::runtime_error("sqlite3 failed: " + process_.readAllStandardError().toStdString());
            }
        }
    }

    int id() const { return static_cast<int>(process_.processId()); }
    void send(int signal) const {
        if (id() > 0) {
            kill(id(), signal);
        }
    }

private:
    QProcess process_;
};

} // namespace pragmascope::test
