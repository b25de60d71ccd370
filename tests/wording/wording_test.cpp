// Keeps the generated sentences in the .txt files beside this one, so that a rewording is one diff to read.
//
// The figures are those of real runs, recorded once in results/. With UPDATE_WORDING set, this test records any preset
// or shape that has no result yet, and rewrites the .txt files.

#include "core/experiment_files/presets.h"
#include "core/findings/leading_findings.h"
#include "core/result_files/redaction.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/settings/phrases.h"
#include "core/settings/value_parsing.h"
#include "core/settings/value_text.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/side_by_side.h"
#include "core/support/lists.h"
#include "tests/driver/running.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QEventLoop>

#include <set>

namespace pragmascope::test {
namespace {

namespace fs = std::filesystem;

fs::path wordingFolder() {
    return "wording";
}

bool updatesWording() {
    return qEnvironmentVariableIsSet("UPDATE_WORDING");
}

Result recordedResult(const std::string& name, const std::string& source) {
    const fs::path file = wordingFolder() / "results" / (name + ".json.z");
    if (!fs::exists(file) && updatesWording()) {
        ExperimentRun run(loadExperiment(source), {});
        QEventLoop untilFinished;
        QObject::connect(&run, &Run::finished, &untilFinished, &QEventLoop::quit);
        run.start();
        untilFinished.exec();
        writeFile(file, qCompress(QByteArray::fromStdString(resultJson(redacted(run.result()))), 9).toStdString());
    }
    Result result = readResult(qUncompress(QByteArray::fromStdString(contentOf(file))).toStdString(), file.string());
    // The labels are worded afresh, as they would be for a new run.
    for (auto cell = result.cells.begin(); const Cell& fresh : cellsOf(result.experiment)) {
        cell++->cell.label = fresh.label;
    }
    return result;
}

std::string lineOf(std::string_view label, const std::string& text) {
    return text.empty() ? "" : std::string(label) + text + '\n';
}

std::string wordsOfAnswer(const Result& result) {
    const Answer answer = answerOf(result).value();
    std::string text = lineOf("", answer.withBadge());
    for (const std::string& remark : answer.remarks()) {
        text += lineOf("  ", remark);
    }
    return text;
}

std::string wordsOf(const std::string& name, const Result& result) {
    std::string text =
        "## " + name + ": " + result.title() + '\n' + wordsOfAnswer(result) +
        lineOf("Cases: ", joined(result.cells, " | ", [](const CellResult& cell) { return cell.cell.label; })) +
        lineOf("Settings: ", describeSettings(result));
    for (const auto& [finding, where, cell] : leadingFindingsOf(result)) {
        text += lineOf(isCause(finding.kind) ? "Cause: " : "Caveat: ", finding.title + " / " + finding.summary) +
                lineOf("  ", finding.evidence) + lineOf("  ", where) +
                lineOf("  > ", finding.nextStep ? finding.nextStep->text : "");
    }
    return text + '\n';
}

// Returns what is wrong with the text, whatever it says: words that run into each other, or a name meant for files.
std::string flawsIn(const std::string& text) {
    constexpr std::array flaws{"about over", "about under", "most under", "only over", "the the ", " ,",
                               "..",         "?.",          "  and",      "nan",       " inf",     "–",
                               "cell",       "ops_per_s",   "_ms",        "000 KiB",   "{}"};
    return joined(flaws, ", ", [&](const char* flaw) {
        const std::size_t at = text.find(flaw);
        return at == std::string::npos ? "" : text.substr(at - std::min<std::size_t>(at, 30), 60);
    });
}

void compareWithSnapshot(const std::string& name, const std::string& text) {
    const fs::path file = wordingFolder() / (name + ".txt");
    if (updatesWording()) {
        writeFile(file, text);
    }
    const QStringList expected = QString::fromStdString(contentOf(file)).split('\n');
    const QStringList actual = QString::fromStdString(text).split('\n');
    for (qsizetype line = 0; line < std::max(actual.size(), expected.size()); ++line) {
        QCOMPARE(actual.value(line), expected.value(line));
    }
    QCOMPARE(flawsIn(text), "");
}

} // namespace

class WordingTest : public QObject {
    Q_OBJECT

private slots:
    void everyPreset() {
        std::string text;
        for (const Preset& preset : allPresets()) {
            const std::string name(preset.name);
            text += wordsOf(name, recordedResult(name, name));
        }
        compareWithSnapshot("presets", text);
    }

    void awkwardShapes() {
        const fs::directory_iterator files(wordingFolder() / "shapes");
        std::string text;
        for (const fs::path& file : std::set<fs::path>(begin(files), end(files))) {
            text += wordsOf(file.stem(), recordedResult(file.stem(), file));
        }
        compareWithSnapshot("shapes", text);
    }

    // These figures are made up, since no run gives each kind of verdict on demand.
    void eachKindOfComparison() {
        const std::string modes = "pragmas.journal_mode=wal,delete";
        const std::string caches = "pragmas.cache_size=-64000,-2000";
        const std::string writers = "groups.writer.rate=0,100";
        const std::vector<std::pair<std::string, Result>> results{
            {"the widest gap leads", withRounds({modes, writers}, {{9216}, {34910}, {8658}, {150}})},
            {"a small gap", withRounds({caches}, {{1000}, {1100}})},
            {"small gaps throughout", withRounds({caches, writers}, {{1000}, {500}, {1060}, {502}})},
            {"no gap", withRounds({modes}, {{1000}, {1000}})},
            {"the baseline is in the middle", withRounds({"groups.readers.threads=1,2,3"}, {{1000}, {850}, {1190}})},
            {"a run cut short", withRounds({modes, writers}, {{1060}, {400}, {1000}})},
            {"one side did nothing", withRounds({modes}, {{1000}, {0}})},
            {"neither did anything", withRounds({modes}, {{0}, {0}})},
            {"a reversal", withRounds({"pragmas.mmap_size=1MiB,0", writers}, {{3000}, {1000}, {1000}, {1500}})},
            {"adding a group", withRounds({writers}, {{2500}, {1760}})},
            {"unequal durability", withRounds({"pragmas.synchronous=normal,full"}, {{2000}, {1000}})},
            {"few operations", withRounds({modes}, {{4500}, {3}})},
            {"too few operations", withRounds({modes}, {{6}, {3}})},
            {"two rounds", withRounds({modes}, {{2000, 2100}, {1000, 900}})},
            {"a winner", withRounds({modes}, {{2000, 2100, 2050}, {1000, 1020, 990}})},
            {"a winner whose rounds differ", withRounds({modes}, {{9000, 9000, 9000}, {100, 100, 200}})},
            {"mostly nothing", withRounds({modes}, {{900, 900, 900, 900, 900, 900}, {0, 0, 0, 0, 0, 950}})},
            {"wild rounds", withRounds({caches}, {{100, 3000, 400}, {900, 200, 4000}})},
            {"shown to be small", withRounds({caches}, {{9000, 9010, 9020, 9005}, {9010, 9000, 9005, 9020}})}};
        std::string text;
        for (const auto& [name, result] : results) {
            text += "## " + name + '\n' + wordsOfAnswer(result);
            for (const LeadingFinding& leading : leadingFindingsOf(result)) {
                text += lineOf("Caveat: ", leading.finding.kind == FindingKind::Noisy ? leading.finding.text() : "");
            }
            text += '\n';
        }
        const Result plain = withRounds({"pragmas.mmap_size=0"}, {{1000}});
        for (const Result& other :
             {withRounds({"pragmas.mmap_size=256MiB"}, {{1700}}), withRounds({"pragmas.mmap_size=0"}, {{500}})}) {
            text += "## side by side\n" + sideBySide(plain, other).sentence + "\n\n";
        }
        compareWithSnapshot("comparisons", text);
    }

    void everySetting() {
        std::string text;
        for (const Key& key : allKeys(std::vector<std::string>{"writer"})) {
            const Setting& setting = *key.setting;
            if (setting.section == Section::Pragmas && !key.group.empty()) {
                continue;
            }
            text += "## " + titleOf(key) + " / " + phraseOf(key) + '\n';
            for (const std::string_view typed : setting.suggestions.empty() ? setting.choices : setting.suggestions) {
                const Value value = parseValue(key, typed);
                text +=
                    chipText(setting, value) + " / " + labelText(key, value) + " / with " + phraseOf(key, value) + '\n';
            }
        }
        compareWithSnapshot("settings", text);
    }
};

const RegisterSuite<WordingTest> wordingTest;

} // namespace pragmascope::test

#include "wording_test.moc"
