// The rows that are decoded from pages, against SQLite's own answers.

#include "core/lessons/course.h"
#include "core/lessons/last_read.h"
#include "core/lessons/page_versions.h"
#include "core/lessons/phrases.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "tests/sandbox/playing.h"

#include <set>

namespace pragmascope::test {
namespace {

using namespace sandbox;
using Within = PagePlace::Within;

PageContent contentIn(Played& played, Within within, std::uint32_t number) {
    return contentAt(played.run().transcript(), played.last(), {within, number});
}

/// Changed rows are in brackets, and rows that are gone follow a minus.
std::string rowsIn(Played& played, Within within, std::uint32_t number) {
    const PageContent content = contentIn(played, within, number);
    return joined(
               content.rows, " ",
               [](const PageRow& row) { return row.changed ? "[" + textOf(row.values) + "]" : textOf(row.values); }) +
           joined(content.removed, "", [](const PageRow& row) { return " -" + textOf(row.values); });
}

std::vector<PageContent> pagesOwnedBy(Played& played, const std::string& owner) {
    std::vector<PageContent> pages;
    for (std::uint32_t page = 1; page <= played.state().file.pages.size(); ++page) {
        if (played.state().nameOf(played.state().file.pages[page - 1].owner) == owner) {
            pages.push_back(contentIn(played, Within::File, page));
        }
    }
    return pages;
}

std::string randomValue(Random& random) {
    const std::int64_t number = static_cast<std::int64_t>(random.next()) >> random.between(0, 63);
    const std::array values{std::to_string(number),
                            std::to_string(number % 1000) + ".25",
                            "NULL"s,
                            "0"s,
                            "1"s,
                            "'Größe " + std::string(random.between(0, 6), 'x') + "'",
                            "x'00ff'"s,
                            "''"s};
    return values.at(random.next() % values.size());
}

} // namespace

class PageRowsTest : public QObject {
    Q_OBJECT

private slots:
    void aTablesPagesHoldWhatSqliteReturns_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("stored");
        QTest::newRow("rowid") << "PRAGMA page_size = 512; CREATE TABLE t(a, k INTEGER PRIMARY KEY, g AS (k + 1), b)"
                               << "a, k, b";
        QTest::newRow("no alias") << "PRAGMA page_size = 65536; CREATE TABLE t(k INT PRIMARY KEY, a, b)" << "k, a, b";
        QTest::newRow("utf-16") << "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t(k, a, b)" << "k, a, b";
        QTest::newRow("descending") << "CREATE TABLE t(k INTEGER PRIMARY KEY DESC, a, b)" << "k, a, b";
        QTest::newRow("without rowid")
            << "PRAGMA page_size = 512; PRAGMA auto_vacuum = FULL; CREATE TABLE t(a, b, k PRIMARY KEY) WITHOUT ROWID"
            << "k, a, b";
    }

    void aTablesPagesHoldWhatSqliteReturns() {
        QFETCH(QString, layout);
        QFETCH(QString, stored);
        Random random(7);
        std::string rows;
        for (int key = -200; key < 400; ++key) {
            rows +=
                "(" + std::to_string(key * 1'000'003) + ", " + randomValue(random) + ", " + randomValue(random) + "), ";
        }
        Played played("A: " + layout.toStdString() + "\nA: INSERT INTO t(k, a, b) VALUES " + rows +
                      "(7, 7, 7)\nA: DELETE FROM t WHERE k % 3 = 0\nA: SELECT " + stored.toStdString() + " FROM t");
        std::multiset<std::vector<Literal>> decoded;
        for (const PageContent& page : pagesOwnedBy(played, "t")) {
            QCOMPARE(joined(page.columns, ", "), stored.toStdString());
            QVERIFY(page.use == PageUse::Rows || page.use == PageUse::Branch);
            std::ranges::transform(page.rows, std::inserter(decoded, decoded.end()), &PageRow::values);
        }
        QCOMPARE(decoded.size(), 401);
        QVERIFY(decoded == std::multiset(played.outcome().rows.begin(), played.outcome().rows.end()));
    }

    void overflowIndexAndFreePagesAreNamed() {
        // The text is made of the bytes that begin a table's page.
        Played played("A: CREATE TABLE t(n, body, last); CREATE INDEX by_n ON t(n); CREATE TABLE gone(x)\n"
                      "A: INSERT INTO t VALUES (5, printf('%.*c', 9000, char(13)), 6); INSERT INTO gone VALUES (1); "
                      "DROP TABLE gone");
        const std::vector<PageContent> pages = pagesOwnedBy(played, "t");
        QCOMPARE(joined(pages, ", ", [](const PageContent& page) { return labelOf(page); }),
                 "1 row, overflow, overflow"s);
        const PageRow& row = pages.front().rows.at(0);
        QCOMPARE(row.continuesOn, 5);
        QCOMPARE(pages.at(1).pointsTo, std::vector<std::uint32_t>{6});
        QVERIFY(textOf(row.values.at(1)).ends_with("…") && textOf(row.values.at(2)) == "…");
        QCOMPARE(pagesOwnedBy(played, "by_n").at(0).use, PageUse::IndexEntries);
        QCOMPARE(pagesOwnedBy(played, "free").at(0).use, PageUse::Free);
    }

    void aLongTextKeepsItsStart() {
        Played played("A: CREATE TABLE t(a); INSERT INTO t VALUES ('x' || replace(printf('%.120c', 'y'), 'y', 'я'))");
        QCOMPARE(QString::fromStdString(rowsIn(played, Within::File, 2)), "x" + QString("я").repeated(99) + "…");
    }

    void eachVersionMarksWhatChanged() {
        Played played("sample wal\nB: repeat 2 UPDATE accounts SET balance = balance + 10");
        QCOMPARE(rowsIn(played, Within::File, 2), "100"s);
        QCOMPARE(rowsIn(played, Within::Log, 1), "[110]"s);
        QCOMPARE(rowsIn(played, Within::Log, 4), "10 [10]"s);
        QCOMPARE(rowsIn(played.play("B: DELETE FROM history WHERE rowid = 1"), Within::Log, 5), "10 -10"s);
        QCOMPARE(rowsIn(played.play("B: PRAGMA wal_checkpoint"), Within::File, 2), "[120]"s);
        played.play("B: PRAGMA journal_mode = DELETE\nB: BEGIN; UPDATE accounts SET balance = 0");
        QCOMPARE(rowsIn(played, Within::Journal, 1), "120"s);
    }

    void aFrameThatRestoresTheFilesBytesIsStillNewer() {
        const Played played(scriptOf(lessonNamed("locked-at-once")->steps));
        QVERIFY(played.state().file.pages[1].newerInLog());
        QCOMPARE(played.state().file.pages[1].newestFrame, 7);
    }

    void rowsThatDifferBetweenConnectionsAreMarked() {
        Played played("sample wal\nB: UPDATE accounts SET balance = 110\nA: BEGIN; SELECT * FROM history\n"
                      "B: UPDATE accounts SET balance = 0\nB: select * from history;\nC: SELECT 1");
        const auto lastRead = [&](const char* name) {
            return lastReadOf(played.run().transcript(), SIZE_MAX - 1, name);
        };
        QCOMPARE(lastRead("B").differs, (std::vector{false, true}));
        QCOMPARE(lastRead("A").differsFrom, std::vector{"B"s});
        QVERIFY(lastRead("C").differsFrom.empty());
        played.play("A: SELECT 'Ann'\nB: SELECT 'ann'");
        QVERIFY(lastRead("B").differsFrom.empty());
    }

    void aDamagedPageGivesNoRowOrOnlyWhatItsBytesSay() {
        Played played(
            "A: PRAGMA page_size = 512; CREATE TABLE t(a, b)\nA: repeat 30 INSERT INTO t VALUES (1234, 'abcdef')");
        const std::string whole = played.run().transcript().image(played.state().file.pages[1].image)->bytes();
        const PageContent sound = decodePage(whole, 2, {});
        Random random(3);
        int damaged = 0;
        for (int count = 0; count < 3000; ++count) {
            std::string bytes = whole;
            bytes[random.between(8, 511)] = static_cast<char>(random.next());
            const PageContent content = decodePage(bytes, 2, {});
            damaged += content.use == PageUse::Damaged ? 1 : 0;
            QCOMPARE(content.rows.size(), content.use == PageUse::Damaged ? 0 : 30);
            // One byte belongs to one row.
            const auto isNew = [&](const PageRow& row) { return row.values != sound.rows.front().values; };
            QVERIFY(std::ranges::count_if(content.rows, isNew) <= 1);
        }
        QVERIFY(damaged > 1000);
    }

    void aSwitchToWalSaysWhyItsTimeoutDidNotHelp() {
        const Played played(
            "sample delete\nA: BEGIN IMMEDIATE\nB: PRAGMA busy_timeout = 2000\nB: PRAGMA journal_mode = WAL");
        QCOMPARE(played.outcome().waited, 0s);
        VERIFY_CONTAINS(played.said(),
                        "never lets a reader wait for a writer, so B fails at once, whatever its busy timeout");
    }
};

const RegisterSuite<PageRowsTest> pageRowsTest;

} // namespace pragmascope::test

#include "page_rows_test.moc"
