#include "core/findings/cure.h"
#include "core/findings/leading_findings.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/settings/setup_text.h"
#include "core/settings/value_parsing.h"
#include "core/summaries/statements.h"
#include "core/support/lists.h"
#include "core/tuner/advised_settings.h"
#include "core/tuner/tuning_run.h"
#include "tests/driver/running.h"

namespace pragmascope::test {
namespace {

Experiment blogWith(const std::string& more, const Overrides& overrides = {}) {
    return overridden(readExperiment(R"x(
        dataset.sql = """
            CREATE TABLE posts(id INTEGER PRIMARY KEY, title TEXT);
            CREATE TABLE comments(id INTEGER PRIMARY KEY, post INTEGER REFERENCES posts ON DELETE CASCADE,
                                  "order" INTEGER, who TEXT);
            CREATE TABLE visits(id INTEGER PRIMARY KEY);
            CREATE VIEW recent AS SELECT id FROM comments WHERE "order" = 5;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
            INSERT INTO posts SELECT i, 'secret' FROM n;
            INSERT INTO comments SELECT id, id, id, 'secret' FROM posts;"""
        run = { duration = "600ms", warmup = 0, retakes = 0 }
        pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = 50, foreign_keys = true }
        operations.visit.sql = "INSERT INTO visits DEFAULT VALUES"
        operations.purge.sql = "DELETE FROM posts WHERE id IN (SELECT id FROM posts LIMIT 300)"
        )x" + more,
                                     "blog.toml"),
                      overrides);
}

constexpr auto purgeBesideVisits = R"x(
    groups.app = { do = "visit", rate = 100, threads = 2 }
    groups.job = { do = "purge", count = 1, start = "50ms", pragmas.busy_timeout = 5000 }
    compare.metric = "app.failed")x";

Finding firstFindingOf(const Result& result, std::size_t cell = 0) {
    return findingsOf(result, result.cells.at(cell)).at(0);
}

Result testOfTheFixIn(const Result& result, const Finding& finding) {
    return runToTheEnd(experimentThatTests(result, std::get<Finding::Cure>(finding.nextStep.value().action)));
}

} // namespace

class AttributionTest : public QObject {
    Q_OBJECT

private slots:
    void everyWaitAndFailureIsBookedToTheHolder_data() {
        QTest::addColumn<QString>("processes");
        QTest::newRow("threads") << "default";
        QTest::newRow("processes") << "2";
    }
    void everyWaitAndFailureIsBookedToTheHolder() {
        QFETCH(const QString, processes);
        const Result result =
            runToTheEnd(blogWith(purgeBesideVisits, {"group_defaults.processes=" + processes.toStdString(),
                                                     "run.duration=30s", "groups.job.end_after=100ms"}));
        Harm booked;
        for (const auto& [conflict, harm] : attributionOf(result.cells[0]).conflicts) {
            booked += conflict.waiter.group == 0 ? harm : Harm();
        }
        const Tally app = result.cells[0].figures(0)->tally;
        QCOMPARE(booked.failures, app.busyErrors());
        QCOMPARE(booked.waits, app.busyWaits);
        QCOMPARE(booked.waited, app.busyWaitTime);

        const Finding first = firstFindingOf(result);
        QCOMPARE(first.kind, FindingKind::LockTimeout);
        QCOMPARE(first.operation, "purge"s);
        VERIFY_CONTAINS(first.text(), "Its DELETE scans comments, because comments.post has no index");

        const Result stored = readResult(resultJson(result), "stored");
        QCOMPARE(firstFindingOf(stored).text(), first.text());
        QVERIFY(stored.cells[0].trials[0].engine == result.cells[0].trials[0].engine);
        QVERIFY(stored.cells[0].trials[0].lanes->capture->lanes.back().steps ==
                result.cells[0].trials[0].lanes->capture->lanes.back().steps);
    }

    void statementsAreCountedExactly() {
        const Result result = runToTheEnd(blogWith(R"x(
            operations.look.sql = "SELECT id FROM comments WHERE who = 'x'; SELECT id FROM posts WHERE id < 4 ORDER BY title"
            groups.app = { do = "look", count = 5 })x",
                                                   {"run.duration=1min"}));
        const Attribution seen = attributionOf(result.cells[0]);
        const StatementTally& scan = seen.statements.at({0, 0, StatementId::First});
        const StatementTally& sort = seen.statements.at({0, 0, StatementId{1}});
        QCOMPARE(scan.counts[StatementCount::Runs], 5);
        QCOMPARE(scan.counts[StatementCount::ScanSteps], 5 * 19'999);
        QCOMPARE(sort.counts[StatementCount::RowsReturned], 15);
        QCOMPARE(sort.counts[StatementCount::Sorts], 5);
        QVERIFY(scan.writeLockTime == 0s);
        QCOMPARE(seen.statements.at({0, 0, StatementId::Commit}).counts[StatementCount::Runs], 5);
    }

    void thePlannerChoosesTheIndex_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("indexes");
        QTest::newRow("filter") << "SELECT * FROM comments c WHERE c.who = 'a'" << "comments(who)";
        QTest::newRow("ordering") << "SELECT * FROM comments WHERE post = 1 ORDER BY who LIMIT 5"
                                  << "comments(post, who)";
        QTest::newRow("join") << "SELECT * FROM posts p JOIN comments c ON c.post = p.id WHERE p.id = 7"
                              << "comments(post)";
        QTest::newRow("foreign key") << "DELETE FROM posts WHERE id = 1" << "comments(post)";
        QTest::newRow("two on one table")
            << "SELECT (SELECT 1 FROM comments WHERE post = 1), (SELECT 1 FROM comments WHERE who = 'a')"
            << "comments(post) comments(who)";
        QTest::newRow("view") << "SELECT count(*) FROM recent" << "comments(\"order\")";
        QTest::newRow("expression") << "SELECT id FROM posts WHERE lower(title) = 'a'" << "posts(lower(title))";
        QTest::newRow("collation") << "SELECT id FROM posts WHERE title = 'a' COLLATE NOCASE"
                                   << "posts(title COLLATE NOCASE)";
        QTest::newRow("prefix") << "SELECT id FROM posts WHERE title LIKE 'a%'" << "posts(title COLLATE NOCASE)";
        QTest::newRow("none would be used") << "SELECT id FROM posts WHERE title LIKE '%a%'" << "";
        QTest::newRow("small table") << "SELECT id FROM visits WHERE id + 0 = 1" << "";
    }
    void thePlannerChoosesTheIndex() {
        QFETCH(const QString, sql);
        QFETCH(const QString, indexes);
        const Result result = runToTheEnd(
            blogWith("groups.app = { do = 'it', count = 1 }\noperations.it.sql = '''" + sql.toStdString() + " '''"));
        QCOMPARE(joined(result.cells[0].engineReport()->statements.at(0).indexes, " ",
                        [](const IndexProposal& index) { return index.table + "(" + joined(index.terms, ", ") + ")"; }),
                 indexes.toStdString());
    }

    void aBoundPatternIsPlannedAsSqliteRunsIt_data() {
        QTest::addColumn<QString>("condition");
        QTest::addColumn<QString>("generator");
        QTest::addColumn<QString>("terms");
        QTest::newRow("prefix") << "LIKE :p" << "word(posts, title, '{}%')" << "title COLLATE NOCASE";
        QTest::newRow("Django's iexact") << "LIKE :p ESCAPE '\\'" << "column(posts, title)" << "title COLLATE NOCASE";
        QTest::newRow("glob") << "GLOB :p" << "word(posts, title, '{}*')" << "title";
        QTest::newRow("choice") << "LIKE :p" << "choice('x%', 'y%')" << "title COLLATE NOCASE";
        QTest::newRow("anywhere") << "LIKE :p" << "word(posts, title, '%{}%')" << "";
        QTest::newRow("choice of suffixes") << "LIKE :p" << "choice('%x', '_y')" << "";
        QTest::newRow("put together") << "LIKE :p || '%'" << "word(posts, title)" << "";
    }
    void aBoundPatternIsPlannedAsSqliteRunsIt() {
        QFETCH(const QString, condition);
        QFETCH(const QString, generator);
        QFETCH(const QString, terms);
        const std::string workload =
            "groups.app = { do = 'it', count = 3 }\noperations.it.params.p = \"" + generator.toStdString() +
            "\"\noperations.it.sql = '''SELECT * FROM posts WHERE title " + condition.toStdString() + " '''";
        const Result plain = runToTheEnd(blogWith(workload));
        QCOMPARE(joined(plain.cells[0].engineReport()->statements.at(0).indexes, " ",
                        [](const IndexProposal& index) { return joined(index.terms, ", "); }),
                 terms.toStdString());
        const Result indexed = runToTheEnd(blogWith(
            workload, {"dataset.setup=CREATE INDEX a ON posts(title); CREATE INDEX b ON posts(title COLLATE NOCASE)"}));
        const StatementTally ran = attributionOf(indexed.cells[0]).statements.at({0, 0, StatementId::First});
        QCOMPARE(ran.counts[StatementCount::ScanSteps] == 0, !terms.isEmpty());
        QCOMPARE(indexed.cells[0].engineReport()->statements.at(0).lines.at(0).starts_with("SEARCH"), !terms.isEmpty());
    }

    void aFixSaysWhetherItWorkedAndWhatItCost() {
        const Result result = runToTheEnd(blogWith(purgeBesideVisits));
        const Result tested = testOfTheFixIn(result, firstFindingOf(result));
        QCOMPARE(outcomeOf(tested), "completed"s);
        const Finding outcome = leadingFindingsOf(readResult(resultJson(tested), "stored")).at(0).finding;
        QCOMPARE(outcome.kind, FindingKind::FixOutcome);
        VERIFY_CONTAINS(outcome.evidence, "The index takes 2");
    }

    void aFixThatDidNotWorkOffersTheNext() {
        const Result result = runToTheEnd(blogWith(purgeBesideVisits));
        Finding useless = firstFindingOf(result);
        std::get<Finding::Cure>(useless.nextStep->action).change.value = "CREATE INDEX useless ON comments(who)";
        const Finding outcome = firstFindingOf(testOfTheFixIn(result, useless), 1);
        QVERIFY(outcome.title != "The fix worked");
        QCOMPARE(outcome.nextStep.value().text, "Try the next fix: add an index on comments(post)"s);
    }

    void aPinnedWalIsOfferedACheckpointer() {
        const Result result = runToTheEnd(blogWith(R"x(
            operations.look.sql = "SELECT 1 FROM posts LIMIT 1"
            groups.app = { do = "visit", rate = 500 }
            groups.report = { do = "look", hold = "1s" })x",
                                                   {"pragmas.wal_autocheckpoint=10"}));
        const Finding pinned = firstFindingOf(result);
        QCOMPARE(pinned.kind, FindingKind::PinnedWal);
        QCOMPARE(pinned.operation, "look"s);
        const Experiment test = experimentThatTests(result, std::get<Finding::Cure>(pinned.laterCures.at(0).action));
        QCOMPARE(test.groups.back(), "checkpointer"s);
    }

    void everyFailureHasAFindingWithTheProbeOffToo() {
        const Finding first = firstFindingOf(runToTheEnd(blogWith(purgeBesideVisits, {"run.probe=false"})));
        QCOMPARE(first.kind, FindingKind::LockTimeout);
        VERIFY_CONTAINS(first.evidence, "Who held the lock is unknown");
        QCOMPARE(firstFindingOf(runToTheEnd(blogWith(purgeBesideVisits, {"pragmas.busy_timeout=0"}))).kind,
                 FindingKind::NoTimeout);
    }

    void aBadSetupIsRefusedAndOperationsMayUseAGoodOne() {
        const std::string group = "groups.app = { do = 'it', count = 1 }\noperations.it.sql = 'SELECT 1 FROM posts "
                                  "INDEXED BY named WHERE title = 1'";
        QCOMPARE(outcomeOf(runToTheEnd(blogWith(group, {"dataset.setup=CREATE INDEX named ON posts(title, id)"}))),
                 "completed"s);
        VERIFY_CONTAINS(outcomeOf(runToTheEnd(blogWith(group, {"dataset.setup=CREATE INDEX named ON post(title)"}))),
                        "dataset.setup: no such table");
        VERIFY_CONTAINS(outcomeOf(runToTheEnd(blogWith(group, {"dataset.setup=ATTACH 'x' AS y"}))), "not allowed");
    }

    void setupsAreListedAndNamedWithoutTheirValues() {
        const Key key = Key::of(Section::Dataset, "setup");
        const Values expected{Value(), "CREATE INDEX i ON t(a, b)", "ANALYZE"};
        QVERIFY(parseValueList(key, "none, CREATE INDEX i ON t(a, b),ANALYZE") == expected);
        QVERIFY(parseValueList(key, R"x(["", "CREATE INDEX i ON t(a, b)", "ANALYZE"])x") == expected);
        QCOMPARE(describeSetup("create index i on \"t\"(a, b desc) where c = 'secret'; UPDATE t SET a = 'secret'"),
                 "partial index on t(a, b desc) + UPDATE"s);
    }

    void theTunerAdvisesTheIndexAsAMigration() {
        const Experiment experiment =
            blogWith("groups.app.do = 'it'\noperations.it.sql = 'SELECT id FROM comments WHERE post = 7'");
        TuningRun run({.experiment = experiment, .goal = experiment.headlineMetric(), .budget = 15s}, {});
        QVERIFY(eventually([&] { return run.tuning().stage == TuningStage::Over; }));
        const Tweak& first = run.tuning().changes.at(0).change;
        QCOMPARE(first.sql, "CREATE INDEX comments_post_idx ON comments(post)"s);
        VERIFY_CONTAINS(first.cost, "building it held the write lock for");
        const std::vector<Snippet> migrations = migrationsOf(advisedSettingsOf(run.tuning()));
        VERIFY_CONTAINS(migrations.at(1).text, "execute \"DROP INDEX comments_post_idx\"");
        VERIFY_CONTAINS(migrations.at(2).text, "[\"" + first.sql + "\"]");
    }
};

const RegisterSuite<AttributionTest> attributionTest;

} // namespace pragmascope::test

#include "attribution_test.moc"
