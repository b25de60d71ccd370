#include "tests/fuzz/targets.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <algorithm>

namespace pragmascope::test {
namespace {

std::string faultOf(const fuzz::Target& target, const std::string& bytes) {
    try {
        refusalOf([&] { target.take(bytes); });
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

} // namespace

class FoundTest : public QObject {
    Q_OBJECT

private slots:
    void everySeedIsAccepted() {
        for (const fuzz::Target& target : fuzz::allTargets()) {
            const std::vector<std::string> seeds = target.seeds();
            QVERIFY(!seeds.empty());
            for (const std::string& seed : seeds) {
                QCOMPARE(refusalOf([&] { target.take(seed); }), "accepted"s);
            }
        }
    }

    void whatOnceBrokeAParserIsTakenOrRefused() {
        for (const auto& entry : std::filesystem::directory_iterator(fuzz::folderOfFinds())) {
            const std::string name = entry.path().filename();
            const auto target =
                std::ranges::find(fuzz::allTargets(), name.substr(0, name.find('-')), &fuzz::Target::name);
            QVERIFY2(target != fuzz::allTargets().end(), name.c_str());
            QCOMPARE(name + faultOf(*target, contentOf(entry.path())), name);
        }
    }
};

const RegisterSuite<FoundTest> foundTest;

} // namespace pragmascope::test

#include "found_test.moc"
