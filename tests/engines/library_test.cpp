#include "core/driver/runner_preferences.h"
#include "tests/driver/running.h"
#include "tests/support/extras.h"

namespace pragmascope::test {
namespace {

std::string impostor() {
    return QCoreApplication::applicationDirPath().toStdString() + "/libimpostor.so";
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void eachCellRecordsTheVersionThatItLoaded() {
        SKIP_WITHOUT(Extra::CurrentSqlite);
        const std::filesystem::path current = requireExtra(Extra::CurrentSqlite);
        const TemporaryFolder folder;
        std::filesystem::create_symlink(current, folder / "my build: ü.so");
        const Result result =
            resultOf({"run.library=system,conda-forge,mine"}, {.libraries = {{"mine", folder / "my build: ü.so"}}});
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.sqliteVersionOf(result.cells[0]), result.environment.sqliteVersion);
        const Software loaded = result.cells[1].engineReport()->software.at(0);
        const std::string bytes = contentOf(current);
        QVERIFY(bytes.find(loaded.version) != std::string::npos && bytes.find(loaded.details) != std::string::npos);
        QVERIFY(result.cells[2].engineReport()->software.at(0) == loaded);
    }

    void roundsOfAnotherVersionAreNotAdded() {
        Result earlier = resultOf({});
        earlier.cells[0].trials[0].engine.software.at(0).version = "3.1.4";
        ExperimentRun more(earlier, 1, {});
        more.start();
        QVERIFY(eventually([&] { return more.reasonUnchanged().has_value(); }));
        VERIFY_CONTAINS(*more.reasonUnchanged(), "(SQLite: 3.1.4 then");
        QCOMPARE(std::ssize(more.result().cells[0].trials), 1);
    }

    void aPathOnAnotherMachineIsNotLoadedHere() {
        VERIFY_CONTAINS(outcomeOf(resultOf({"run.library=mine"}, {.libraries = {{"mine", "./libsqlite3.so"}}})),
                        "was named for another machine");
    }

    void aWrongLibraryCostsOnlyItsCell() {
        const TemporaryFolder folder;
        writeFile(folder / "text.so", "no library");
        const Result result =
            resultOf({"run.library=text,gone,old,unnamed,system"},
                     {.libraries = {{"text", folder / "text.so"}, {"gone", folder / "gone.so"}, {"old", impostor()}}});
        VERIFY_CONTAINS(result.cells[0].error(), "text.so is not a SQLite library");
        VERIFY_CONTAINS(result.cells[1].error(), "gone.so: No such file");
        VERIFY_CONTAINS(result.cells[2].error(), "is SQLite 3.31.1, which is too old");
        VERIFY_CONTAINS(result.cells[3].error(), "--library unnamed=PATH");
        QCOMPARE(result.cells[4].status, Status::Completed);
    }

    void anOldDuckDbIsNamed() {
        const Variable elsewhere("PRAGMASCOPE_DUCKDB", impostor());
        VERIFY_CONTAINS(outcomeOf(resultOf({"run.engine=duckdb"})), "is DuckDB v0.9.2, and Pragmascope needs 1.2");
    }

    void aLibraryIsNamedAsPeopleTypeIt() {
        Libraries libraries;
        addLibrary(libraries, " Mine = \"/opt/my lib/libsqlite3.so\" ");
        addLibrary(libraries, "there=~/libsqlite3.so", "vps");
        QVERIFY(libraries == (Libraries{{"mine", "/opt/my lib/libsqlite3.so"}, {"there", "./libsqlite3.so"}}));
        VERIFY_CONTAINS(refusalOf([&] { addLibrary(libraries, "/opt/libsqlite3.so"); }), "NAME=PATH");
        VERIFY_CONTAINS(refusalOf([&] { addLibrary(libraries, "system=/a.so"); }), "another name");
    }

    void anExperimentCannotNameAFile() {
        VERIFY_CONTAINS(refusalOf([] { smallExperiment({"run.library=/tmp/libsqlite3.so"}); }), "name");
    }
};

const RegisterSuite<LibraryTest> libraryTest;

} // namespace pragmascope::test

#include "library_test.moc"
