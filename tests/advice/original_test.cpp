// Whatever its owner does meanwhile, a user's database is copied whole, is not changed, and stays writable.

#include "core/datasets/snapshot.h"
#include "core/protocol/cache_folder.h"
#include "core/support/random.h"
#include "tests/advice/opened_database.h"

#include <QStandardPaths>

#include <set>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

/// About 9 MB, so that a snapshot reports its progress several times. The balances always sum to zero.
fs::path ledgerIn(const TemporaryFolder& folder, const std::string& journalMode) {
    return made(folder,
                "PRAGMA journal_mode = " + journalMode +
                    "; CREATE TABLE t(id INTEGER PRIMARY KEY, balance, body); WITH RECURSIVE c(i) AS (SELECT 1 "
                    "UNION ALL SELECT i + 1 FROM c LIMIT 2200) INSERT INTO t SELECT i, 0, zeroblob(3900) FROM c");
}

/// Changes the first pages of rows and the last, with a cache so small that they reach the file before the end.
std::string transferSql(const std::string& journalMode, const std::string& ending) {
    return "PRAGMA synchronous = OFF; PRAGMA cache_size = 1; PRAGMA journal_mode = " + journalMode +
           "; BEGIN IMMEDIATE; UPDATE t SET balance = balance + 1 WHERE id <= 30;"
           "UPDATE t SET balance = balance - 1 WHERE id > 2170;" +
           ending;
}

/// On a new connection with no busy timeout. False if it was refused.
bool transfer(const fs::path& file, const std::string& journalMode) {
    try {
        sqlite::Connection(file).execute(transferSql(journalMode, "COMMIT"));
        return true;
    } catch (const sqlite::Error&) {
        return false;
    }
}

bool isOneCommittedState(const fs::path& snapshot) {
    sqlite::Connection copy(snapshot, sqlite::OpenMode::Immutable);
    return copy.queryInteger("SELECT sum(balance) FROM t") == 0 && copy.pragma("integrity_check") == PragmaValue("ok");
}

std::map<std::string, std::string> bytesOfFilesIn(const TemporaryFolder& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
        files[entry.path().filename()] = contentOf(entry.path());
    }
    return files;
}

} // namespace

class OriginalTest : public QObject {
    Q_OBJECT

private slots:
    // This is what happens when the owner closes between the look at the files and the opening.
    void openingAClosedWalFileCreatesNothing() {
        const TemporaryFolder folder;
        const fs::path file = made(folder, "PRAGMA journal_mode = WAL; CREATE TABLE t(n)");
        for (const int entries : {1, 2}) {
            QVERIFY_THROWS_EXCEPTION(sqlite::Error,
                                     sqlite::Connection(file, sqlite::OpenMode::ReadOnly).execute("SELECT * FROM t"));
            QCOMPARE(entriesIn(folder.path()), entries);
            writeFile(file.string() + "-wal", "");
        }
    }

    void whatACrashLeftIsRecoveredInTheCopyAlone_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QStringList>("sideFiles");
        QTest::newRow("wal and shm") << "wal" << QStringList{"-wal", "-shm"};
        QTest::newRow("wal alone") << "wal" << QStringList{"-wal"};
        QTest::newRow("journal") << "delete" << QStringList{"-journal"};
    }

    void whatACrashLeftIsRecoveredInTheCopyAlone() {
        QFETCH(QString, mode);
        QFETCH(QStringList, sideFiles);
        const TemporaryFolder folder;
        const TemporaryFolder crashed;
        const fs::path file = made(folder, "PRAGMA journal_mode = " + mode.toStdString());
        sqlite::Connection owner(file);
        owner.execute("PRAGMA cache_size = 2; CREATE TABLE t(body); INSERT INTO t VALUES (1); BEGIN; INSERT INTO t "
                      "VALUES (zeroblob(99999))");
        for (const QString& suffix : sideFiles + QStringList{""}) {
            fs::copy_file(file.string() + suffix.toStdString(), crashed / ("x.db" + suffix.toStdString()));
        }
        const std::map<std::string, std::string> before = bytesOfFilesIn(crashed);
        Opened opened(crashed / "x.db");
        QCOMPARE(opened.database.schema().value().table("t")->rows, 1);
        opened.database.describe();
        opened.settle();
        QVERIFY(bytesOfFilesIn(crashed) == before);
    }

    void commitsAndRollbacksDuringTheCopyNeitherFailNorTearIt_data() {
        QTest::addColumn<QString>("mode");
        for (const char* mode : {"delete", "truncate", "persist", "memory", "wal"}) {
            QTest::newRow(mode) << mode;
        }
    }

    void commitsAndRollbacksDuringTheCopyNeitherFailNorTearIt() {
        QFETCH(QString, mode);
        if (QStandardPaths::findExecutable("sqlite3").isEmpty()) {
            QSKIP("there is no sqlite3 shell");
        }
        const TemporaryFolder folder;
        const fs::path file = ledgerIn(folder, mode.toStdString());
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const TemporaryFolder cache;
            Random random(seed);
            int chances = 12;
            int refused = 0;
            const auto write = [&](const Progress&) {
                if (chances-- > 0 && random.next() % 2 == 0) {
                    // In this process, the owner would share the snapshot's read-only wal-index.
                    const std::string sql = transferSql(mode.toStdString(), random.next() % 3 ? "COMMIT" : "ROLLBACK");
                    refused += QProcess::execute("sqlite3", {"-cmd", ".output /dev/null", file.c_str(), sql.c_str()});
                }
            };
            takeSnapshot(Original(file), cache / "copy", write, Blocking::Refused);
            QCOMPARE(refused, 0);
            QVERIFY(isOneCommittedState(cache / "copy"));
            QCOMPARE(entriesIn(cache.path()), 1);
        }
    }

    void anOwnerThatNeverPausesIsBlockedOnlyWithConsent() {
        const TemporaryFolder folder;
        const TemporaryFolder cache;
        const fs::path file = ledgerIn(folder, "delete");
        std::set<Phase> refusedIn;
        const auto write = [&](const Progress& progress) {
            if (!transfer(file, "delete")) {
                refusedIn.insert(progress.phase);
            }
        };
        VERIFY_CONTAINS(refusalOf([&] { takeSnapshot(Original(file), cache / "a", write, Blocking::Refused); }),
                        "--allow-blocking");
        QVERIFY(refusedIn.empty());
        takeSnapshot(Original(file), cache / "b", write, Blocking::Allowed);
        QVERIFY(refusedIn == std::set{Phase::SnapshottingAndBlocking});
        QVERIFY(isOneCommittedState(cache / "b"));
    }

    void lookingAtARollbackFileTakesNoLock() {
        const TemporaryFolder folder;
        const fs::path file = ledgerIn(folder, "delete");
        bool committed = false;
        QVERIFY(readInPlace(file, [&](sqlite::Connection& connection) {
            sqlite::Statement rows = connection.prepare("SELECT id FROM t");
            committed = rows.nextRow() && transfer(file, "delete");
        }));
        QVERIFY(committed);
    }

    void anOwnerThatConnectsForEachRequestIsCopiedAndNeverRefused() {
        const TemporaryFolder folder;
        const fs::path file = ledgerIn(folder, "wal");
        std::atomic<int> refused = 0;
        const std::jthread owner([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                refused += transfer(file, "wal") ? 0 : 1;
            }
        });
        for (int run = 0; run < 6; ++run) {
            const EmptyCache cache;
            const Opened opened(file);
            QCOMPARE(opened.refusal, ""s);
            QVERIFY(isOneCommittedState(listCachedDatasets().at(0).file));
        }
        QCOMPARE(refused.load(), 0);
    }

    void aLiveWalGivesOneCommittedStateAndItsChangeIsNoticed() {
        const TemporaryFolder folder;
        const fs::path file = made(folder, "PRAGMA journal_mode = WAL; CREATE TABLE t(n, body); CREATE TABLE u(n)");
        sqlite::Connection owner(file);
        owner.execute(
            "PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0; WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL "
            "SELECT i + 1 FROM c LIMIT 3000) INSERT INTO t SELECT i, zeroblob(4000) FROM c; INSERT INTO u SELECT n "
            "FROM t");
        std::optional<std::jthread> writer([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                owner.execute("BEGIN; INSERT INTO t VALUES (0, 0); INSERT INTO u VALUES (0); COMMIT");
            }
        });
        Opened opened(file);
        writer.reset();
        const auto rowsOf = [&](const char* table) { return opened.database.schema()->table(table)->rows.value(); };
        QVERIFY(rowsOf("t") >= 3000 && rowsOf("t") == rowsOf("u"));

        const auto isOutdated = [&] {
            opened.database.describe();
            opened.settle();
            return opened.database.outdated();
        };
        opened.database.survey([] {});
        opened.settle();
        QVERIFY(!isOutdated());
        const auto written = fs::last_write_time(file);
        owner.execute("UPDATE u SET n = 7 WHERE rowid = 1");
        QVERIFY(isOutdated() && fs::last_write_time(file) == written);
    }
};

const RegisterSuite<OriginalTest> originalTest;

} // namespace pragmascope::test

#include "original_test.moc"
