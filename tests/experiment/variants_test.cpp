#include "core/experiment/cell.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/profile_reader.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "tests/support/folders.h"

namespace pragmascope::test {
namespace {

constexpr std::string_view ladder = R"(
    dataset.name = "news"
    pragmas = { cache_size = 10, temp_store = "file" }
    group_defaults = { retries = 2 }
    groups.readers = { do = "front_page", pragmas.cache_size = 20 }
    groups.writer.do = { create_post = 1, show_post = 3 }
    vary.groups.writer.threads = [1, 4]

    [[variants]]
    name = "Plain"
    [[variants]]
    name = "Rails, tuned"
    profile = "rails-8"
    set = { "pragmas.synchronous" = "full" }

    [[published]]
    figures = { "writer.create_post.ops_per_s" = 5 }
)";

Experiment ladderWith(const Overrides& overrides = {}) {
    return overridden(readExperiment(ladder, "ladder"), overrides);
}

std::vector<std::string> variantLabelsOf(const Experiment& experiment) {
    std::vector<std::string> labels;
    std::ranges::transform(cellsOf(experiment), std::back_inserter(labels), &Cell::label);
    return labels;
}

std::vector<GroupSpec> groupsOf(const Experiment& experiment, std::size_t cell) {
    return trialOf(experiment, cellsOf(experiment).at(cell).settings).workload.groups;
}

} // namespace

class VariantsTest : public QObject {
    Q_OBJECT

private slots:
    void variantsAreCrossedWithTheAxesAndCompared() {
        const Experiment experiment = ladderWith();
        QCOMPARE(variantLabelsOf(experiment), (std::vector{"Plain · 1 writer"s, "Plain · 4 writers"s,
                                                           "Rails, tuned · 1 writer"s, "Rails, tuned · 4 writers"s}));
        QCOMPARE(cellsOf(experiment)[3].baseline, std::size_t{1});
        QCOMPARE(std::ssize(variantLabelsOf(ladderWith({"variant=rails, TUNED"}))), 2);
        QCOMPARE(variantLabelsOf(ladderWith({"variant='Rails, tuned',plain"})).back(), "Plain · 4 writers"s);
        VERIFY_CONTAINS(refusalOf([] { ladderWith({"variant=Plane"}); }), "did you mean \"Plain\"");
    }

    void groupsInheritWhatTheyDoNotSet() {
        const std::vector<GroupSpec> plain = groupsOf(ladderWith(), 0);
        QCOMPARE(plain[0].pragma("cache_size"), PragmaValue(20));
        QCOMPARE(plain[1].pragma("cache_size"), PragmaValue(10));
        QCOMPARE(plain[1].busy.retries, 2);
        QCOMPARE(plain[1].mix, (std::vector<Share>{{"create_post", 1, Activity::Write}, {"show_post", 3}}));
        QVERIFY(!groupsOf(ladderWith({"groups.writer.pragmas.cache_size=default"}), 0)[1].pragma("cache_size"));
    }

    void aProfileReplacesPragmasAndGroupDefaultsWhole() {
        const std::vector<GroupSpec> rails = groupsOf(ladderWith(), 2);
        QVERIFY(!rails[1].pragma("temp_store"));
        QCOMPARE(rails[1].busy, (BusyPolicy{.handler = BusyHandler::Fixed}));
        QCOMPARE(rails[1].pragma("synchronous"), PragmaValue("full"));
        QCOMPARE(rails[0].pragma("cache_size"), PragmaValue(20));
        QCOMPARE(rails[1].transaction.begin, BeginMode::Immediate);
        QCOMPARE(rails[0].transaction.begin, BeginMode::Deferred); // It only reads.
    }

    void laterWins() {
        Experiment experiment = ladderWith();
        experiment.adopt(loadProfile("PocketBase"));
        QCOMPARE(groupsOf(experiment, 0)[1].pragma("cache_size"), PragmaValue(-32000));
        QCOMPARE(groupsOf(experiment, 2)[1].pragma("cache_size"), PragmaValue(2000));
        experiment = overridden(experiment,
                                {"pragmas.cache_size=5", "groups.writer.threads=3", "groups.writer.begin=exclusive"});
        const Experiment again = readExperiment(writeExperiment(experiment), "again");
        for (const std::size_t cell : {0, 1}) {
            const GroupSpec writer = groupsOf(again, cell)[1];
            QVERIFY(writer.pragma("cache_size") == PragmaValue(5) && writer.threads == 3);
            QCOMPARE(writer.transaction.begin, BeginMode::Exclusive);
            QCOMPARE(groupsOf(again, cell), groupsOf(experiment, cell));
        }
    }

    void onlyWhatAProfileSaysOfKeepOpenCounts() {
        Experiment experiment = ladderWith({"run.keep_open=off"});
        experiment.adopt(loadProfile("python"));
        QCOMPARE(experiment.valuesOf(keyNamed("run.keep_open")), Values{false});
    }

    void oneSourceOfDataReplacesAnotherThatIsVaried() {
        const Experiment experiment = ladderWith({"dataset.script=a.sql,b.sql", "dataset.name=news"});
        QCOMPARE(std::ssize(cellsOf(experiment)), 4);
        QCOMPARE(datasetOf(experiment, cellsOf(experiment).back().settings), DatasetSpec{"news"});
    }

    void aPublishedFigureStaysOnlyWhereNothingChanged() {
        const auto cited = [](const Experiment& experiment) {
            std::string cells;
            for (const Cell& cell : cellsOf(experiment)) {
                cells +=
                    publishedFigure(experiment, cell.settings, metricNamed("writer.create_post.ops_per_s")) ? "x" : "-";
            }
            return cells;
        };
        QCOMPARE(cited(ladderWith()), "xxxx"s);
        QCOMPARE(cited(ladderWith({"pragmas.synchronous=full"})), "--xx"s);
        QCOMPARE(cited(ladderWith({"groups.writer.retries=2"})), "xx--"s);
        Experiment adopted = ladderWith();
        adopted.adopt(loadProfile("sqlx"));
        QCOMPARE(cited(adopted), "--xx"s);
    }

    void mixesAreVariedAsTyped() {
        const Values expected{"show_post", "{ front_page = 70, create_post = 30 }"};
        for (const char* typed : {"SHOW_POST,{front_page=70,create_post=30}",
                                  R"(["show_post", { "front_page" = 70%, create_post = 30, show_post = 0 }])"}) {
            QCOMPARE(ladderWith({"groups.writer.do="s + typed}).valuesOf(keyNamed("groups.writer.do")), expected);
        }
        QCOMPARE(variantLabelsOf(ladderWith({"groups.writer.do=show_post,{front_page=7,create_post=3}"}))[1],
                 "Plain · 1 writer · 70% front_page + 30% create_post"s);
        QCOMPARE(refusalOf([] {
                     ladderWith({"group_defaults.do=totals", "groups.readers.do=totals",
                                 "groups.writer.do=insert=1, point=9", "dataset.name=events"});
                 }),
                 "accepted"s);
    }

    void aProfileFileIsWrittenIntoTheExperiment() {
        const TemporaryFolder folder;
        writeFile(folder / "ours.toml",
                  "\xef\xbb\xbf[run]\r\nkeep_open = off\r\n[group_defaults]\r\nbegin = IMMEDIATE\r\n");
        writeFile(folder / "test.toml", std::string(ladder) + "[[variants]]\nprofile = 'ours.toml'");
        const Experiment experiment = readExperimentFile(folder / "test.toml");
        writeFile(folder / "ours.toml", "\n[run]\nduration = '1s'");
        const Experiment again = readExperiment(writeExperiment(experiment), "again");
        QCOMPARE(variantLabelsOf(again).back(), "ours · 4 writers"s);
        QCOMPARE(trialOf(again, cellsOf(again).back().settings),
                 trialOf(experiment, cellsOf(experiment).back().settings));
        VERIFY_CONTAINS(refusalOf([&] { loadProfile(folder / "ours.toml"); }),
                        "ours.toml:3: run.duration does not belong in a profile");
        VERIFY_CONTAINS(refusalOf([&] { loadProfile(folder.path()); }), "not a regular file");
    }

    void aVariantNeedsANameOfItsOwn() {
        const auto refusalWith = [](const char* variant) {
            return refusalOf([&] { readExperiment(std::string(ladder) + "[[variants]]\n" + variant, "ladder"); });
        };
        VERIFY_CONTAINS(refusalWith("name = 'Plain'"), "ladder:18: there are two variants named \"Plain\"");
        VERIFY_CONTAINS(refusalWith("set.run.seed = 1"), "needs a name");
        VERIFY_CONTAINS(refusalWith("name = 'x'\nset.run.rounds = 2"), "cannot set run.rounds");
    }
};

const RegisterSuite<VariantsTest> variantsTest;

} // namespace pragmascope::test

#include "variants_test.moc"
