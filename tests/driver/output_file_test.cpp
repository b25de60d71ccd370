#include "core/user_files/output_file.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

namespace pragmascope::test {

class OutputFileTest : public QObject {
    Q_OBJECT

private slots:
    void checkingLeavesTheFileAndWritingReplacesIt() {
        const TemporaryFolder folder;
        const QString path = QString::fromStdString(folder / "result.json");
        requireWritable(path);
        QCOMPARE(entriesIn(folder.path()), 0);
        writeOutputFile(path, "the first and longer");
        requireWritable(path);
        QCOMPARE(contentOf(folder / "result.json"), "the first and longer"s);
        writeOutputFile(path, "the second");
        QCOMPARE(contentOf(folder / "result.json"), "the second"s);
        QCOMPARE(entriesIn(folder.path()), 1);
    }

    void aBadPathIsNamed() {
        const TemporaryFolder folder;
        for (const std::filesystem::path& path : {folder / "missing/result.json", folder.path()}) {
            VERIFY_CONTAINS(refusalOf([&] { requireWritable(QString::fromStdString(path)); }), path.string());
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, writeOutputFile(QString::fromStdString(path), "text"));
        }
    }
};

const RegisterSuite<OutputFileTest> outputFileTest;

} // namespace pragmascope::test

#include "output_file_test.moc"
