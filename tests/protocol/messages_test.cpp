#include "core/experiment/cell.h"
#include "core/protocol/messages.h"
#include "core/support/enum_table.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

namespace pragmascope::test {
namespace {

Tally tallyWithEveryField() {
    Tally tally{
        .successes = 1,
        .commits = 14,
        .retries = 15,
        .unfinished = 2,
        .backlog = 3,
        .failures = {{"SQLITE_BUSY_SNAPSHOT", Step::Commit, 4, {}, 5ms}, {"SQLITE_LOCKED", Step::Begin, 6, {}, 7ms}},
        .busyWaits = 8,
        .busyWaitTime = 9ms,
        .coreWait = 10ms,
        .coreWaitSpan = 11ms};
    tally.latency.record(12ms);
    tally.latency.record(1h);
    tally.service.record(13us);
    return tally;
}

} // namespace

class MessagesTest : public QObject {
    Q_OBJECT

private slots:
    void commandsReadBack() {
        const Experiment experiment = smallExperiment({"pragmas.page_size=8192", "pragmas.auto_vacuum=full",
                                                       "run.disk_limit=1GB", "run.memstatus=on", "run.warmup=1s"});
        TrialSpec trial = trialOf(experiment, experiment.settings);
        trial.checks = {{"sold", {"SELECT 1"}, "post"}};
        trial.operations[0].parameters[0].literals = {{}, std::int64_t{1}, 1.0, "1"};
        trial.workload.groups[0].pace = {2.5, Arrivals::Poisson, 1s, 2s, 3, 4ms};
        trial.workload.groups[0].transaction = {BeginMode::Exclusive, 1ms, 2ms, 3};
        trial.workload.groups[0].busy = {BusyHandler::Fixed, 2ms, 3, 4ms};
        trial.seed = std::numeric_limits<std::uint64_t>::max();
        for (const Command& command : std::vector<Command>{Job{Task::Measure, "/a \"földer\"\n", trial}, Job{},
                                                           Change{trial.workload}, Control::Pause, Control::Stop}) {
            const std::string line = encode(command);
            QCOMPARE(line.find('\n'), line.size() - 1);
            QVERIFY2(decodeCommand(line) == command, line.c_str());
        }
    }

    void eventsReadBack() {
        const PragmaList pragmas{{"journal_mode", "wal"}, {"cache_size", -2000}, {"mmap_size", std::nullopt}};
        for (const Event& event : std::vector<Event>{
                 Hello{7}, Environment{"1", "3.40.1", "id", {"THREADSAFE=1"}, "cpu", 2, 1LL << 40, "Linux", "ext4"},
                 Progress{Phase::Building, 0.1}, Configured{{{pragmas}, {pragmas, {}}}},
                 Sample{200ms, {{tallyWithEveryField(), 3s, 1ms, {tallyWithEveryField()}, {{1, 2}}}, {}}, 1LL << 33},
                 WalTruncated{5}, Done{Ending::DiskLimit, {{"rows", "posts", 2, 1}}}, Failed{{"no\nroom"}, true}}) {
            const std::string line = encode(event);
            QCOMPARE(line.find('\n'), line.size() - 1);
            QVERIFY2(decodeEvent(line) == event, line.c_str());
        }
    }

    void aRefusalKeepsItsPartsAcrossThePipe() {
        const InputError sent(Place{"shop.toml", 11}.within("SELECT\n:a", 7), R"(operation "a: b")", "no: room");
        QCOMPARE(sent.what(), R"(shop.toml:12: operation "a: b": no: room)");
        try {
            std::get<Failed>(decodeEvent(encode(Failed{sent.message(), true}))).raise();
        } catch (const InputError& received) {
            QCOMPARE(received.what(), sent.what());
            QCOMPARE(received.message().place.line, 12);
            QVERIFY(received.message().reason == "no: room");
        }
    }

    void aMessageLeavesOutItsEmptyParts() {
        QCOMPARE(InputError({"a.toml"}, {}, "why").what(), "a.toml: why");
        QCOMPARE(InputError({.line = 3}, "what", "why").what(), "line 3: what: why");
        QCOMPARE(InputError(Place{"a.toml"}.within("\n", 1), {}, "why").what(), "why");
    }

    void anythingElseIsRefused() {
        for (const char* line : {"", "hello", "[]", "{}", R"({"sample":{}})", R"({"hello":{"protocol":"x"}})"}) {
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, decodeEvent(line));
        }
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, decodeCommand(encode(Hello{})));
    }

    void talliesAddUpByCodeAndStep() {
        Tally total = tallyWithEveryField();
        total += tallyWithEveryField();
        total += Tally{.failures = {{"SQLITE_BUSY_SNAPSHOT", Step::Statement, 1, {}, 1ms}}};
        QCOMPARE(std::ssize(total.failures), 3);
        QCOMPARE(total.failures[0], (Failures{"SQLITE_BUSY_SNAPSHOT", Step::Commit, 8, {}, 10ms}));
        QCOMPARE(total.errors(), 21);
        QCOMPARE(total.busyErrors(), 9);
        QCOMPARE(total.latency.count(), 4);
    }

    void aTablePairsByKeyAndNotByPosition() {
        enum class Size { Small, Medium, Large };
        constexpr EnumNames<Size> names{{Size::Large, "l"}, {Size::Small, "s"}, {Size::Medium, "m"}};
        static_assert(enumSize<Size>() == 3);
        QCOMPARE(names[Size::Large], "l");
        QVERIFY(names.find("m") == Size::Medium);
        QVERIFY(!names.find("xl"));
    }

    void theNumbersInStoredLanesStay() {
        using enum HeldLock;
        using enum LaneState;
        QVERIFY(std::ranges::equal(enumValues<HeldLock>(), std::array{None, Shared, Reserved, Pending, Exclusive,
                                                                      WalWrite, WalCheckpoint, WalRead}));
        QVERIFY(std::ranges::equal(enumValues<LaneState>(),
                                   std::array{Idle, Reading, Writing, Syncing, Checkpointing, Waiting}));
    }

    void anEngineRunsItsOwnDialectOrTheCommonSql() {
        const Job sent{.trial = {.operations = {{.sql = {{"common"}}, .dialectSql = {{"postgres_sql", {{"own"}}}}}}}};
        const OperationSpec operation = std::get<Job>(decodeCommand(encode(sent))).trial.operations.at(0);
        std::string texts;
        for (const Engine engine : enumValues<Engine>()) {
            QVERIFY(engineWithId(descriptorOf(engine).id) == engine);
            texts += std::string(descriptorOf(engine).id) + ":" + operation.sqlFor(engine).at(0).text + " ";
        }
        QCOMPARE(texts, "sqlite:common postgres-socket:own postgres-tcp:own duckdb:common "s);
    }
};

const RegisterSuite<MessagesTest> messagesTest;

} // namespace pragmascope::test

#include "messages_test.moc"
