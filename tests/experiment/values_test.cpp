#include "core/settings/value_parsing.h"
#include "core/settings/value_text.h"
#include "tests/experiment/random_values.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"

namespace pragmascope::test {
namespace {

void addRow(const char* key, const char* typed, const char* expected) {
    QTest::addRow("%s=%s", key, typed) << QByteArray(key) << QByteArray(typed) << QByteArray(expected);
}

void addColumns() {
    for (const char* name : {"key", "typed", "expected"}) {
        QTest::addColumn<QByteArray>(name);
    }
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private slots:
    void takesWhatPeopleType_data() {
        addColumns();
        addRow("pragmas.journal_mode", " Wal ", "wal");
        addRow("pragmas.journal_mode", "default", "default");
        addRow("pragmas.foreign_keys", "ON", "true");
        addRow("pragmas.foreign_keys", "1", "true");
        addRow("pragmas.foreign_keys", "False", "false");
        addRow("pragmas.synchronous", "1", "normal");
        addRow("pragmas.synchronous", "false", "off");
        addRow("pragmas.secure_delete", "true", "on");
        addRow("pragmas.auto_vacuum", "2", "incremental");
        addRow("pragmas.mmap_size", "256MB", "256MB");
        addRow("pragmas.mmap_size", "256 MiB", "256MiB");
        addRow("pragmas.mmap_size", "268435456", "256MiB");
        addRow("pragmas.mmap_size", "1.5gib", "1536MiB");
        addRow("pragmas.mmap_size", "off", "0");
        addRow("pragmas.cache_size", "2000", "2000");
        addRow("pragmas.cache_size", "-64k", "-64000");
        addRow("pragmas.cache_size", "64MiB", "-65536");
        addRow("pragmas.page_size", "8KiB", "8192");
        addRow("pragmas.busy_timeout", "5s", "5000");
        addRow("pragmas.busy_timeout", "5000ms", "5000");
        addRow("pragmas.journal_size_limit", "-1", "-1");
        addRow("groups.writer.rate", "1k", "1000");
        addRow("groups.writer.rate", "1.1k/s", "1100");
        addRow("groups.writer.rate", "1_000", "1000");
        addRow("groups.writer.rate", "MAX", "max");
        addRow("run.duration", "5000ms", "5s");
        addRow("run.duration", "1.5 min", "90s");
        addRow("run.duration", "10000us", "10ms");
        addRow("run.duration", "24h", "24h");
        addRow("run.warmup", "0", "0s");
    }

    void takesWhatPeopleType() {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, typed);
        QFETCH(QByteArray, expected);
        const Key parsed = keyNamed(key.data());
        QCOMPARE(canonicalText(*parsed.setting, parseValue(parsed, typed.data())), expected.toStdString());
    }

    void refusesWithAdvice_data() {
        addColumns();
        addRow("pragmas.journal_mode", "wall", "did you mean \"wal\"");
        addRow("pragmas.journal_mode", "0", "unknown value");
        addRow("pragmas.foreign_keys", "ture", "did you mean \"true\"");
        addRow("pragmas.page_size", "4000", "did you mean 4096");
        addRow("pragmas.mmap_size", "256 MiBs", "256MiB");
        addRow("pragmas.mmap_size", "-1", "limit");
        addRow("pragmas.cache_size", "-64MiB", "cannot read");
        addRow("pragmas.busy_timeout", "0.5ms", "whole number of milliseconds");
        addRow("pragmas.journal_size_limit", "off", "cannot read");
        addRow("groups.writer.rate", "1,000", "ambiguous");
        addRow("groups.writer.rate", "-5", "limit");
        addRow("groups.writer.rate", "nan", "cannot read");
        addRow("groups.writer.rate", "1e308k", "limit");
        addRow("groups.writer.rate", "", "cannot read");
        addRow("groups.readers.threads", "1025", "1 to 1,024");
        addRow("groups.readers.threads", "1.5", "whole number");
        addRow("run.duration", "5", "with its unit");
        addRow("run.duration", "25h", "24 h");
        addRow("run.rounds", "101", "1 to 100");
    }

    void refusesWithAdvice() {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, typed);
        QFETCH(QByteArray, expected);
        const std::string refusal = refusalOf([&] { parseValue(keyNamed(key.data()), typed.data()); });
        VERIFY_CONTAINS(refusal, key.data());
        VERIFY_CONTAINS(refusal, expected.data());
    }

    void aListMustNotLookLikeOneNumber() {
        const Key rate = keyNamed("groups.writer.rate");
        for (const char* text : {"1,000", "10,500/s", "0,1,000,max", "1,000,000"}) {
            VERIFY_CONTAINS(refusalOf([&] { parseValueList(rate, text); }), "ambiguous");
        }
        QCOMPARE(parseValueList(rate, "0,100"), (Values{0.0, 100.0}));
        QCOMPARE(parseValueList(rate, "10, 500"), (Values{10.0, 500.0}));
        QCOMPARE(parseValueList(rate, "10,100,1000,max"), (Values{10.0, 100.0, 1000.0, "max"}));
    }

    void canonicalTextReadsBackForEverySetting() {
        Random random(1);
        for (const Key& key : allKeys(std::vector{"writer"s})) {
            for (int i = 0; i < 200; ++i) {
                const Value value = randomValue(key, random);
                const std::string text = canonicalText(*key.setting, value);
                QVERIFY2(parseValue(key, text) == value, (key.text() + "=" + text).c_str());
                QVERIFY(!labelText(key, value).empty());
            }
        }
    }

    void everySettingHasHelpAndValidSuggestions() {
        for (const Key& key : allKeys(std::vector{"writer"s})) {
            QVERIFY2(key.setting->help.ends_with('.'), key.text().c_str());
            for (const std::string_view suggestion : key.setting->suggestions) {
                QCOMPARE(refusalOf([&] { parseValue(key, suggestion); }), "accepted"s);
            }
        }
    }

    void labelsStandAlone_data() {
        addColumns();
        addRow("pragmas.journal_mode", "wal", "WAL");
        addRow("pragmas.journal_mode", "off", "journal OFF");
        addRow("pragmas.mmap_size", "0", "mmap off");
        addRow("pragmas.mmap_size", "256MiB", "mmap 256 MiB");
        addRow("pragmas.cache_size", "-64000", "cache 62.5 MiB");
        addRow("pragmas.cache_size", "-2000", "cache 2 MiB");
        addRow("pragmas.cache_size", "-2048", "cache 2.00 MiB");
        addRow("pragmas.journal_size_limit", "27103364", "journal limit 25.8 MiB");
        addRow("pragmas.busy_timeout", "1500", "timeout 1.5 s");
        addRow("pragmas.busy_timeout", "1001", "timeout 1001 ms");
        addRow("pragmas.busy_timeout", "5000", "timeout 5 s");
        addRow("groups.readers.threads", "1", "1 reader");
        addRow("groups.writer.rate", "0", "no writer");
        addRow("groups.writer.rate", "2500", "2,500 writes/s");
        addRow("groups.writer.rate", "max", "full-speed writer");
    }

    void labelsStandAlone() {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, typed);
        QFETCH(QByteArray, expected);
        const Key parsed = keyNamed(key.data());
        QCOMPARE(labelText(parsed, parseValue(parsed, typed.data())), expected.toStdString());
    }
};

const RegisterSuite<ValuesTest> valuesTest;

} // namespace pragmascope::test

#include "values_test.moc"
