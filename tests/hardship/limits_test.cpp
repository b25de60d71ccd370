#include "tests/app/program.h"

#include <sys/resource.h>

namespace pragmascope::test {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

// Processor time, so that a busy machine changes nothing. Runners inherit both caps.
void capMemoryAndTime() {
    const rlimit memory{400 * mebibyte, 400 * mebibyte};
    const rlimit seconds{20, 20};
    setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CPU, &seconds);
}

std::string experimentWith(const std::string& lines) {
    return "[dataset]\nsql = 'CREATE TABLE t(n)'\n[operations.add]\nsql = 'INSERT INTO t VALUES (:n)'\n" + lines +
           (lines.starts_with("params") ? "" : "\n[operations.add.params]\nn = 'uniform(1, 9)'") +
           "\n[groups.g]\ndo = 'add'\n";
}

std::string varying(int values) {
    std::string list;
    for (int value = 1; value <= values; ++value) {
        list.append(std::to_string(value)).append(", ");
    }
    return experimentWith("[vary]\n'pragmas.busy_timeout' = [" + list + "]");
}

std::string paddedTo(std::size_t bytes, const std::string& text) {
    return text + "#" + std::string(bytes - text.size() - 2, 'x') + "\n";
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void eachLimitIsReachedAndThenRefused_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("atTheLimit");
        QTest::addColumn<QByteArray>("pastIt");
        QTest::addColumn<QString>("named");
        const auto add = [](const char* name, const char* command, const std::string& at, const std::string& past,
                            const char* named) {
            QTest::newRow(name) << command << QByteArray::fromStdString(at) << QByteArray::fromStdString(past) << named;
        };
        const auto addSetting = [&](const char* name, const std::string& key, const char* at, const char* past,
                                    const char* named) {
            add(name, "check", experimentWith(key + " = " + at), experimentWith(key + " = " + past), named);
        };
        addSetting("threads", "[group_defaults]\nthreads", "1024", "1025", "1,024");
        addSetting("rounds", "[run]\nrounds", "100", "101", "100");
        addSetting("duration", "[run]\nduration", "'24h'", "'1441min'", "24 h");
        addSetting("value", "params.n", "'blob(64MiB)'", "'blob(67108865)'", "64 MiB");
        add("cells", "check", varying(256), varying(257), "256");
        add("many more cells", "check", varying(2), varying(100'000), "256");
        const std::string plain = experimentWith("");
        add("experiment", "check", paddedTo(mebibyte, plain), paddedTo(mebibyte + 1, plain), "1 MiB");
        add("script", "sandbox", paddedTo(mebibyte, "A: SELECT 1\n"), paddedTo(mebibyte + 1, "A: SELECT 1\n"), "1 MiB");
        add("nested lists", "check", plain, "title = " + std::string(500'000, '['), "64");
        std::string keys;
        for (int depth = 0; depth < 400'000; ++depth) {
            keys += "a.";
        }
        add("nested keys", "check", plain, keys + "a = 1", "64");
    }

    void eachLimitIsReachedAndThenRefused() {
        QFETCH(const QString, command);
        QFETCH(const QByteArray, atTheLimit);
        QFETCH(const QByteArray, pastIt);
        QFETCH(const QString, named);
        const TemporaryFolder folder;
        writeFile(folder / "at", atTheLimit.toStdString());
        writeFile(folder / "past", pastIt.toStdString());
        Program reached({command, (folder / "at").c_str()}, {}, capMemoryAndTime);
        QVERIFY2(reached.exitCode() == 0, reached.messages().c_str());
        Program refused({command, (folder / "past").c_str()}, {}, capMemoryAndTime);
        QCOMPARE(refused.exitCode(), 2);
        VERIFY_CONTAINS(refused.messages(), named.toStdString());
    }

    void resultsAndDatasetsHaveLimitsToo() {
        const TemporaryFolder folder;
        writeFile(folder / "large.json", "{");
        std::filesystem::resize_file(folder / "large.json", 256 * mebibyte + 1);
        writeFile(folder / "deep.json", R"({"format": 1, "cells": )" + std::string(5'000'000, '['));
        for (const auto& [arguments, named] : std::vector<std::pair<QStringList, std::string>>{
                 {{"export", (folder / "large.json").c_str()}, "256 MiB"},
                 {{"export", (folder / "deep.json").c_str()}, "64"},
                 {{"check", "/dev/zero"}, "1 MiB"},
                 {{"sandbox", "/dev/zero"}, "1 MiB"},
                 {quickRun({"--set", "dataset.scale=100000"}), "dataset.scale"}}) {
            Program refused(arguments, {}, capMemoryAndTime);
            QCOMPARE(refused.exitCode(), 2);
            VERIFY_CONTAINS(refused.messages(), named);
        }
    }
};

const RegisterSuite<LimitsTest> limitsTest;

} // namespace pragmascope::test

#include "limits_test.moc"
