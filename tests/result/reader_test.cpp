#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/support/random.h"
#include "core/support/text_file.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

namespace pragmascope::test {
namespace {

std::string goodFile() {
    Result result = withRounds({"pragmas.journal_mode=wal,delete"}, {{2000, 2040, 1980}, {1000, 0, 1000}});
    result.name = "<b>x</b> \"é\" \\";
    result.note = "=1+1\nsecond line";
    result.compareAlong(keyNamed("pragmas.journal_mode"), "delete"s);
    return resultJson(result);
}

std::string refusalOfText(const std::string& text) {
    return refusalOf([&] { readResult(text, "r.json"); });
}

} // namespace

class ResultReaderTest : public QObject {
    Q_OBJECT

private slots:
    void aResultSurvivesUnchangedHoweverItWasSaved() {
        const std::string file = goodFile();
        for (const std::string& saved :
             {file, "\xEF\xBB\xBF" + replaceAll(file, "\n", "\r\n"), replaceAll(file, "\n", "")}) {
            QCOMPARE(resultJson(readResult(saved, "r.json")), file);
        }
    }

    void aTimeThatAnotherToolRewroteIsTheSameTime() {
        for (const char* text : {"2026-03-01T14:05:09.12Z", "2026-03-01 14:05:09.120+00:00",
                                 "2026-03-01T19:35:09.120+05:30", "2026-02-28T23:05:09.120-15:00"}) {
            QCOMPARE(formatTimestamp(parseTimestamp(text).value()), "2026-03-01T14:05:09.120Z"s);
        }
        QVERIFY(!parseTimestamp("2026-03-01T14:05:09") && !parseTimestamp("2026-02-30T14:05:09Z"));
        QVERIFY(!parseTimestamp("2026-03-01T14:05:Z") && !parseTimestamp("2026-03-01T14:05:nanZ"));
        QVERIFY(!parseTimestamp("2026-03-01T24:05:09Z") && !parseTimestamp("2026-03-01T14:05:09Z and more"));
    }

    void aVerdictInTheFileIsNotTakenOnTrust() {
        const std::string file = goodFile();
        QCOMPARE(resultJson(readResult(replaceAll(file, "no-detectable-difference", "higher"), "r.json")), file);
    }

    void aBadFileIsRefusedWithTheReason() {
        const std::string file = goodFile();
        QCOMPARE(refusalOfText(" \n"), "r.json: it is empty"s);
        VERIFY_CONTAINS(refusalOfText("title = 'x'"), "not a Pragmascope result");
        VERIFY_CONTAINS(refusalOfText(R"({"name": "left-pad"})"), "not a Pragmascope result");
        VERIFY_CONTAINS(refusalOfText(R"({"format": 1})"), "not a Pragmascope result");
        VERIFY_CONTAINS(refusalOfText(R"({"format": 2})"), "from a newer Pragmascope");
        VERIFY_CONTAINS(refusalOfText("{\"a\":" + std::string(100'000, '[')), "limit of 64 levels");
        VERIFY_CONTAINS(refusalOfText(replaceAll(file, "\"round\": 2", "\"round\": 1")), "\"round\" is out of range");
        VERIFY_CONTAINS(refusalOfText(replaceAll(file, "\"ops\": 2000", "\"ops\": -1")), "\"ops\" is out of range");
        VERIFY_CONTAINS(refusalOfText(replaceAll(file, "\"completed\"", "\"\"")), "\"status\" cannot be \"\"");
    }

    void aFileCutAnywhereIsCalledTruncated() {
        const std::string file = goodFile();
        Random random(3);
        for (int attempt = 0; attempt < 60; ++attempt) {
            VERIFY_CONTAINS(refusalOfText(file.substr(0, random.between(1, std::ssize(file) - 2))), "truncated");
        }
    }

    void anOversizedFileIsRefusedUnread() {
        const TemporaryFolder folder;
        writeFile(folder / "big.json", "{");
        std::filesystem::resize_file(folder / "big.json", limits::resultBytes + 1);
        VERIFY_CONTAINS(refusalOf([&] { readResultFile(folder / "big.json"); }), "limit of 256 MiB");
    }

    void anyWrongNumberIsRefusedOrGivesAResultThatCanBeReadAgain() {
        const std::string file = resultJson(withRounds({"pragmas.journal_mode=wal,delete"}, {{2000}, {1000}}));
        constexpr std::array wrong{"0", "-1", "1e300", "null", "\"x\"", "[]", "{}", "17592186044416", "0.5"};
        Random random(5);
        for (int attempt = 0; attempt < 400; ++attempt) {
            const std::size_t from = file.find_first_of("0123456789", random.between(0, std::ssize(file) - 200));
            std::string damaged = file;
            damaged.replace(from, file.find_first_not_of("0123456789.", from) - from,
                            wrong.at(random.between(0, wrong.size() - 1)));
            std::string rewritten;
            if (refusalOf([&] { rewritten = resultJson(readResult(damaged, "r.json")); }) == "accepted") {
                QCOMPARE(refusalOfText(rewritten), "accepted"s);
            }
        }
    }
};

const RegisterSuite<ResultReaderTest> resultReaderTest;

} // namespace pragmascope::test

#include "reader_test.moc"
