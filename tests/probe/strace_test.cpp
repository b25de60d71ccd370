// The probe's counts of a real trial against the system calls that its worker made.

#include "tests/driver/running.h"

#include <QProcess>

#include <map>

namespace pragmascope::test {
namespace {

using enum ProbeCount;

/// By call and file, such as "pwrite64 wal". strace wrote a log for each thread, and only a main one has an execve.
std::map<std::string, std::int64_t> callsOfWorkersIn(const std::filesystem::path& logs) {
    std::map<std::string, std::int64_t> calls;
    for (const auto& entry : std::filesystem::directory_iterator(logs)) {
        std::istringstream log(contentOf(entry));
        for (std::string line; std::getline(log, line) && !line.starts_with("execve");) {
            const std::string path = line.substr(0, line.find('>'));
            if (path.find("pragmascope-scratch") == std::string::npos || path.ends_with("-shm")) {
                continue;
            }
            std::string call = line.starts_with('f') ? "sync" : line.substr(0, line.find('('));
            const std::string file =
                path.find(".sqlite") == std::string::npos ? "folder" : path.substr(path.rfind(".sqlite") + 1);
            ++calls[call.append(" ").append(file)];
        }
    }
    return calls;
}

} // namespace

class StraceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (QProcess::execute("strace", {"-o", "/dev/null", "true"}) != 0) {
            QSKIP("strace is missing, or this system does not let a process be traced");
        }
    }

    void countsAgree_data() {
        QTest::addColumn<Overrides>("overrides");
        QTest::newRow("DELETE, NORMAL") << Overrides{"pragmas.journal_mode=delete", "pragmas.synchronous=normal"};
        QTest::newRow("DELETE, EXTRA") << Overrides{"pragmas.journal_mode=delete", "pragmas.synchronous=extra"};
        QTest::newRow("TRUNCATE, FULL") << Overrides{"pragmas.journal_mode=truncate", "pragmas.synchronous=full"};
        QTest::newRow("WAL, NORMAL") << Overrides{"pragmas.synchronous=normal", "pragmas.wal_autocheckpoint=30"};
        QTest::newRow("WAL, FULL") << Overrides{"pragmas.synchronous=full", "pragmas.wal_autocheckpoint=30"};
    }
    void countsAgree() {
        QFETCH(Overrides, overrides);
        const TemporaryFolder folder;
        std::filesystem::create_directory(folder / "logs");
        writeFile(folder / "traced",
                  "#!/bin/sh\nASAN_OPTIONS=detect_leaks=0 exec strace -ff -y -s0 -o \"${0%/*}/logs/thread\" "
                  "-e trace=execve,pread64,pwrite64,fsync,fdatasync \"$TRACED_RUNNER\"\n");
        std::filesystem::permissions(folder / "traced", std::filesystem::perms::owner_all);
        qputenv("TRACED_RUNNER", RunnerOptions::besideThisProgram().toUtf8());
        overrides.insert(overrides.end(),
                         {"groups.readers.rate=0", "groups.writer.rate=max", "groups.writer.count=40",
                          "groups.writer.do={post = 1, timeline = 1}", "pragmas.cache_size=5", "run.duration=50s"});
        const Result result = resultOf(overrides, {.program = (folder / "traced").c_str()});
        QCOMPARE(outcomeOf(result), "completed"s);

        const ProbeTally seen = result.cells[0].figures(1)->tally.probe.value();
        std::map<std::string, std::int64_t> calls = callsOfWorkersIn(folder / "logs");
        QVERIFY(seen.syncs() > 0 && seen[DatabaseReads] > 0 && seen[DatabaseWrites] > 0);
        for (const auto& [call, count] : std::map<std::string, ProbeCount>{{"pread64 sqlite", DatabaseReads},
                                                                           {"pwrite64 sqlite", DatabaseWrites},
                                                                           {"sync sqlite", DatabaseSyncs},
                                                                           {"pread64 sqlite-wal", WalReads},
                                                                           {"pwrite64 sqlite-wal", WalWrites},
                                                                           {"sync sqlite-wal", WalSyncs},
                                                                           {"pread64 sqlite-journal", JournalReads},
                                                                           {"pwrite64 sqlite-journal", JournalWrites},
                                                                           {"sync sqlite-journal", JournalSyncs},
                                                                           {"sync folder", FolderSyncs}}) {
            QCOMPARE(call + " " + std::to_string(seen[count]), call + " " + std::to_string(calls[call]));
        }
    }
};

const RegisterSuite<StraceTest> straceTest;

} // namespace pragmascope::test

#include "strace_test.moc"
