#include "core/sqlite/connection.h"
#include "core/sqlite_backend/busy_backoff.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <sqlite3.h>

namespace pragmascope::test {
namespace {

using Sleeps = std::vector<std::chrono::microseconds>;

/// While it lives, new connections note their sleeps instead of taking them.
struct SleeplessVfs : sqlite3_vfs {
    SleeplessVfs() : sqlite3_vfs(*sqlite3_vfs_find(nullptr)), original(sqlite3_vfs_find(nullptr)) {
        zName = "sleepless";
        xSleep = [](sqlite3_vfs* self, int microseconds) {
            static_cast<SleeplessVfs*>(self)->sleeps.emplace_back(microseconds);
            return microseconds;
        };
        sqlite3_vfs_register(this, 1);
    }
    SleeplessVfs(const SleeplessVfs&) = delete;
    SleeplessVfs& operator=(const SleeplessVfs&) = delete;
    ~SleeplessVfs() {
        sqlite3_vfs_unregister(this);
        sqlite3_vfs_register(original, 1);
    }

    sqlite3_vfs* original;
    Sleeps sleeps;
};

} // namespace

class BusyBackoffTest : public QObject {
    Q_OBJECT

private slots:
    void aFixedIntervalIsCutToFitTheTimeout() {
        QCOMPARE(busyInterval(0, 150ms, 400ms), 150ms);
        QCOMPARE(busyInterval(2, 150ms, 400ms), 100ms);
        QVERIFY(!busyInterval(3, 150ms, 400ms));
        QVERIFY(!busyInterval(0, 1ms, 0ms));
    }
    void sleepsAsSqlitesOwnHandlerDoes() {
        const TemporaryFolder folder;
        SleeplessVfs vfs;
        sqlite::Connection holder(folder / "locked.sqlite", sqlite::OpenMode::Create);
        holder.execute("CREATE TABLE t(n); BEGIN IMMEDIATE");
        sqlite::Connection waiter(folder / "locked.sqlite");
        sqlite::Statement begin = waiter.prepare("BEGIN IMMEDIATE");
        for (const int timeout : {0, 1, 2, 7, 100, 228, 229, 328, 1234, 5000}) {
            vfs.sleeps.clear();
            waiter.setPragma("busy_timeout", timeout);
            QCOMPARE(sqlite::nameOf(begin.tryRun()), "SQLITE_BUSY"s);
            Sleeps ours;
            while (const auto sleep = busyBackoff(static_cast<int>(ours.size()), std::chrono::milliseconds(timeout))) {
                ours.emplace_back(*sleep);
            }
            QVERIFY2(ours == vfs.sleeps, std::to_string(timeout).c_str());
        }
    }
};

const RegisterSuite<BusyBackoffTest> busyBackoffTest;

} // namespace pragmascope::test

#include "busy_backoff_test.moc"
