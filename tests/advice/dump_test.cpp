// What the sqlite3 shell writes for .dump and .schema, from this SQLite and from later ones.

#include "core/datasets/dataset_cache.h"
#include "core/datasets/script_reader.h"
#include "core/support/random.h"
#include "tests/advice/opened_database.h"

#include <sqlite3.h>

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

fs::path saved(const TemporaryFolder& folder, std::string_view sql) {
    writeFile(folder / "dump.sql", sql);
    return folder / "dump.sql";
}

std::string valueIn(const fs::path& dump, const std::string& query) {
    sqlite::Connection built(cachedDataset({.script = dump}, [](const Progress&) {}), sqlite::OpenMode::Immutable);
    sqlite::Statement rows = built.prepare(query);
    return rows.nextRow() ? rows.textAt(0) : "no row";
}

std::string tablesOf(const Opened& opened) {
    std::string names = opened.refusal;
    for (const Table& table : opened.database.schema().value_or(Schema()).tables) {
        names += table.name + " ";
    }
    return names;
}

} // namespace

class DumpTest : public QObject {
    Q_OBJECT

private slots:
    void virtualTablesComeBackFromTheShell_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("afterwards");
        for (const char* command : {".dump", ".schema"}) {
            QTest::addRow("%s", command) << command << "";
            // This moves the virtual tables behind their shadow tables.
            QTest::addRow("%s after VACUUM", command) << command << "ANALYZE; VACUUM";
        }
    }

    void virtualTablesComeBackFromTheShell() {
        QFETCH(QString, command);
        QFETCH(QString, afterwards);
        const TemporaryFolder folder;
        const fs::path file = made(folder, std::string(awkwardSchema) +
                                               R"(CREATE VIRTUAL TABLE "a map" USING rtree(id, x, y);
                                                  CREATE TABLE counted(id INTEGER PRIMARY KEY AUTOINCREMENT);
                                                  INSERT INTO counted VALUES (7); INSERT INTO "a map" VALUES (1, 2, 3);)" +
                                               afterwards.toStdString());
        QProcess shell;
        shell.setStandardOutputFile((folder / "dump.sql").c_str());
        shell.start("sqlite3", {file.c_str(), command});
        if (!shell.waitForFinished()) {
            QSKIP("there is no sqlite3 shell");
        }
        const Opened opened(folder / "dump.sql");
        QCOMPARE(tablesOf(opened), R"(a map big counted empty Größe "x" links pairs words )"s);
        QVERIFY(opened.database.schema()->leftOut.empty());
        const bool hasRows = command == ".dump";
        QCOMPARE(valueIn(folder / "dump.sql", "SELECT count(*) FROM words('more')"), hasRows ? "300"s : "0"s);
        QCOMPARE(valueIn(folder / "dump.sql", R"(SELECT y FROM "a map" WHERE x < 5)"), hasRows ? "3.0"s : "no row"s);
    }

    void aDumpFromALaterShellKeepsItsText() {
        const TemporaryFolder folder;
        const fs::path dump = saved(folder, R"(PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE notes(id integer primary key autoincrement, body text);
INSERT INTO notes VALUES(1,unistr('one\u000atwo \\ \00e9\+01F426\U0001F426'));
PRAGMA writable_schema=ON;
CREATE TABLE IF NOT EXISTS sqlite_sequence(name,seq);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('notes',9);
PRAGMA writable_schema=OFF;
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat4 VALUES('notes','i','1','0','0',X'00');
COMMIT;
)");
        QCOMPARE(valueIn(dump, "SELECT body FROM notes"), "one\ntwo \\ é🐦🐦"s);
        QCOMPARE(valueIn(dump, "SELECT seq FROM sqlite_sequence"), "9"s);
    }

    void whatThisSqliteCannotMakeIsNamedAndLeftOut() {
        const TemporaryFolder folder;
        const Opened opened(saved(folder, R"(
CREATE TABLE stories(id INTEGER PRIMARY KEY, title TEXT);
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','near','near',0,'CREATE VIRTUAL TABLE near USING vec0(e)');
CREATE VIRTUAL TABLE search USING fts5(title, tokenize = 'icu');
CREATE TABLE IF NOT EXISTS 'search_data'(id INTEGER PRIMARY KEY, block BLOB);
CREATE TABLE "search_history"(words);
CREATE TRIGGER indexed AFTER INSERT ON stories BEGIN INSERT INTO search VALUES (new.title); END;
CREATE TABLE people(name TEXT COLLATE natsort);
INSERT INTO people VALUES ('x');
CREATE TABLE 'people_data'(n);
CREATE TABLE again(name TEXT COLLATE natsort);
CREATE TABLE again(name TEXT);
INSERT INTO again VALUES ('x');
CREATE INDEX by_slug ON stories(slugify(title));
INSERT INTO stories VALUES (1, 'first'), (2, 'second');)"));
        QCOMPARE(tablesOf(opened), "again people_data search_history stories "s);
        QCOMPARE(opened.database.schema()->table("again")->rows, 1);
        QVERIFY(opened.notes().find("again") == std::string::npos);
        QCOMPARE(opened.database.schema()->table("stories")->rows, 2);
        for (const char* note : {R"(The table "near" is left out: a virtual table of vec0)",
                                 R"(The table "search" is left out: no such tokenizer: icu.)",
                                 R"(The trigger "indexed" is left out: it needs the table "search".)",
                                 R"(The table "people" is left out: no such collation sequence: natsort.)",
                                 R"(The index "by_slug" is left out: no such function: slugify.)"}) {
            VERIFY_CONTAINS(opened.notes(), note);
        }
        const Result result = runToTheEnd(opened.starter());
        QCOMPARE(failuresIn(result), 0);
        QVERIFY(hasFinding(result, 0, FindingKind::SetAside));
    }

    void anOptionOfALaterSqliteComesWithItsVersion() {
        if (sqlite3_libversion_number() >= 3'043'000) {
            QSKIP("this SQLite has contentless_delete");
        }
        const TemporaryFolder folder;
        VERIFY_CONTAINS(Opened(saved(folder, "CREATE TABLE t(a); CREATE VIRTUAL TABLE search USING fts5(title, "
                                             "content='', contentless_delete=1);"))
                            .notes(),
                        R"("search" is left out: unrecognized option: "contentless_delete", which needs SQLite 3.43)");
    }

    void aMistakeIsStillRefusedWithItsLine() {
        const TemporaryFolder folder;
        for (const auto& [sql, cause] :
             {std::pair("CREATE TABLE t(a);\n\nCREATE TABEL u(b);", "dump.sql:3: "),
              {"CREATE TABLE t AS SELECT lenght('a');", "no such function: lenght"},
              {"INSERT INTO sqlite_schema VALUES('table','v','v',0,'CREATE VIRTUAL TABLE v USING fts5(a)');",
               "cut short"},
              {"CREATE TABLE t(a);\nCREATE VIRTUAL TABLE v fts5(a);", "dump.sql:2: "},
              {"CREATE TABLE t(a);\nINSERT INTO typo VALUES (1);", "dump.sql:2: the dataset's SQL: no such table"},
              {"PRAGMA writable_schema=ON; CREATE TABLE t(a);\nUPDATE sqlite_schema SET rootpage = 1;", "not allowed"},
              {"CREATE TABLE t(a);\nINSERT INTO t VALUES ('Zo\xeb');",
               "dump.sql:2: this is not a text file in UTF-8"}}) {
            VERIFY_CONTAINS(Opened(saved(folder, sql)).refusal, cause);
        }
    }

    // The file is several reads long, so every kind of piece comes to lie across the end of one.
    void statementsAreTheSameWhereverAReadEnds() {
        const std::vector<std::string> forms{
            "INSERT INTO t VALUES ('a;\n''b', \"c;\", [d;], x'00', '🐦');",
            "CREATE TEMP TRIGGER g AFTER INSERT ON t BEGIN\nSELECT CASE WHEN 1 THEN 2 END; -- end;\nEND;",
            "SELECT 1 /* ; */ - -2;", "SELECT '" + std::string(70'000, ';') + "';"};
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            Random random(seed);
            std::vector<std::pair<std::string, int>> expected;
            std::string text;
            for (int line = 1; text.size() < 900'000;) {
                const std::string& form = forms[random.next() % 500 == 0 ? 3 : random.next() % 3];
                expected.emplace_back(form, line);
                text += form + " -- it's; done\n";
                line += 1 + static_cast<int>(std::ranges::count(form, '\n'));
            }
            const TemporaryFolder folder;
            ScriptReader reader({.script = saved(folder, std::string(byteOrderMark) + replaceAll(text, "\n", "\r\n"))});
            std::vector<std::pair<std::string, int>> found;
            while (const std::optional<Sql> statement = reader.next()) {
                found.emplace_back(statement->text, statement->place.line);
            }
            QVERIFY(found == expected);
        }
    }
};

const RegisterSuite<DumpTest> dumpTest;

} // namespace pragmascope::test

#include "dump_test.moc"
