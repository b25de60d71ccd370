// Snippets are pasted, unedited, into projects that have data and options already.

#include "core/sqlite/connection.h"
#include "tests/advice/advised_settings.h"
#include "tests/advice/pasting_scripts.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QProcess>

#include <set>

namespace pragmascope::test {
namespace {

constexpr auto pragmaNames = "journal_mode synchronous cache_size mmap_size wal_autocheckpoint";
constexpr auto pragmaValues = "wal 1 -64000 268435456 4321";

/// What a program printed, and its errors if it failed.
std::string outputOf(const TemporaryFolder& folder, const std::vector<std::string>& command) {
    QProcess process;
    process.setWorkingDirectory(folder.path().c_str());
    QStringList arguments;
    for (const std::string& argument : command) {
        arguments << QString::fromStdString(argument);
    }
    const QString program = arguments.takeFirst();
    process.start(program, arguments);
    const bool succeeded = process.waitForFinished(120'000) && process.exitCode() == 0;
    return process.readAllStandardOutput().trimmed().toStdString() +
           (succeeded ? "" : " failed: " + process.readAllStandardError().toStdString());
}

/// The one on the PATH, or else the system's, which has the packages that apt installs. Empty if neither can import it.
std::string pythonWith(const std::string& module) {
    for (const char* python : {"python3", "/usr/bin/python3"}) {
        if (outputOf({}, {python, "-c", "import " + module}).empty()) {
            return python;
        }
    }
    return "";
}

/// Every file but those that SQLite and Python keep beside others.
std::set<std::string> filesIn(const TemporaryFolder& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        const std::string name = entry.path();
        if (entry.is_regular_file() && !name.ends_with("-wal") && !name.ends_with("-shm") && !name.ends_with(".pyc")) {
            names.insert(name);
        }
    }
    return names;
}

sqlite::Connection filled(const std::filesystem::path& file, const std::string& journalMode) {
    sqlite::Connection connection(file, sqlite::OpenMode::Create);
    connection.execute("PRAGMA journal_mode = " + journalMode + "; CREATE TABLE t(x); INSERT INTO t VALUES (1)");
    return connection;
}

std::string journalModeOf(sqlite::Connection& connection) {
    return std::get<std::string>(*connection.pragma("journal_mode"));
}

void append(const std::filesystem::path& file, const std::string& text) {
    writeFile(file, contentOf(file) + text);
}

AdvisedSettings withQuickCheckpointer() {
    AdvisedSettings advised = everything();
    advised.checkpointer->interval = 20ms;
    return advised;
}

} // namespace

class PastingTest : public QObject {
    Q_OBJECT

private slots:
    void theSqlSetsEveryValue() {
        const TemporaryFolder folder;
        sqlite::Connection connection = filled(folder / "mine.db", "delete");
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
        filled(folder / "mine.db", "wal").execute(textOf("sql", {.pageSize = 16384, .endsInWal = true}));
        sqlite::Connection reopened(folder / "mine.db");
        QCOMPARE(reopened.queryInteger("SELECT x FROM t"), 1);
        QCOMPARE(reopened.queryInteger("PRAGMA page_size"), 16384);
        QCOMPARE(journalModeOf(reopened), "wal"s);
    }

    void aFileThatLeavesWalTakesANewPageSize() {
        const TemporaryFolder folder;
        sqlite::Connection connection = filled(folder / "mine.db", "wal");
        connection.execute(textOf("sql", {.pageSize = 16384, .journalMode = "truncate"}));
        QCOMPARE(connection.queryInteger("PRAGMA page_size"), 16384);
        QCOMPARE(journalModeOf(connection), "truncate"s);
    }

    void pythonKeepsTheUsersConnection() {
        const std::string python = pythonWith("sqlite3");
        if (python.empty()) {
            QSKIP("python3 is not installed");
        }
        const TemporaryFolder folder;
        filled(folder / "mine.db", "delete");
        writeFile(folder / "app.py", textOf("python", withQuickCheckpointer()) + pasted::pythonCheck);
        QCOMPARE(outputOf(folder, {python, "app.py", pragmaNames}), "1 IMMEDIATE 7000 "s + pragmaValues);
        QCOMPARE(filesIn(folder).size(), 2);
    }

    void everyPythonAndDjangoSnippetRuns() {
        const std::string python = pythonWith("django");
        if (python.empty()) {
            QSKIP("Django is not installed. Debian's package is python3-django");
        }
        const TemporaryFolder folder;
        int count = 0;
        for (const AdvisedSettings& advised : everyCombination()) {
            writeFile(folder / std::to_string(count++), textOf("python", advised) + textOf("django", advised));
        }
        QCOMPARE(outputOf(folder, {python, "-c", pasted::runEachSnippet}), std::to_string(count));
    }

    void aGeneratedDjangoProjectKeepsItsDataAndOptions() {
        const std::string python = pythonWith("django");
        if (python.empty()) {
            QSKIP("Django is not installed. Debian's package is python3-django");
        }
        const TemporaryFolder folder;
        QCOMPARE(outputOf(folder, {python, "-m", "django", "startproject", "shop", "."}), ""s);
        filled(folder / "db.sqlite3", "delete");
        filled(folder / "other.sqlite3", "delete");
        append(folder / "shop/settings.py", pasted::djangoSettings);
        append(folder / "shop/urls.py", pasted::djangoView);
        writeFile(folder / "check.py", pasted::djangoCheck);
        const std::set<std::string> before = filesIn(folder);
        append(folder / "shop/settings.py", textOf("django", withQuickCheckpointer()));
        QCOMPARE(outputOf(folder, {python, "check.py", pragmaNames}), "1 7000 "s + pragmaValues + " BEGIN IMMEDIATE");
        QVERIFY(filesIn(folder) == before);
    }

    void aGeneratedRailsProjectKeepsItsDataAndItsOtherDatabases() {
        const TemporaryFolder folder;
        const std::string rails = "require 'active_record'; require 'sqlite3'; require 'rails/version'";
        if (!outputOf(folder, {"ruby", "-e", rails}).empty()) {
            QSKIP("Rails is not installed. Debian's packages are ruby-railties, ruby-activerecord and ruby-sqlite3");
        }
        outputOf(folder, {"ruby", "-e", "require 'rails/cli'", "new", ".", "--api", "--minimal", "--skip-bundle",
                          "--skip-git", "--skip-bootsnap", "--skip-listen", "--skip-test"});
        QVERIFY(std::filesystem::exists(folder / "config/database.yml"));
        // The installed gems serve, so that nothing is downloaded.
        writeFile(folder / "config/boot.rb", "module Bundler; def self.require(*) end end");
        append(folder / "config/database.yml", pasted::railsDatabases);
        writeFile(folder / "config/environments/nested.rb", "Rails.application.config.eager_load = false");
        filled(folder / "db/mine.sqlite3", "delete");
        filled(folder / "db/cache.sqlite3", "delete");
        writeFile(folder / "config/initializers/tuning.rb", textOf("rails", withQuickCheckpointer()));
        writeFile(folder / "check.rb", pasted::railsCheck);
        QCOMPARE(outputOf(folder, {"ruby", "check.rb", pragmaNames}),
                 "1 "s + pragmaValues + " BEGIN IMMEDIATE TRANSACTION");
        QCOMPARE(entriesIn(folder / "db", ".sqlite3") - entriesIn(folder / "db", ".sqlite3-"), 2);
    }
};

const RegisterSuite<PastingTest> pastingTest;

} // namespace pragmascope::test

#include "pasting_test.moc"
