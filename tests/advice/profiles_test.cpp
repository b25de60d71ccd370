// A profile whose sync level depends on the journal mode: what the runner measures, and how the tuner leaves it.

#include "core/experiment_files/profile_reader.h"
#include "core/sqlite/connection.h"
#include "core/tuner/tweaks.h"
#include "tests/driver/running.h"

namespace pragmascope::test {
namespace {

/// One writer under better-sqlite3's profile, on a file of the user's.
Experiment onAFileIn(const std::string& journalMode, const TemporaryFolder& folder, const Overrides& overrides = {}) {
    sqlite::Connection(folder / "mine.db", sqlite::OpenMode::Create)
        .execute("PRAGMA journal_mode = " + journalMode + "; CREATE TABLE t(x)");
    Experiment experiment = readExperiment("dataset.file = '" + (folder / "mine.db").string() + R"toml('
        run = { duration = "50s", warmup = 0, rounds = 1 }
        operations.add.sql = "INSERT INTO t VALUES (1)"
        groups.writer = { do = "add", count = 2 }
    )toml",
                                           "mine");
    loadProfile("better-sqlite3").applyTo(experiment.settings);
    return overridden(experiment, overrides);
}

/// The journal mode and sync level that each cell read back.
std::string levelsOf(const Result& result) {
    std::string levels = result.status == Status::Completed ? "" : outcomeOf(result);
    for (std::size_t cell = 0; cell < result.cells.size() && result.status == Status::Completed; ++cell) {
        for (const char* pragma : {"journal_mode", "synchronous"}) {
            levels += std::get<std::string>(result.cells[cell].effective(0, pragma)) + " ";
        }
        levels += hasFinding(result, cell, FindingKind::PragmaNotApplied) ? "not applied " : "";
    }
    return levels;
}

} // namespace

class ProfilesTest : public QObject {
    Q_OBJECT

private slots:
    void betterSqlite3IsNormalOnlyInWal() {
        const auto levels = [](const std::string& journalMode, const Overrides& overrides) {
            const TemporaryFolder folder;
            return levelsOf(runToTheEnd(onAFileIn(journalMode, folder, overrides)));
        };
        QCOMPARE(levels("delete", {}), "delete full "s);
        QCOMPARE(levels("wal", {}), "wal normal "s);
        QCOMPARE(levels("wal", {"pragmas.journal_mode=delete"}), "delete full "s);
        QCOMPARE(levels("delete", {"pragmas.journal_mode=wal,truncate"}), "wal normal truncate full "s);
        QCOMPARE(levels("wal", {"pragmas.synchronous=full"}), "wal full "s);
        QCOMPARE(levels("wal", {"groups.writer.pragmas.synchronous=off"}), "wal off "s);
    }

    void anotherProfileTakesTheRuleAway() {
        const TemporaryFolder folder;
        Experiment experiment = onAFileIn("wal", folder);
        loadProfile("python").applyTo(experiment.settings);
        QCOMPARE(levelsOf(runToTheEnd(experiment)), "wal full "s);
    }

    void theStepToWalKeepsTheAllowedDurability() {
        const TemporaryFolder folder;
        const Experiment experiment = onAFileIn("delete", folder);
        const Result today = runToTheEnd(experiment);
        const auto stepAllowing = [&](Durability mayLose) {
            return structuralMovesFrom({experiment, today.cells.at(0), mayLose, false, false, false, 0, false}).front();
        };
        const Tweaks careful = stepAllowing(Durability::LastCommit);
        QCOMPARE(levelsOf(runToTheEnd(careful.appliedTo(experiment))), "wal full "s);
        QCOMPARE(careful.size(), 1); // The tuner would drop FULL as no change if it were a tweak of its own.
        const Tweaks quick = stepAllowing(Durability::RecentCommits);
        QCOMPARE(levelsOf(runToTheEnd(quick.appliedTo(experiment))), "wal normal "s);
        VERIFY_CONTAINS(quick.find(TweakKind::Journal)->cost, "can lose recent commits");
    }

    void efCoreEnforcesForeignKeys() {
        QVERIFY(loadProfile("ef-core").settings[keyNamed("pragmas.foreign_keys")] == Value(true));
    }

private:
    EmptyCache cache_;
};

const RegisterSuite<ProfilesTest> profilesTest;

} // namespace pragmascope::test

#include "profiles_test.moc"
