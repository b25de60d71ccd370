#include "core/result_files/redaction.h"
#include "core/result_files/result_json.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

namespace pragmascope::test {
namespace {

Result failedOn(const std::string& host, const std::string& error) {
    Result result = Result::planned(smallExperiment());
    result.environment.host = host;
    result.error = error;
    return result;
}

} // namespace

class RedactionTest : public QObject {
    Q_OBJECT

private slots:
    void anErrorLosesItsHostAndFolders() {
        for (const auto& [error, expected] :
             {std::pair("on ann@db1: cannot read /srv/ann/app.db: it is gone",
                        "on another machine: cannot read app.db: it is gone"),
              {"ssh could not connect to ann@db1. It said: no route to 10.1.2.3\nThis must work: ssh ann@db1 true",
               "ssh could not connect to another machine"},
              {"ann@db1 has no runner that starts\nCopy this machine's: scp /opt/x ann@db1:",
               "another machine has no runner that starts"}}) {
            const Result once = redacted(failedOn("ann@db1", error));
            QCOMPARE(once.error, std::string(expected));
            QCOMPARE(resultJson(redacted(once)), resultJson(once));
        }
    }

    void twoHostsStillDiffer() {
        QCOMPARE(redactedSideBySide(failedOn("a", ""), failedOn("b", "")).machine.at(0).b, "a third machine"s);
        QVERIFY(redactedSideBySide(failedOn("a", ""), failedOn("a", "")).machine.empty());
    }

    void aPresetOnThisMachineLosesNothing() {
        const Result result = failedOn("", "7 reads/s is 1/2 of it");
        QCOMPARE(resultJson(redacted(result)), resultJson(result));
    }
};

const RegisterSuite<RedactionTest> redactionTest;

} // namespace pragmascope::test

#include "redaction_test.moc"
