#include "core/editing/editing.h"
#include "core/sql/generators.h"
#include "core/sql/pasted_pragmas.h"
#include "core/sql/query_log.h"
#include "core/starter_workload/query_import.h"
#include "core/support/format.h"
#include "core/support/random.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "tests/support/checks.h"

namespace pragmascope::test {
namespace {

Schema shop() {
    const auto column = [](const char* name, Storage storage, int key = 0, const char* parent = "") {
        return Column{.name = name,
                      .placeInKey = key,
                      .parentTable = parent,
                      .parentColumn = "id",
                      .hasValues = true,
                      .varies = true,
                      .storage = storage};
    };
    using enum Storage;
    return {{{.name = "users",
              .columns = {column("id", Integer, 1), column("email", Text), column("credit", Integer)},
              .indexes = {{.name = "by_email", .unique = true, .columns = {"email"}}},
              .rowsAbout = 9},
             {.name = "likes",
              .columns = {column("user_id", Integer, 0, "users"), column("liked_id", Integer, 0, "users")},
              .indexes = {{.name = "once", .unique = true, .columns = {"user_id", "liked_id"}}},
              .rowsAbout = 5}}};
}

// A line for each operation: its weight, its SQL and its generators.
std::string imported(std::string_view queries) {
    std::string text;
    for (const auto& [operation, weight, covered] : proposalsFromQueries(queries, shop()).all) {
        if (weight > 0) {
            text += formatExact(weight) + " " + replaceAll(joinedSql(operation), "\n", " ");
            for (const ParameterSpec& parameter : operation.parameters) {
                text += " | " + generatorText(parameter);
            }
            text += '\n';
        }
    }
    return text;
}

// Whatever quoting and spacing it came with.
std::string plain(const std::string& text) {
    std::string lower = lowercase(text);
    std::erase_if(lower, [](char each) { return each == '"' || each == ' ' || each == ';'; });
    return lower;
}

constexpr std::string_view trace =
    "SELECT * FROM users WHERE users.id = 17 LIMIT 1\nBEGIN\nSELECT * FROM users WHERE users.id = 5\n"
    "UPDATE users SET credit = 70 WHERE users.id = 5\nCOMMIT\nSELECT * FROM users WHERE users.id = 99 LIMIT 1\n";

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private slots:
    void likeStatementsAreOneOperationAndATransactionStaysOne() {
        QCOMPARE(replaceAll(imported(trace), ";", ""),
                 "2 SELECT * FROM users WHERE users.id = :id LIMIT 1 | column(users, id)\n"
                 "1 SELECT * FROM users WHERE users.id = :id UPDATE users SET credit = :credit WHERE users.id = :id"
                 " | column(users, id) | column(users, credit)\n"s);
    }

    void everyKindOfFileReadsTheSame_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("sql") << QByteArray(
            "\xef\xbb\xbf-- it's mine\r\nselect *\r\nfrom users where users.id = 1 limit 1;\r\n\r\n"
            "begin transaction; SELECT * FROM users WHERE users.id = 2; /* x */\r\nupdate users\r\n"
            "set credit = 3 where users.id = 2; commit;\r\nSELECT * FROM \"Users\" WHERE users.ID = -4 LIMIT 1");
        QTest::newRow("dated") << QByteArray::fromStdString(
            "2027-01-01 10:00:00,001 INFO GET /users 200\n2027-01-01 10:00:00,001 DEBUG [pid 11] sql: " +
            replaceAll(trace, "\n", "\n2027-01-01 10:00:00,001 DEBUG [pid 11] sql: "));
        QTest::newRow("rails") << QByteArray(
            "Started GET \"/users/17\" for ::1\n"
            "  \x1b[1m\x1b[36mUser Load (0.2ms)\x1b[0m  \x1b[1m\x1b[34mSELECT * FROM \"users\" WHERE \"users\".\"id\" "
            "= ? LIMIT ?\x1b[0m  [[\"id\", 17], [\"LIMIT\", 1]]\n"
            "  \xe2\x86\xb3 app/controllers/users_controller.rb:9:in `show'\n"
            "  CACHE User Load (0.0ms)  SELECT * FROM \"users\" WHERE \"users\".\"id\" = ? LIMIT ?  [[\"id\", 17], "
            "[\"LIMIT\", 1]]\n"
            "  TRANSACTION (0.1ms)  begin transaction\n"
            "  User Load (0.1ms)  SELECT * FROM \"users\" WHERE \"users\".\"id\" = ?  [[\"id\", 5]]\n"
            "D, [2025-01-02T03:04:05] DEBUG -- : [ab12]   User Update (0.3ms)  UPDATE \"users\" SET \"credit\" = ? "
            "WHERE \"users\".\"id\" = ?  [[\"credit\", 70], [\"id\", 5]]\n"
            "  TRANSACTION (1.0ms)  commit transaction\n"
            "  User Load (0.1ms)  SELECT * FROM \"users\" WHERE \"users\".\"id\" = 3 LIMIT 1 /*action='show'*/\n"
            "Completed 200 OK in 9ms (Views: 5.1ms | ActiveRecord: 1.7ms)\n");
        QTest::newRow("django") << QByteArray(
            "(0.001) SELECT * FROM \"users\" WHERE \"users\".\"id\" = 17 LIMIT 1; args=(17,); alias=default\n"
            "[02/Jan/2025 03:04:05] \"GET /users/17 HTTP/1.1\" 200 512\n(0.000) BEGIN; args=None; alias=default\n"
            "DEBUG (0.000) SELECT * FROM \"users\"\n   WHERE \"users\".\"id\" = 5; args=(5,)\n"
            "(0.000) UPDATE \"users\" SET \"credit\" = 70 WHERE \"users\".\"id\" = 5; args=(70, 5); alias=default\n"
            "(0.002) COMMIT; args=None; alias=default\n(0.000) SELECT * FROM \"users\" WHERE \"users\".\"id\" = %s "
            "LIMIT 1; args=(9,)\n");
    }

    void everyKindOfFileReadsTheSame() {
        QFETCH(QByteArray, text);
        QCOMPARE(plain(imported(text.toStdString())).substr(0, 400), plain(imported(trace)));
    }

    void noValueSurvives() {
        const std::string text = imported("INSERT INTO users VALUES (424242, 'secret@x', 31337) -- secret\n"
                                          "SELECT 1 FROM users u WHERE u.email IN ('secret', 'it''s secret') AND "
                                          "credit BETWEEN -31337 AND 4.2e4 ORDER BY 1\n"
                                          "UPDATE users SET credit = credit + 31337, email = \"secret\" WHERE "
                                          "lower(email) = 'secret' OR email = x'424242'\n"
                                          "SELECT strftime('%Y', 'now', '-1 day'), json_extract(email, '$.a') FROM "
                                          "users WHERE email LIKE '%secret%'\n"
                                          "SELECT 1 FROM users WHERE id IN (SELECT user_id FROM likes LIMIT 5) AND "
                                          "credit = 31337 AND lower(email) = '$.secret' "
                                          "ORDER BY max(credit, 31337) LIMIT 424242 OFFSET 31337\n"
                                          "SELECT printf('secret %d', id), date('now', '+31337 days'), email ->> "
                                          "'a@secret' FROM users, json_each('[\"secret\"]')");
        for (const char* value : {"secret", "4242", "31337", "4.2"}) {
            QVERIFY2(text.find(value) == std::string::npos, text.c_str());
        }
        VERIFY_CONTAINS(text, "VALUES (:id, :email, :credit) | sequence(");
        VERIFY_CONTAINS(text, ") | uuid() | column(users, credit)");
        VERIFY_CONTAINS(text, "BETWEEN :credit AND :credit_2 ORDER BY 1 | column(users, email)");
        VERIFY_CONTAINS(text, "strftime('%Y', 'now', '-1 day'), json_extract(email, '$.a')");
    }

    void listsOfAnyLengthAreOneShapeAndPairsMayCollide() {
        QCOMPARE(imported("SELECT 1 FROM users WHERE id IN (1)\nSELECT 1 FROM users WHERE id IN (2, 3, 4)").front(),
                 '2');
        VERIFY_CONTAINS(
            imported("INSERT INTO likes (user_id, liked_id) VALUES (1, 2)"),
            "INSERT OR IGNORE INTO likes (user_id, liked_id) VALUES (:user_id, :liked_id) | column(users, id)");
    }

    void aStatementMayGoOnWithAKeywordAtALinesStart() {
        QCOMPARE(
            readQueryLog(
                "WITH a AS (\nSELECT 1)\nSELECT CASE WHEN 1 THEN 2\nEND FROM a UNION\nSELECT\nreplace('a', 'b', 'c')\n"
                "INSERT INTO t(a)\nSELECT 1 WHERE true ON CONFLICT DO\nUPDATE SET a = 2\n"
                "CREATE TRIGGER g AFTER INSERT ON t BEGIN\nDELETE FROM t;\nEND;\nEND")
                .statements.size(),
            4);
    }

    void anyTextIsTakenOrRefused() {
        constexpr std::array words{"SELECT", "INSERT", "INTO",  "UPDATE", "SET", "users", "id",    "email",
                                   "VALUES", "(",      ")",     ",",      "=",   "-",     "1",     "'a'",
                                   "?",      ":x",     "\"",    "IN",     "\n",  ";",     "BEGIN", "BY",
                                   "LIMIT",  "%s",     "(0.1)", ".",      "AS",  "FROM",  "AND",   "BETWEEN"};
        Random random(1);
        int taken = 0;
        for (int count = 0; count < 3000; ++count) {
            std::string text = words.at(random.next() % 4);
            for (int length = 0; length < 14; ++length) {
                text.append(" ").append(words.at(random.next() % words.size()));
            }
            taken += refusalOf([&] { imported(text); }) == "accepted" ? 1 : 0;
            refusalOf([&] { readPastedPragmas(text); });
        }
        QVERIFY(taken > 1000);
        VERIFY_CONTAINS(refusalOf([] { imported("PRAGMA optimize"); }), "it has no SELECT");
    }

    void pastedPragmasReadAsPeopleWriteThem() {
        const Settings clean =
            readPastedPragmas("PRAGMA journal_mode = wal; PRAGMA cache_size = -2000; PRAGMA synchronous = normal")
                .settings;
        QCOMPARE(std::ranges::distance(clean), 3);
        const PastedPragmas typed = readPastedPragmas(
            "\xef\xbb\xbf-- it's ours\r\npragma MAIN.Journal_Mode('WAL')\r\n\r\n# Bob's\r\n"
            "cache_size=-2000; // that's 2 MB\r\nPRAGMA optimize;\r\nPRAGMA synchronous = 1 /* x */;");
        QVERIFY(typed.settings == clean);
        QCOMPARE(typed.ignored, std::vector{"optimize"s});
        VERIFY_CONTAINS(refusalOf([] { readPastedPragmas("\nPRAGMA jornal_mode = wal"); }), "line 2: ");
        VERIFY_CONTAINS(refusalOf([] { readPastedPragmas("PRAGMA synchronous = fast"); }), "line 1: ");
    }
};

const RegisterSuite<QueriesTest> queriesTest;

} // namespace pragmascope::test

#include "queries_test.moc"
