// From the events of a recording to a workload. tests/app/record_test.cpp records real programs.

#include "core/recorder/recording_file.h"
#include "core/support/random.h"
#include "tests/advice/opened_database.h"

#include <set>

namespace pragmascope::test {
namespace {

using namespace record;

/// Writes a recording of connections that each have a thread and a clock of their own.
class RecordingWriter {
public:
    void connect(int process, Duration at) {
        head_ = {.process = process, .thread = process, .connection = head_.connection + 1, .beganNs = at.count()};
        head_.kind = EventKind::Open;
        appendEvent(bytes, head_, "/srv/shop.sql");
    }

    /// Writes a statement whose values were bound to `prepared`.
    void runPrepared(std::string_view prepared, std::string_view sql) {
        head_.kind = EventKind::Statement;
        head_.sqlHash = std::hash<std::string_view>()(prepared);
        appendEvent(bytes, head_, sql);
        head_.beganNs += Duration(50ms).count();
    }

    void run(std::string_view sql, bool leavesOpen, Duration gapAfter = {}, int code = 0) {
        head_.kind = EventKind::Statement;
        head_.resultCode = code;
        head_.busyTimeoutMs = 700;
        head_.leavesATransactionOpen = leavesOpen;
        head_.sqlHash = std::hash<std::string_view>()(sql);
        appendEvent(bytes, head_, sql);
        head_.beganNs += gapAfter.count();
    }

    void workBeforeEachStatement(Duration work) { head_.workBeforeNs = work.count(); }

    std::string bytes = firstLinesOfARecording(64);

private:
    EventHead head_;
};

/// Two workers each serve a request every 100 ms on a new connection. One request in ten fails at its write.
std::string recordingOfAShop() {
    RecordingWriter writer;
    for (int request = 0; request < 200; ++request) {
        writer.connect(10 + request % 2, request * 50ms);
        writer.run("PRAGMA foreign_keys = ON", false);
        writer.run("BEGIN", true);
        writer.run("SELECT note FROM carts WHERE id = 31337", true, 5ms);
        const bool fails = request % 10 == 5;
        writer.run("UPDATE carts SET note = 'secret\nline' WHERE id = 31337", true, {}, fails ? 5 : 0);
        writer.run(fails ? "ROLLBACK" : "COMMIT", false);
    }
    return writer.bytes;
}

} // namespace

class RecordingImportTest : public QObject {
    Q_OBJECT

private slots:
    void workersRateHabitsAndPausesCarryOver() {
        const Opened opened(std::filesystem::absolute("advice/inputs/shop.sql"), recordingOfAShop());
        const std::string toml = writeExperiment(starterFor(opened.database.source(), opened.proposals, {}).experiment);
        for (const char* part :
             {"processes = 2\n", "rate = 20.1\n", "connection = \"per-operation\"", "busy_timeout = 700",
              "foreign_keys = ", "pauses = [\"5ms\", ", "200 wrote and 20 failed with SQLITE_BUSY"}) {
            VERIFY_CONTAINS(toml, part);
        }
        for (const char* absent : {"secret", "31337", "immediate"}) {
            QVERIFY2(toml.find(absent) == std::string::npos, toml.c_str());
        }
        QCOMPARE(readExperiment(toml, "starter").operations.size(), 1);
    }

    void theWorkOfARequestLeavesOutTheWarmUp() {
        RecordingWriter writer;
        writer.connect(10, 0s);
        for (int request = 0; request < 300; ++request) {
            writer.workBeforeEachStatement(request < 100 ? 9ms : 2ms);
            writer.run("SELECT note FROM carts WHERE id = 1", false, 50ms);
        }
        const Opened opened(std::filesystem::absolute("advice/inputs/shop.sql"), writer.bytes);
        VERIFY_CONTAINS(writeExperiment(starterFor(opened.database.source(), opened.proposals, {}).experiment),
                        "work = \"2ms\"");
    }

    void aSearchThatNoIndexServesIsNotMergedWithOneForAPrefix() {
        RecordingWriter writer;
        writer.connect(10, 0s);
        const std::string search = "SELECT id FROM carts WHERE note LIKE ";
        for (int request = 0; request < 30; ++request) {
            writer.runPrepared(search + "?", search + std::array{"'ab%'", "'_b%'", "'%ab%'"}.at(request % 3));
        }
        const Opened opened(std::filesystem::absolute("advice/inputs/shop.sql"), writer.bytes);
        std::multiset<std::string> patterns;
        const Experiment workload = starterFor(opened.database.source(), opened.proposals, {}).experiment;
        for (const OperationSpec& each : workload.operations) {
            patterns.insert(each.parameters.at(0).pattern);
        }
        QCOMPARE(patterns, (std::multiset<std::string>{"%{}%", "{}%"}));
    }

    void anyPrefixHasTheEventsThatAreWhole() {
        Random random(1);
        std::string bytes = firstLinesOfARecording(2);
        std::vector<std::string> texts;
        std::vector<std::size_t> ends;
        for (int event = 0; event < 40; ++event) {
            std::string& text = texts.emplace_back(random.between(0, 30), ' ');
            std::ranges::generate(text, [&] { return "\n S1\0\xff"[random.between(0, 5)]; });
            appendEvent(bytes, {.process = event}, text);
            ends.push_back(bytes.size());
        }
        for (std::size_t length = firstLinesOfARecording(2).size(); length <= bytes.size(); ++length) {
            std::vector<std::string> read;
            readRecording(std::string_view(bytes).substr(0, length),
                          [&](const EventHead&, std::string_view text) { read.emplace_back(text); });
            QCOMPARE(read, std::vector(texts.begin(),
                                       texts.begin() + (std::ranges::upper_bound(ends, length) - ends.begin())));
        }
    }

    void aDamagedOrLaterRecordingIsRefused() {
        const auto refusal = [](const std::string& bytes) {
            return refusalOf([&] { proposalsFromQueries(bytes, {}); });
        };
        VERIFY_CONTAINS(refusal("Pragmascope recording 2\n"), "from a newer Pragmascope");
        VERIFY_CONTAINS(refusal(firstLinesOfARecording(2) + "S 1 x\n"), "damaged after 32 bytes");
        VERIFY_CONTAINS(refusal(firstLinesOfARecording(2)), "has no statement");
    }
};

const RegisterSuite<RecordingImportTest> recordingImportTest;

} // namespace pragmascope::test

#include "recording_test.moc"
