// The pieces that need no other engine.

#include "core/engines/answers.h"
#include "core/engines/commit_log.h"
#include "core/protocol/ported_sql.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <random>

namespace pragmascope::test {
namespace {

using Rows = std::vector<std::vector<sqlite::ValueView>>;

void show(const Rows& rows, engines::Digest& digest) {
    for (const auto& row : rows) {
        digest.beginRow();
        std::ranges::for_each(row, [&](const sqlite::ValueView& value) { digest.take(value); });
    }
}

bool agree(const Rows& ours, const Rows& theirs) {
    engines::Digest left;
    engines::Digest right;
    show(ours, left);
    show(theirs, right);
    return left == right;
}

std::string ported(std::string_view sql) {
    std::string all;
    for (const PortedStatement& statement : portedStatementsOf(sql)) {
        all.append(all.empty() ? "" : "; ").append(statement.text);
    }
    return all;
}

} // namespace

class EnginePartsTest : public QObject {
    Q_OBJECT

private slots:
    void namesBecomeNumbersOnlyOutsideQuotes() {
        QCOMPARE(ported("SELECT :a, ':a', :b::text /* :c */ FROM \"Order\" LIMIT:a"),
                 "SELECT $1, ':a', $2::text FROM \"order\" LIMIT $3"s);
        QCOMPARE(portedStatementsOf("SELECT :a, :b, :a").at(0).parameters, (std::vector{"a"s, "b"s, "a"s}));
        QCOMPARE(ported(R"(SELECT $x$ ; :a $x$, E'\' ; :a';; -- ;)"
                        "\nSELECT :a"),
                 R"(SELECT $x$ ; :a $x$, E'\' ; :a'; SELECT $1)"s);
        QCOMPARE(ported("SELECT a[:i], j ?| $$:a$$, 'it''s :a', `B`"), "SELECT a[$1], j ?| $$:a$$, 'it''s :a', \"b\""s);
        QCOMPARE(ported("SELECT \"Unclosed"), "SELECT \"unclosed\""s);
        QCOMPARE(portedName("A \"b\""), R"("a ""b""")"s);
    }

    void orIgnoreIsPutInTheirWords() {
        QCOMPARE(ported("Insert  or\nignore INTO t VALUES (:a); UPDATE OR IGNORE t SET a = 1"),
                 "Insert INTO t VALUES ($1) ON CONFLICT DO NOTHING; UPDATE t SET a = 1"s);
    }

    void anyTextIsPorted() {
        constexpr std::string_view marks = ":;'\"`$-/*\\Ea1 \n";
        Random random(8);
        for (int i = 0; i < 20'000; ++i) {
            std::string sql(random.between(0, 16), ' ');
            std::ranges::generate(sql, [&] { return marks[random.next() % marks.size()]; });
            for (const PortedStatement& statement : portedStatementsOf(sql)) {
                QVERIFY2(!statement.text.empty() && statement.offset < sql.size(), sql.c_str());
                for (const std::string& name : statement.parameters) {
                    VERIFY_CONTAINS(sql, ":" + name);
                }
            }
        }
    }

    void aDigestIgnoresTheOrderOfRowsAndNothingElse() {
        Random random(3);
        std::mt19937_64 shuffler(random.next());
        for (int i = 0; i < 500; ++i) {
            Rows rows(random.between(1, 8));
            std::ranges::generate(rows, [&] { return Rows::value_type{random.between(0, 3), random.between(4, 7)}; });
            const Rows original = rows;
            std::ranges::shuffle(rows, shuffler);
            QVERIFY(agree(rows, original));
            std::swap(rows[0][0], rows[0][1]);
            QVERIFY(!agree(rows, original));
        }
    }

    void aDigestAllowsForRounding() {
        QVERIFY(agree({{std::int64_t{5}}}, {{5.0}}));
        QVERIFY(agree({{0.1 + 0.2}}, {{0.3}}));
        QVERIFY(!agree({{0.3}}, {{0.300001}}));
        QVERIFY(!agree({{std::int64_t{0}}}, {{std::monostate()}}));
        QVERIFY(!agree({{std::int64_t{5}}}, {{std::string_view("5")}}));
    }

    void aCommitLogFindsEachRowsTimeToTheMillisecond() {
        Random random(5);
        engines::CommitLog written;
        std::vector<TimePoint> times;
        TimePoint now(1h);
        for (int commit = 0; commit < 500; ++commit) {
            now += 1us * random.between(1, 1500);
            const std::int64_t rows = random.between(0, 3);
            written.add(now, rows);
            times.insert(times.end(), rows, now);
        }
        engines::CommitLog read;
        read.decode(written.encode());
        for (std::int64_t lost = 1; lost <= std::ssize(times); ++lost) {
            const Duration early = *(times.end() - lost) - read.timeOfLast(lost);
            QVERIFY(early >= 0s && early < 1ms);
        }
    }
};

const RegisterSuite<EnginePartsTest> enginePartsTest;

} // namespace pragmascope::test

#include "parts_test.moc"
