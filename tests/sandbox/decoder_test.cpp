#include "core/sandbox/file_survey.h"
#include "core/sandbox/page_owners.h"
#include "core/sqlite/connection.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <random>
#include <set>

namespace pragmascope::test {
namespace {

using namespace sandbox;

/// A real database, whose log stays as it is written.
struct Written {
    explicit Written(int pageSize, const std::string& before = {}) {
        connection.execute(before + "PRAGMA page_size = " + std::to_string(pageSize) +
                           "; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;"
                           "CREATE TABLE t(n, body); CREATE INDEX by_body ON t(body)");
    }

    void commit(int times, int bytes) {
        for (int count = 0; count < times; ++count) {
            connection.execute("INSERT INTO t VALUES (1, randomblob(" + std::to_string(bytes) + "))");
        }
    }

    TemporaryFolder folder;
    SandboxFiles files{folder.path()};
    sqlite::Connection connection{files.database(), sqlite::OpenMode::Create};
};

DecodedLog decoded(const std::filesystem::path& path, DecodedLog earlier = {}) {
    FileBytes file(path);
    return decodeLog(file, std::move(earlier));
}

struct Verdicts {
    std::int64_t ours;
    std::int64_t sqlites;
};

// How many frames of that log count, by the decoder and by SQLite's own recovery.
Verdicts verdictsOn(const std::string& log, const SandboxFiles& original) {
    const SandboxFiles copy = original.copy();
    copy.replaceWith(original);
    writeFile(copy.log(), log);
    const std::int64_t ours = decoded(copy.log()).committed();
    sqlite::Connection connection(copy.database());
    connection.execute("PRAGMA synchronous = OFF");
    sqlite::Statement checkpoint = connection.prepare("PRAGMA wal_checkpoint");
    checkpoint.nextRow();
    return {ours, std::get<std::int64_t>(checkpoint.valueAt(1))};
}

void put(std::string& bytes, std::size_t offset, std::uint32_t number) {
    for (std::size_t index = 0; index < 4; ++index) {
        bytes[offset + index] = static_cast<char>(number >> (24 - 8 * index));
    }
}

// As a big-endian machine would have written it.
std::string withBigEndianChecksums(std::string log, std::uint32_t pageSize) {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    const auto sum = [&](std::size_t from, std::size_t length) {
        for (std::size_t at = from; at < from + length; at += 8) {
            first += numberAt(log, at) + second;
            second += numberAt(log, at + 4) + first;
        }
    };
    put(log, 0, 0x377f0683);
    sum(0, 24);
    put(log, 24, first);
    put(log, 28, second);
    for (std::size_t at = logHeaderBytes; at < log.size(); at += frameHeaderBytes + pageSize) {
        sum(at, 8);
        sum(at + frameHeaderBytes, pageSize);
        put(log, at + 16, first);
        put(log, at + 20, second);
    }
    return log;
}

void addPageSizes() {
    QTest::addColumn<int>("pageSize");
    for (int size = 512; size <= 65'536; size *= 2) {
        QTest::addRow("%d", size) << size;
    }
}

std::mt19937 seeded(int seed) {
    return std::mt19937(seed);
}

} // namespace

class DecoderTest : public QObject {
    Q_OBJECT

private slots:
    void aWholeLogIsReadAsSqliteReadsIt_data() { addPageSizes(); }
    void aWholeLogIsReadAsSqliteReadsIt() {
        QFETCH(int, pageSize);
        Written written(pageSize);
        written.commit(5, pageSize);
        const DecodedLog log = decoded(written.files.log());
        const std::string bytes = contentOf(written.files.log());
        QCOMPARE(log.header->pageSize, pageSize);
        QCOMPARE(offsetOfFrame(log.committed() + 1, pageSize), std::ssize(bytes));
        QCOMPARE(std::ranges::count_if(log.frames, &FrameHeader::commits), 7);
        QCOMPARE(log.frames.back().pagesAfterCommit, written.connection.queryInteger("PRAGMA page_count"));
        for (const std::string& each : {bytes, withBigEndianChecksums(bytes, pageSize)}) {
            const auto [ours, sqlites] = verdictsOn(each, written.files);
            QCOMPARE(ours, sqlites);
            QCOMPARE(ours, log.committed());
        }
    }

    void aTruncatedOrDamagedLogEndsWhereRecoveryEndsIt_data() { addPageSizes(); }
    void aTruncatedOrDamagedLogEndsWhereRecoveryEndsIt() {
        QFETCH(int, pageSize);
        Written written(pageSize);
        written.commit(4, 100);
        const std::string whole = contentOf(written.files.log());
        const std::uint32_t frames = decoded(written.files.log()).committed();
        std::mt19937 random = seeded(pageSize);
        // The version is left alone: for that SQLite refuses the whole database.
        std::vector<std::size_t> places{0, 3, 10, 12, 16, 23, 24, 31, whole.size() - 1};
        for (int count = 0; count < 12; ++count) {
            const std::size_t frame = offsetOfFrame(1 + static_cast<std::uint32_t>(random() % frames), pageSize);
            places.insert(places.end(),
                          {frame + random() % frameHeaderBytes, frame + frameHeaderBytes + random() % pageSize});
        }
        for (const std::size_t place : places) {
            std::string flipped = whole;
            flipped[place] = static_cast<char>(flipped[place] ^ (1 << random() % 8));
            for (const std::string& log : {flipped, whole.substr(0, place)}) {
                const auto [ours, sqlites] = verdictsOn(log, written.files);
                QCOMPARE(ours, sqlites);
                QVERIFY(std::cmp_less(ours, frames));
            }
        }
    }

    void readingOnFromAnEarlierLookGivesTheSameAsAFreshOne() {
        Written written(512);
        written.connection.execute("PRAGMA cache_size = 2");
        const std::array steps{"INSERT INTO t VALUES (1, randomblob(3000))",
                               "UPDATE t SET body = randomblob(900)",
                               "DELETE FROM t WHERE rowid % 3 = 0",
                               "BEGIN",
                               "ROLLBACK",
                               "COMMIT",
                               "PRAGMA wal_checkpoint",
                               "PRAGMA wal_checkpoint(TRUNCATE)"};
        std::mt19937 random = seeded(1);
        DecodedLog running;
        bool sawUncommitted = false;
        bool sawStale = false;
        for (int count = 0; count < 400; ++count) {
            written.connection.prepare(steps.at(random() % steps.size())).tryRun();
            running = decoded(written.files.log(), std::move(running));
            const DecodedLog fresh = decoded(written.files.log());
            QVERIFY(running.frames == fresh.frames && running.digests == fresh.digests);
            QCOMPARE(running.current, fresh.current);
            sawUncommitted = sawUncommitted || fresh.current > fresh.committed();
            sawStale = sawStale || fresh.frames.size() > fresh.current;
        }
        QVERIFY(sawUncommitted && sawStale);
    }

    void everyPageHasTheOwnerThatDbstatNames_data() { addPageSizes(); }
    void everyPageHasTheOwnerThatDbstatNames() {
        QFETCH(int, pageSize);
        Written written(pageSize,
                        "PRAGMA page_size = " + std::to_string(pageSize) + "; PRAGMA auto_vacuum = INCREMENTAL;");
        if (written.connection.queryInteger("SELECT sqlite_compileoption_used('ENABLE_DBSTAT_VTAB')") == 0) {
            QSKIP("this SQLite has no dbstat");
        }
        written.commit(20, pageSize * 2 / 3);
        written.connection.execute("PRAGMA wal_checkpoint; CREATE TABLE \"" + std::string(700, 'x') +
                                   "\"(k PRIMARY KEY) WITHOUT ROWID");
        written.commit(6, pageSize * 3);
        written.connection.execute("DELETE FROM t WHERE rowid % 2 = 0");

        FileSurvey survey(written.files);
        const State& state = survey.look(std::nullopt);
        QCOMPARE(state.file.pageSize, pageSize);
        QCOMPARE(state.file.pages.size(), written.connection.queryInteger("PRAGMA page_count"));
        sqlite::Statement pages = written.connection.prepare("SELECT pageno, replace(name, 'sqlite_', '') FROM dbstat");
        while (pages.nextRow()) {
            QCOMPARE(state.nameOf(state.file.pages[std::get<std::int64_t>(pages.valueAt(0)) - 1].owner),
                     std::string(std::get<std::string_view>(pages.valueAt(1))));
        }
        std::map<std::string, std::int64_t> counts;
        for (std::size_t page = 0; page < state.file.pages.size(); ++page) {
            ++counts[state.nameOf(state.file.pages[page].owner)];
        }
        QCOMPARE(counts["free"], written.connection.queryInteger("PRAGMA freelist_count"));
        QCOMPARE(counts[""], 0);
    }

    void aDamagedDatabaseIsWalkedWithoutHarm() {
        constexpr std::size_t pageSize = 512;
        Written written(pageSize);
        written.commit(40, 700);
        written.connection.execute("DELETE FROM t WHERE rowid < 9; PRAGMA wal_checkpoint");
        const std::string whole = contentOf(written.files.database());
        std::mt19937 random = seeded(2);
        for (int count = 0; count < 300; ++count) {
            std::string bytes = whole;
            for (int damage = 0; damage < 200; ++damage) {
                bytes[random() % (damage % 10 == 0 ? pageSize : bytes.size())] = static_cast<char>(random());
            }
            const auto pageCount = static_cast<std::uint32_t>(bytes.size() / pageSize);
            std::set<std::uint32_t> seen;
            const auto source = [&](std::uint32_t page) {
                return std::string_view(bytes).substr((page - 1) * pageSize, pageSize);
            };
            for (const OwnedPages& owned : pageOwnersOf(source, pageCount)) {
                for (const std::uint32_t page : owned.pages) {
                    QVERIFY(page >= 1 && page <= pageCount && seen.insert(page).second);
                }
            }
        }
    }

    void aJournalListsItsPagesThroughEverySpill_data() { addPageSizes(); }
    void aJournalListsItsPagesThroughEverySpill() {
        QFETCH(int, pageSize);
        Written written(pageSize);
        written.connection.execute("DROP INDEX by_body");
        written.commit(30, pageSize * 2 / 3);
        written.connection.execute("PRAGMA journal_mode = DELETE; VACUUM; PRAGMA synchronous = NORMAL;"
                                   "PRAGMA cache_size = 5; BEGIN; UPDATE t SET n = 2");
        FileBytes file(written.files.journal());
        const Journal journal = decodeJournal(file).value();
        const std::set pages(journal.pages.begin(), journal.pages.end());
        QVERIFY(journal.sealed);
        QCOMPARE(pages.size(), journal.pages.size());
        QVERIFY(pages.size() >= 30 && *pages.begin() >= 1);
        QVERIFY(*pages.rbegin() <= written.connection.queryInteger("PRAGMA page_count"));
    }
};

const RegisterSuite<DecoderTest> decoderTest;

} // namespace pragmascope::test

#include "decoder_test.moc"
