#include "core/settings/value_text.h"
#include "core/support/spelling.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

namespace pragmascope::test {
namespace {

constexpr std::string_view tableBegins = "<!-- The settings table, generated -->\n";
constexpr std::string_view tableEnds = "<!-- End of the settings table -->\n";

std::string valuesOf(const Setting& setting) {
    if (setting.kind == Kind::Switch) {
        return "on or off";
    }
    if (setting.kind == Kind::Choice) {
        return listOf(std::vector<std::string>(setting.choices.begin(), setting.choices.end()), "or");
    }
    if (setting.kind == Kind::Word) {
        return "a name";
    }
    if (holdsText(setting.kind)) {
        return setting.kind == Kind::Path ? "a path" : "[text](workloads.md)";
    }
    return describeRange(setting) + (setting.kind == Kind::Rate ? ", 0 or max" : "") +
           (setting.mayBeAutomatic ? ", or auto" : "");
}

std::string settingsTable() {
    std::string table = "| Key | Values | Default | Live | Meaning |\n|---|---|---|---|---|\n";
    for (const Key& key : allKeys(std::vector<std::string>{"G"})) {
        const Setting& setting = *key.setting;
        if (setting.section == Section::Pragmas && !key.group.empty()) {
            continue;
        }
        table += "| `" + key.text() + "` | " + valuesOf(setting) + " | ";
        table += setting.fallback == Value() ? "" : canonicalText(setting, setting.fallback);
        table += setting.effect == Effect::Live ? " | yes | " : " | | ";
        table += std::string(trimmed(std::string(setting.help) + " " + std::string(setting.tradeOff))) + " |\n";
    }
    return table;
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void theManualListsTheSettingsTable() {
        std::string page = contentOf(EXPERIMENT_REFERENCE);
        const std::size_t begin = page.find(tableBegins) + tableBegins.size();
        const std::size_t length = page.find(tableEnds) - begin;
        QVERIFY(page.find(tableBegins) < page.find(tableEnds));
        if (qEnvironmentVariableIsSet("UPDATE_DOCS")) {
            writeFile(EXPERIMENT_REFERENCE, page.replace(begin, length, settingsTable()));
            QSKIP("the page was rewritten");
        }
        QVERIFY2(page.substr(begin, length) == settingsTable(), "Out of date: run UPDATE_DOCS=1 ./dev test -R command");
    }
};

const RegisterSuite<ReferenceTest> referenceTest;

} // namespace pragmascope::test

#include "reference_test.moc"
