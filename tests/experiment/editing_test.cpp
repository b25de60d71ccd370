#include "core/editing/command_line.h"
#include "core/editing/editing.h"
#include "core/editing/excerpts.h"
#include "core/experiment/cell.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/experiment_files/profile_reader.h"
#include "core/sql/own_sql.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

#include <QProcess>

namespace pragmascope::test {
namespace {

// It names the group "Gwriter" and the operation "Oadd" in every place that can.
constexpr std::string_view tangled = R"toml(
    chips = ["groups.Gwriter.rate", "groups.readers.threads"]
    columns = ["Gwriter.p99_ms", "readers.Oadd.ops_per_s"]
    dataset.sql = "CREATE TABLE t(n)"
    operations.look.sql = "SELECT n FROM t"
    operations.Oadd.sql = "INSERT INTO t VALUES (1)"
    checks.rows_added = { sql = "SELECT count(*) FROM t", grows_by = "Oadd" }
    groups.readers = { do = { look = 9, Oadd = 1 } }
    groups.Gwriter = { do = "Oadd", pragmas.cache_size = 10 }
    variants = [{ name = "a" }, { name = "b, c", set = { "groups.Gwriter.do" = { Oadd = 1, look = 1 } } }]
    vary = { "groups.Gwriter.rate" = [1, 2], "groups.readers.do" = ["look", { look = 1, Oadd = 2 }] }
    compare = { along = "groups.Gwriter.rate", metric = "Gwriter.ops_per_s" }
    published = [{ source = "s", when = { "groups.Gwriter.rate" = 1 }, figures = { "readers.Oadd.p99_ms" = 1, "Gwriter.ops" = 2 } }]
)toml";

Experiment tangledWith(const QString& from = "Oadd", const QString& to = "Oadd") {
    return readExperiment(QString::fromUtf8(tangled.data(), tangled.size()).replace(from, to).toStdString(), "tangled");
}

// Throws unless it is valid and reads back from its own file.
std::string fileOf(const Experiment& experiment) {
    experiment.validate();
    return writeExperiment(readExperiment(writeExperiment(experiment), "written"));
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void aRenameIsAsIfTheFileHadSaidSo() {
        Experiment experiment = tangledWith();
        renameGroup(experiment, "Gwriter", "poster");
        QCOMPARE(fileOf(experiment), fileOf(tangledWith("Gwriter", "poster")));
        experiment = tangledWith();
        renameOperation(experiment, "Oadd", "put");
        QCOMPARE(fileOf(experiment), fileOf(tangledWith("Oadd", "put")));
        experiment = tangledWith();
        renameCheck(experiment, "rows_added", "total");
        QCOMPARE(fileOf(experiment), fileOf(tangledWith("rows_added", "total")));
    }

    void aBadOrTakenNameIsRefused() {
        Experiment experiment = smallExperiment();
        VERIFY_CONTAINS(refusalOf([&] { renameGroup(experiment, "writer", "Readers"); }), "another group is named");
        VERIFY_CONTAINS(refusalOf([&] { renameOperation(experiment, "post", "point"); }), "another operation is named");
        VERIFY_CONTAINS(refusalOf([&] { addGroup(experiment, "a.b", "post"); }), "\"a.b\"");
        QVERIFY(experiment == smallExperiment());
        QCOMPARE(unusedName("group", std::vector{"Group"s, "group_2"s}), "group_3"s);
    }

    void aRemovalLeavesNoReference() {
        Experiment experiment = tangledWith();
        VERIFY_CONTAINS(refusalOf([&] { removeOperation(experiment, "Oadd"); }), "the check \"rows_added\" counts");
        experiment = tangledWith();
        removeCheck(experiment, "rows_added");
        Experiment tried = experiment;
        VERIFY_CONTAINS(refusalOf([&] { removeOperation(tried, "Oadd"); }),
                        "groups.Gwriter.do would be left with nothing");

        removeGroup(experiment, "Gwriter");
        QCOMPARE(fileOf(experiment).find("Gwriter"), std::string::npos);
        removeOperation(experiment, "Oadd");
        QCOMPARE(fileOf(experiment).find("Oadd"), std::string::npos);
        QCOMPARE(experiment.valuesOf(keyNamed("groups.readers.do")), Values{"look"});
        VERIFY_CONTAINS(refusalOf([&] { removeGroup(experiment, "readers"); }), "needs a group");
    }

    void publishedFiguresGoWhenTheWorkloadChanges() {
        Experiment experiment = allPresets().front().read();
        setOperation(experiment, makeOperation("spare", {{"SELECT 1"}}, {}));
        renameOperation(experiment, "timeline", "feed");
        QCOMPARE(experiment.published, allPresets().front().read().published);
        setOperation(experiment, makeOperation("feed", {{"SELECT 1"}}, {}));
        QVERIFY(experiment.published.empty());
    }

    void everyPresetSurvivesEachDatasetAndItsProbes() {
        for (const Preset& preset : allPresets()) {
            const Experiment original = preset.read();
            for (const Assignment& source :
                 {Assignment{keyNamed("dataset.name"), "events"}, Assignment{keyNamed("dataset.sql"), "SELECT 1"}}) {
                Experiment experiment = original;
                setDataset(experiment, source);
                QCOMPARE(refusalOf([&] { fileOf(experiment); }), "accepted"s);
                QCOMPARE(experiment.valuesOf(source.key), Values{source.value});
            }
            excerptOfDataset(original).validate();
            for (const std::string& operation : operationNamesOf(original)) {
                QCOMPARE(trialsToVet(excerptOfOperation(original, operation)).size(), 1U);
            }
        }
    }

    void statementsAreJoinedPastComments() {
        QCOMPARE(joinedSql({"o", {{"SELECT 1"}, {"SELECT 2;\n"}, {"SELECT 3 -- three"}, {"SELECT 4"}}}),
                 "SELECT 1;\nSELECT 2;\nSELECT 3 -- three\n;\nSELECT 4"s);
    }

    void theArgumentsSayWhatWasPickedAndNoMore() {
        const Experiment loaded = tangledWith();
        const Invocation invocation{"-x.toml",
                                    allProfiles().front(),
                                    {{Key::variant(), {"b, c"}},
                                     {keyNamed("run.seed"), {std::int64_t{1}}},
                                     {keyNamed("groups.readers.threads"), {std::int64_t{1}, std::int64_t{100}}},
                                     {keyNamed("groups.readers.do"), {"{ look = 3, Oadd = 1 }", "Oadd"}}},
                                    "/my disk"};
        QCOMPARE(shellCommandOf(*argumentsOf(invocation, loaded)),
                 "pragmascope run ./-x.toml --profile " + allProfiles().front().name +
                     " --set 'variant=b, c' --set 'groups.readers.threads=1, 100'"
                     " --set 'groups.readers.do={ look = 3, Oadd = 1 },Oadd' '--workdir=/my disk'");
        QVERIFY(
            !argumentsOf({.source = "x", .sets = {{keyNamed("dataset.sql"), {"SELECT 1, 2", "SELECT 3"}}}}, loaded));
    }

    void aShellPassesEveryArgumentOnAsItIs() {
        const std::vector<std::string> arguments{"it's", "$HOME `echo x` \\", "", "a\nb", "*", "~", "{a,b}", "é; #!"};
        QProcess shell;
        shell.start("/bin/sh", {"-c", QString::fromStdString("pragmascope() { printf '%s|' \"$@\"; }; " +
                                                             shellCommandOf(arguments))});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAll().toStdString(), "it's|$HOME `echo x` \\||a\nb|*|~|{a,b}|é; #!|"s);
    }
};

const RegisterSuite<EditingTest> editingTest;

} // namespace pragmascope::test

#include "editing_test.moc"
