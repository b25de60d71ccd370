#include "tests/app/program.h"

#include <QRegularExpression>

namespace pragmascope::test {
namespace {

/// With its messages, and the exit code unless that is zero.
std::string outputOf(const std::string& program, const QStringList& arguments) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program.c_str(), arguments);
    const bool succeeded = process.waitForFinished(patienceMs) && process.exitCode() == 0;
    return process.readAll().toStdString() + (succeeded ? "" : "[failed]");
}

class Installation {
public:
    Installation() {
        const QString build = QCoreApplication::applicationDirPath() + "/..";
        outputOf(CMAKE_PROGRAM, {"--install", build, "--prefix", (folder_ / "at first").c_str()});
        std::filesystem::rename(folder_ / "at first", prefix_);
    }

    std::string program() const { return prefix_ / "bin/pragmascope"; }
    std::filesystem::path shared(const char* name) const { return prefix_ / "share" / name; }

    /// What Bash offers for the last of `words`, with a space after each.
    std::string completionsOf(const QStringList& words) const {
        const QString script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _pragmascope "$1" "${@: -1}" "${@: -2:1}"; printf '%s ' "${COMPREPLY[@]}")";
        const QString completion = shared("bash-completion/completions/pragmascope").c_str();
        return outputOf("bash", QStringList{"-c", script, completion, program().c_str()} + words);
    }

private:
    TemporaryFolder folder_;
    std::filesystem::path prefix_ = folder_ / "moved to Größe";
};

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

private slots:
    void itRunsFromAnyPrefix() {
        const Installation installed;
        const std::string output =
            outputOf(installed.program(), quickRun({"--set", "groups.readers.transport=direct,http", "--set",
                                                    "groups.writer.rate=0", "--no-history", "--json", "-"}));
        VERIFY_CONTAINS(output, R"("status": "completed")");
        QVERIFY2(!output.ends_with("[failed]"), output.c_str());
    }

    void bashCompletesCommandsFlagsAndNames() {
        const Installation installed;
        QCOMPARE(installed.completionsOf({"c"}), "check cure compare course capacity cache "s);
        QCOMPARE(installed.completionsOf({"run", "wal-v"}), "wal-vs-delete "s);
        QCOMPARE(installed.completionsOf({"run", "mine.toml", "--wo"}), "--workdir "s);
        QCOMPARE(installed.completionsOf({"run", "mine.toml", "--profile", "dj"}), "django "s);
        QCOMPARE(installed.completionsOf({"sandbox", "sn"}), "snapshots "s);
    }

    void theManPageHasEveryCommand() {
        const Installation installed;
        const QString page = contentOf(installed.shared("man/man1/pragmascope.1")).c_str();
        const QStringList commands =
            QString::fromStdString(installed.completionsOf({""})).split(' ', Qt::SkipEmptyParts);
        QVERIFY(commands.contains("run"));
        for (const QString& command : commands) {
            QVERIFY2(page.contains(QRegularExpression("\n\\.BI? " + command + "\\b")), qPrintable(command));
        }
    }
};

const RegisterSuite<InstallTest> installTest;

} // namespace pragmascope::test

#include "install_test.moc"
