#include "core/advice/snippets.h"
#include "core/sqlite/connection.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QProcess>
#include <QStandardPaths>

#include <algorithm>

namespace pragmascope::test {
namespace {

using namespace std::chrono_literals;

/// No value is a default, and none is part of another.
Prescription everything() {
    return {.pageSize = 8192,
            .endsInWal = true,
            .journalMode = "wal",
            .synchronous = "normal",
            .busyTimeout = 7000ms,
            .cacheSize = -64000,
            .mmapSize = 268435456,
            .walAutocheckpoint = 4321,
            .beginImmediate = true,
            .pollInterval = 13ms,
            .checkpointer = Prescription::Checkpointer{.interval = 1500ms, .busyTimeout = 250ms}};
}

std::string textOf(std::string_view id, const Prescription& prescription) {
    const std::vector<Snippet> snippets = snippetsOf(prescription);
    return std::ranges::find(snippets, id, &Snippet::id)->text;
}

std::string lowered(const std::string& text) {
    return QString::fromStdString(text).toLower().toStdString();
}

sqlite::Connection filled(const std::filesystem::path& file, const std::string& journalMode) {
    sqlite::Connection connection(file, sqlite::OpenMode::Create);
    connection.execute("PRAGMA journal_mode = " + journalMode + "; CREATE TABLE t(x); INSERT INTO t VALUES (1)");
    return connection;
}

std::string journalModeOf(sqlite::Connection& connection) {
    return std::get<std::string>(*connection.pragma("journal_mode"));
}

/// Those of the words that betray a setting which are in `text`.
std::string settingsIn(const std::string& text) {
    std::string found;
    for (const std::string word : {"page_size", "vacuum", "journal", "synchronous", "timeout", "cache_size",
                                   "mmap_size", "checkpoint", "immediate", "poll"}) {
        found += lowered(text).find(word) == std::string::npos ? "" : word + " ";
    }
    return found;
}

} // namespace

class SnippetsTest : public QObject {
    Q_OBJECT

private slots:
    void theStacksComeInOrder() {
        std::string ids;
        for (const Snippet& snippet : snippetsOf({})) {
            ids += snippet.id + " ";
            QVERIFY(!snippet.title.empty() && !snippet.text.empty());
        }
        QCOMPARE(ids, "sql rails django python better-sqlite3 go sqlx qt "s);
    }

    void theSqlSetsEveryValue() {
        const TemporaryFolder folder;
        sqlite::Connection connection = filled(folder / "app.db", "delete");
        connection.execute(textOf("sql", everything()));
        QCOMPARE(journalModeOf(connection), "wal"s);
        QCOMPARE(connection.queryInteger("PRAGMA page_size"), 8192);
        QCOMPARE(connection.queryInteger("PRAGMA synchronous"), 1);
        QCOMPARE(connection.queryInteger("PRAGMA busy_timeout"), 7000);
        QCOMPARE(connection.queryInteger("PRAGMA cache_size"), -64000);
        QCOMPARE(connection.queryInteger("PRAGMA mmap_size"), 268435456);
        QCOMPARE(connection.queryInteger("PRAGMA wal_autocheckpoint"), 4321);
        QVERIFY(!connection.inTransaction());
    }

    void aWalFileTakesANewPageSizeAndStaysInWal() {
        const TemporaryFolder folder;
        filled(folder / "app.db", "wal").execute(textOf("sql", {.pageSize = 16384, .endsInWal = true}));
        sqlite::Connection reopened(folder / "app.db");
        QCOMPARE(reopened.queryInteger("SELECT x FROM t"), 1);
        QCOMPARE(reopened.queryInteger("PRAGMA page_size"), 16384);
        QCOMPARE(journalModeOf(reopened), "wal"s);
    }

    void aFileThatLeavesWalTakesANewPageSize() {
        const TemporaryFolder folder;
        sqlite::Connection connection = filled(folder / "app.db", "wal");
        connection.execute(textOf("sql", {.pageSize = 16384, .journalMode = "truncate"}));
        QCOMPARE(connection.queryInteger("PRAGMA page_size"), 16384);
        QCOMPARE(journalModeOf(connection), "truncate"s);
    }

    void thePythonSetsEveryValue() {
        const QString python = QStandardPaths::findExecutable("python3");
        if (python.isEmpty()) {
            QSKIP("python3 is not installed");
        }
        const TemporaryFolder folder;
        const std::string script = textOf("python", everything()) + R"(
db = connect()
names = "journal_mode synchronous busy_timeout cache_size mmap_size wal_autocheckpoint".split()
print(db.isolation_level, *(db.execute("PRAGMA " + name).fetchone()[0] for name in names))
)";
        QProcess process;
        process.setWorkingDirectory(folder.path().c_str());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(python, {"-c", QString::fromStdString(script)});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.readAll().toStdString(), "IMMEDIATE wal 1 7000 -64000 268435456 4321\n"s);
    }

    void everyStackHasEveryValue() {
        for (const Snippet& snippet : snippetsOf(everything())) {
            const std::string text = lowered(snippet.text);
            for (const char* part :
                 {"page_size = 8192", "vacuum", "journal_mode = wal", "synchronous", "normal", "-64000", "268435456",
                  "4321", "immediate", "every 13 ms", "250", "wal_checkpoint(truncate)"}) {
                VERIFY_CONTAINS(text, part);
            }
            const bool inSeconds = snippet.id == "python" || snippet.id == "django";
            VERIFY_CONTAINS(text, inSeconds ? "7," : "7000");
            VERIFY_CONTAINS(text, inSeconds || snippet.id == "rails" ? "1.5" : "1500");
        }
    }

    void noStackHasWhatWasNotAsked() {
        const std::vector<std::pair<Prescription, std::string>> cases = {
            {{.endsInWal = true}, ""},
            {{.pageSize = 8192}, "page_size vacuum "},
            {{.endsInWal = true, .journalMode = "wal"}, "journal "},
            {{.journalMode = "truncate"}, "journal "},
            {{.synchronous = "full"}, "synchronous "},
            {{.busyTimeout = 0ms}, "timeout "},
            {{.cacheSize = 500}, "cache_size "},
            {{.mmapSize = 0}, "mmap_size "},
            {{.walAutocheckpoint = 0}, "checkpoint "},
            {{.beginImmediate = true}, "immediate "}};
        for (const auto& [prescription, expected] : cases) {
            for (const Snippet& snippet : snippetsOf(prescription)) {
                QCOMPARE(snippet.id + ": " + settingsIn(snippet.text), snippet.id + ": " + expected);
            }
        }
    }

    void railsGetsOnlyWhatItAccepts() {
        VERIFY_CONTAINS(textOf("rails", {.synchronous = "off"}), "synchronous: \"off\"");
        VERIFY_CONTAINS(textOf("rails", {.synchronous = "extra"}), "synchronous: full #");
        // As a pragma it would replace the handler that lets other threads run.
        VERIFY_CONTAINS(textOf("rails", {.busyTimeout = 7000ms}), "\n  timeout: 7000\n");
    }

    void goHasAHookOnlyWhereNoParameterServes() {
        VERIFY_CONTAINS(textOf("go", {.mmapSize = 0}), "ConnectHook");
        VERIFY_CONTAINS(textOf("go", {.cacheSize = 500}), R"(sql.Open("sqlite3", "file:app.db?_cache_size=500"))");
    }
};

const RegisterSuite<SnippetsTest> registered;

} // namespace pragmascope::test

#include "snippets_test.moc"
