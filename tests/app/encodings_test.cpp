// Every kind of file that a user writes is refused in the same words if it is not UTF-8.

#include "tests/app/program.h"

namespace pragmascope::test {

class EncodingsTest : public QObject {
    Q_OBJECT

private slots:
    void anotherEncodingIsRefusedWithItsFileAndLine_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("command");
        QTest::newRow("experiment") << "a.toml" << QStringList{"check"};
        QTest::newRow("profile") << "a.toml" << QStringList{"check", "wal-vs-delete", "--profile"};
        QTest::newRow("pragmas") << "a.sql" << QStringList{"tune", "wal-vs-delete", "--pragmas"};
        QTest::newRow("dump") << "a.sql" << QStringList{"init"};
        QTest::newRow("queries") << "a.log" << QStringList{"init", "SCHEMA", "--queries"};
        QTest::newRow("script") << "a.sandbox" << QStringList{"sandbox"};
        QTest::newRow("lesson") << "a.md" << QStringList{"sandbox"};
        QTest::newRow("result") << "a.json" << QStringList{"export"};
    }

    void anotherEncodingIsRefusedWithItsFileAndLine() {
        QFETCH(QString, name);
        QFETCH(QStringList, command);
        const TemporaryFolder folder;
        writeFile(folder / "schema.sql", "CREATE TABLE t(a)");
        command.replaceInStrings("SCHEMA", (folder / "schema.sql").c_str());
        const std::filesystem::path file = folder / name.toStdString();
        for (const auto& [bytes, line] :
             {std::pair("\r\n\r\n-- Zo\xeb\r\n"s, "3"), std::pair("\xff\xfe-\0-\0"s, "1"), std::pair("-\0-\0"s, "1")}) {
            writeFile(file, bytes);
            Program program(command + QStringList{file.c_str()});
            QCOMPARE(program.exitCode(), 2);
            VERIFY_CONTAINS(program.messages(), file.string());
            VERIFY_CONTAINS(program.messages(), line + ": this is not a text file in UTF-8"s);
            VERIFY_CONTAINS(program.messages(), "save it as UTF-8");
        }
    }
};

const RegisterSuite<EncodingsTest> encodingsTest;

} // namespace pragmascope::test

#include "encodings_test.moc"
