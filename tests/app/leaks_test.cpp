// A marker is planted in the data, its folder, the host and a logged JSON path, and looked for in every export.

#include "core/sqlite/connection.h"
#include "tests/app/program.h"
#include "tests/engines/own_sshd.h"
#include "tests/support/extras.h"

namespace pragmascope::test {
namespace {

constexpr auto marker = "zq7secret";

class MarkedDatabase {
public:
    MarkedDatabase() {
        std::filesystem::create_directory(file_.parent_path());
        sqlite::Connection(file_, sqlite::OpenMode::Create)
            .execute("CREATE TABLE people(id INTEGER PRIMARY KEY, phone TEXT UNIQUE, data TEXT);"
                     R"(INSERT INTO people VALUES (1, 'zq7secret-555', '{"zq7secret": 1}'))");
    }

    /// `rest` is TOML that defines the operation "q".
    QString experimentWith(const std::string& rest) const {
        return saved("app.toml", "dataset.file = 'app.db'\nrun = { duration = '100ms', warmup = 0 }\n"
                                 "groups.readers.do = 'q'\n" +
                                     rest);
    }

    QString saved(std::string_view name, std::string_view text) const {
        writeFile(file_.parent_path() / name, text);
        return (file_.parent_path() / name).c_str();
    }
    QString file() const { return file_.c_str(); }

private:
    TemporaryFolder folder_;
    std::filesystem::path file_ = folder_ / "my zq7secret files" / "app.db";
};

/// Runs a command with every kind of export, and names those that hold `secret`.
std::string exportsThatLeak(const QStringList& command, std::string_view secret = marker) {
    const TemporaryFolder folder;
    const auto in = [&](const char* name) { return QString((folder / name).c_str()); };
    const QStringList outputs{"--json", in("r.json"), "--csv", in("c.csv"), "--samples-csv", in("s.csv")};
    Program(command + outputs + QStringList{"--report", in("r.html"), "--chart", in("c.svg")}).exitCode();
    Program({"export", "last", "--report", in("r.md"), "--chart", in("c.pdf"), "--json", in("e.json")}).exitCode();
    Program({"export", "last", "--report", in("r.pdf")}).exitCode();
    Program({"compare", "last", "last", "--json", in("sides.json")}).exitCode();
    Program({"history", "--json", in("history.json")}).exitCode();
    std::string leaks = entriesIn(folder.path()) < 10 ? "(some were not written) " : "";
    for (const char* pdf : {"r.pdf", "c.pdf"}) {
        QProcess::execute("pdftotext", {"-q", in(pdf)});
    }
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        leaks +=
            contentOf(entry.path()).find(secret) == std::string::npos ? "" : entry.path().filename().string() + " ";
    }
    return leaks;
}

} // namespace

class LeaksTest : public QObject {
    Q_OBJECT

private slots:
    void theFolderAndALogsJsonKeysStayInTheHistory() {
        const MarkedDatabase database;
        Program init({"init", database.file(), "--queries",
                      database.saved("q.log", "SELECT json_extract(data, '$.zq7secret') FROM people WHERE id = 1\n"
                                              "SELECT data ->> 'zq7secret' FROM people\n"
                                              "INSERT INTO people(data) VALUES (json('zq7secret'))")});
        QCOMPARE(init.exitCode(), 0);
        VERIFY_CONTAINS(init.output(), "->> 'zq7secret'");
        const QString experiment = database.saved("app.toml", init.output());
        QCOMPARE(exportsThatLeak({"run", experiment, "--set", "run.duration=100ms", "--set", "run.warmup=0"}), ""s);

        const QString exported = database.saved("r.json", "");
        QCOMPARE(Program({"export", "last", "--json", exported}).exitCode(), 0);
        for (const QString& source : {exported, QString("last")}) {
            QCOMPARE(Program({"more", source, "--rounds", "1"}).exitCode(), 0);
        }
        Program whole({"export", "last", "--json", "-", "--json-private"});
        QCOMPARE(whole.exitCode(), 0);
        VERIFY_CONTAINS(whole.output(), database.file().toStdString());
    }

    void twoFilesOfOneNameStayTwo() {
        const MarkedDatabase one;
        const MarkedDatabase other;
        const QString experiment = one.experimentWith("operations.q.sql = 'SELECT 1'");
        QCOMPARE(exportsThatLeak({"run", experiment, "--set", "dataset.file=" + one.file() + "," + other.file()}), ""s);
        const QString exported = one.saved("r.json", "");
        QCOMPARE(Program({"export", "last", "--json", exported}).exitCode(), 0);
        QCOMPARE(Program({"export", exported}).exitCode(), 0);
    }

    void anotherEnginesErrorStaysOnThisMachine_data() {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("rest");
        for (const char* engine : {"postgres-socket", "duckdb"}) {
            QTest::addRow("%s, read", engine)
                << engine << "operations.q.sql = 'SELECT CAST(phone AS INTEGER) FROM people'";
            QTest::addRow("%s, check", engine)
                << engine
                << "operations.q.sql = 'SELECT 1'\noperations.w.sql = 'DELETE FROM people WHERE id = 9'\n"
                   "checks.c = { sql = 'SELECT sum(CAST(phone AS INTEGER)) FROM people', grows_by = 'w' }";
        }
    }

    void anotherEnginesErrorStaysOnThisMachine() {
        QFETCH(QString, engine);
        QFETCH(QString, rest);
        SKIP_WITHOUT(engine == "duckdb" ? Extra::DuckDb : Extra::Postgres);
        const MarkedDatabase database;
        const QString experiment = database.experimentWith(rest.toStdString());
        QCOMPARE(exportsThatLeak({"run", experiment, "--set", "run.engine=sqlite," + engine}), ""s);
        Program whole({"export", "last", "--json", "-", "--json-private"});
        whole.exitCode();
        VERIFY_CONTAINS(whole.output(), "zq7secret-555");
    }

    void sqlitesOwnErrorQuotesNoRow() {
        const MarkedDatabase database;
        Program run(
            {"run", database.experimentWith(
                        "operations.q.sql = 'DELETE FROM people WHERE id = 9'\n"
                        "checks.c = { sql = 'SELECT json_extract(data, phone) FROM people', grows_by = 'q' }")});
        QCOMPARE(run.exitCode(), 2);
        VERIFY_CONTAINS(run.messages(), "JSON path");
        QVERIFY(run.messages().find("zq7secret-555") == std::string::npos);
    }

    void theHostStaysInTheHistory() {
        if (!OwnSshd::isInstalled()) {
            QSKIP("OpenSSH's client and server are not installed. Run ./dev extras");
        }
        const OwnSshd sshd;
        const MarkedDatabase database;
        const QString experiment = database.experimentWith("operations.q.sql = 'SELECT 1'");
        QCOMPARE(exportsThatLeak({"run", experiment, "--host", OwnSshd::host}, OwnSshd::host), ""s);
        QCOMPARE(exportsThatLeak({"more", "last", "--rounds", "1", "--host", OwnSshd::host}), ""s);
    }
};

const RegisterSuite<LeaksTest> leaksTest;

} // namespace pragmascope::test

#include "leaks_test.moc"
