// A logged statement is read whole, or is left out with a note. It never becomes another statement.

#include "core/sql/query_log.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

namespace pragmascope::test {
namespace {

std::string readBack(std::string_view text) {
    const QueryLog log = readQueryLog(text);
    std::string all;
    for (const std::string& each : log.statements) {
        all += QString::fromStdString(each).simplified().toStdString() + " | ";
    }
    for (const std::string& each : log.notes) {
        all += each;
    }
    return all;
}

} // namespace

class QueryLogTest : public QObject {
    Q_OBJECT

private slots:
    void logsAreReadWhole_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QByteArray>("expected");
        const auto add = [](const char* name, const char* log, const char* expected) {
            QTest::newRow(name) << QByteArray(log) << QByteArray(expected);
        };
        add("django, with newlines",
            "(0.002) UPDATE carts SET note = 'first\n\nsecond; args=(' WHERE id = 5; args=('first\\n', 5); "
            "alias=default\n"
            "(0.000) \n    SELECT count(*) FROM lines\n    CROSS JOIN carts -- all; args=(); alias=default\n",
            "UPDATE carts SET note = 'first second; args=(' WHERE id = 5 | SELECT count(*) FROM lines CROSS JOIN carts "
            "| ");
        add("django, a value that looks like an entry",
            "(0.001) UPDATE t SET a = 'x\n(0.001) DELETE FROM t; args=()\ny' WHERE id = 1; args=()\n(0.001) SELECT 1; "
            "args=()",
            "UPDATE t SET a = 'x (0.001) DELETE FROM t; args=() y' WHERE id = 1 | SELECT 1 | ");
        add("django, many times", "(0.001) 3 times: INSERT INTO t VALUES (%s); args=[(1,), (2,), (3,)]\n",
            "INSERT INTO t VALUES (%s) | ");
        add("django, cut short", "(0.000) SELECT 1; args=()\n(0.001) DELETE FROM carts",
            "SELECT 1 | Left out: 1 statement that the log does not hold to its end (line 2).");
        add("rails, over lines",
            "  SQL (0.3ms)  INSERT INTO carts (note)\n     SELECT note FROM carts\n\n  c WHERE id = 3\n"
            "  \xe2\x86\xb3 app/models/cart.rb:9:in `copy'\n   (0.3ms)  \n  DELETE FROM carts\n  WHERE\n id = ?  "
            "[[\"id\", 7]]\nCompleted 200 OK in 9ms (Views: 5.1ms | ActiveRecord: 1.7ms)\n",
            "INSERT INTO carts (note) SELECT note FROM carts c WHERE id = 3 | DELETE FROM carts WHERE id = 7 | ");
        add("rails, async",
            "  ASYNC Cart Load (0.0ms) (db time 1.2ms)  SELECT * FROM carts LIMIT ?  [[\"LIMIT\", 5]]\n",
            "SELECT * FROM carts LIMIT 5 | ");
        add("rails, among prose",
            "  Cart Load (0.1ms)  SELECT * FROM carts\nOrder placed\n  Release Load (0.1ms)  SELECT 2\n"
            "[ActiveJob] Enqueued MailJob\n  Rendered carts/_cart.html.erb (0.5ms)\n  Release Load (0.1ms)  SELECT 3\n",
            "SELECT * FROM carts | SELECT 2 | SELECT 3 | ");
        add("rails, cached and foreign",
            "  Cart Load (0.1ms)  SELECT 1\n  CACHE Cart Load (0.0ms)  SELECT 1\nslow query: SELECT a FROM b\n"
            "  Cart Update (0.1ms)  UPDATE carts SET note = 'cut\n",
            "SELECT 1 | Left out: 1 statement that the log does not hold to its end (line 4).Left out: 1 line that may "
            "hold SQL, but not in a form that Rails logs (line 3).Left out: 1 read that Rails answered from "
            "its own cache (line 2).");
        add("rails, in mixed letter case",
            "  SQL (0.1ms)  DELETE FROM posts\n  Where id = 3\n  SQL (0.1ms)  SELECT n FROM posts\n  p\n  Order By n\n"
            "Processing by PostsController#show as HTML\nFrom: a@example.com\n",
            "DELETE FROM posts Where id = 3 | SELECT n FROM posts p Order By n | ");
        add("sql with a fraction in brackets", "select 1;\nselect case when a then 1\n  else round(0.5) end from t;",
            "select 1 | select case when a then 1 else round(0.5) end from t | ");
        add("a column named like a verb", "UPDATE t SET a = 1,\nrelease = 2 WHERE\nend > 5\nSELECT 1",
            "UPDATE t SET a = 1, release = 2 WHERE end > 5 | SELECT 1 | ");
    }

    void logsAreReadWhole() {
        QFETCH(QByteArray, log);
        QFETCH(QByteArray, expected);
        QCOMPARE(readBack(log.toStdString()), expected.toStdString());
    }

    void aStatementIsTheSameWhereverItsLinesBreak() {
        const QStringList statements{
            "UPDATE carts SET note = 'a b' , n = n + 1 WHERE id = 5 AND n IS NOT NULL RETURNING id",
            "INSERT OR IGNORE INTO carts ( note ) SELECT note FROM carts WHERE id IN ( 1 , 2 ) ORDER BY id DESC LIMIT "
            "1",
            "WITH old AS ( SELECT id FROM carts ) DELETE FROM lines WHERE cart_id NOT IN old OR id BETWEEN 1 AND 2",
            "SELECT * FROM carts LEFT OUTER JOIN lines USING ( id ) GROUP BY note HAVING count ( * ) > 1 UNION ALL "
            "SELECT CASE WHEN 1 THEN 2 ELSE 3 END AS x"};
        Random random(1);
        for (int count = 0; count < 2000; ++count) {
            const QString& statement = statements[count % statements.size()];
            std::string broken;
            for (const QString& word : (count % 3 == 0 ? statement.toLower() : statement).split(' ')) {
                broken += std::array{" ", " ", "\n", "\n\n    "}.at(random.next() % 4) + word.toStdString();
            }
            const std::string expected = (count % 3 == 0 ? statement.toLower() : statement).toStdString() + " | ";
            QCOMPARE(readBack("  SQL (0.1ms) " + broken + "\nCompleted 200 OK in 9ms\n"), expected);
            QCOMPARE(readBack("(0.001)" + broken + "; args=()\n"), expected);
        }
    }
};

const RegisterSuite<QueryLogTest> queryLogTest;

} // namespace pragmascope::test

#include "query_log_test.moc"
