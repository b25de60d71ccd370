#include "core/datasets/scratch_folder.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

namespace fs = std::filesystem;

namespace pragmascope::test {

class ScratchFolderTest : public QObject {
    Q_OBJECT

private slots:
    void goesWithItsOwner() {
        const EmptyCache cache;
        const TemporaryFolder work;
        {
            const ScratchFolder scratch(work / "not/yet/there");
            writeFile(scratch.path() / "trial.sqlite", "data");
            QCOMPARE(entriesIn(work / "not/yet/there"), 1);
            QCOMPARE(entriesIn(cacheFolder()), 1);
        }
        QCOMPARE(entriesIn(work / "not/yet/there"), 0);
        QCOMPARE(entriesIn(cacheFolder()), 0);
    }

    void aSweepTakesOnlyTheAbandoned() {
        const TemporaryFolder work;
        const ScratchFolder living(work.path());
        for (const char* name : {"pragmascope-scratch-abc123", "pragmascope-scratch-notes", "holiday"}) {
            fs::create_directory(work / name);
            writeFile(work / name / "file", "data");
        }
        ScratchFolder::sweep(work.path());
        ScratchFolder::sweep(cacheFolder());
        QVERIFY(!fs::exists(work / "pragmascope-scratch-abc123"));
        QVERIFY(fs::exists(living.path()));
        QCOMPARE(entriesIn(work.path()), 3);
    }

    void aSweepFollowsLinksOnlyToScratchFolders() {
        const TemporaryFolder cache;
        const TemporaryFolder work;
        fs::create_directory(work / "holiday");
        fs::create_directory(work / "pragmascope-scratch-111111");
        fs::create_directory_symlink(work / "pragmascope-scratch-111111", cache / "pragmascope-scratch-111111");
        fs::create_directory_symlink(work / "pragmascope-scratch-gone00", cache / "pragmascope-scratch-gone00");
        fs::create_directory_symlink(work / "holiday", cache / "pragmascope-scratch-333333");
        ScratchFolder::sweep(cache.path());
        QVERIFY(fs::exists(work / "holiday"));
        QCOMPARE(entriesIn(work.path()), 1);
        QCOMPARE(entriesIn(cache.path()), 1);
    }

    void anUnusableParentIsNamed() {
        const TemporaryFolder work;
        writeFile(work / "file", "");
        VERIFY_CONTAINS(refusalOf([&] { const ScratchFolder scratch(work / "file/below"); }),
                        "file/below: Not a directory");
    }
};

const RegisterSuite<ScratchFolderTest> scratchFolderTest;

} // namespace pragmascope::test

#include "scratch_folder_test.moc"
