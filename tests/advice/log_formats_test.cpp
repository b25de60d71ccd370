// Each framework's log is read as it is printed, and behind the prefixes that other programs add.

#include "core/sql/query_log.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "core/support/text_file.h"
#include "tests/support/checks.h"

// moc cannot read raw strings with unpaired quotes.
#ifndef Q_MOC_RUN
#include "tests/advice/log_samples.h"
#endif

namespace pragmascope::test {
namespace {

std::string summaryOfLog(std::string_view text) {
    const QueryLog log = readQueryLog(text);
    const std::string statements = QString::fromStdString(joined(log.statements, " | ")).simplified().toStdString();
    return joined(std::array{std::string(nameOf(log.format)) + ":", statements, joined(log.notes, " ")}, " ");
}

} // namespace

class LogFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void samplesAreRead_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QByteArray>("expected");
        for (const LogSample& sample : logSamples()) {
            QTest::newRow(sample.name) << QByteArray(sample.log) << QByteArray(sample.expected);
        }
    }

    void samplesAreRead() {
        QFETCH(QByteArray, log);
        QFETCH(QByteArray, expected);
        for (const std::string prefix : {"", "web-1  | ", "\x1b[36m10:00:00 web.1  |\x1b[0m ",
                                         "Jan 01 10:00:00 host app[712]: ", "2025-01-01T10:00:00.123456789Z ",
                                         "web-1  | 2025-01-01T10:00:00.123456789Z "}) {
            const std::string wrapped = replaceAll(log.toStdString(), "\n", "\n" + prefix);
            QCOMPARE(summaryOfLog(prefix + wrapped), expected.toStdString());
        }
    }

    void anotherContainersLinesMayComeBetween() {
        const QueryLog log = readQueryLog("a-1 | prisma:query DELETE FROM t\nb-1 | prisma:query SELECT 1\n"
                                          "a-1 | WHERE id = 1\ndb  | ready\na-1 | prisma:query SELECT 2\n");
        QCOMPARE(joined(log.statements, " | "), "DELETE FROM t\nWHERE id = 1 | SELECT 1 | SELECT 2"s);
        QCOMPARE(joined(log.workers, " ", &LogWorker::name), "a-1 b-1 a-1"s);
        QCOMPARE(log.lines, (std::vector<std::int64_t>{1, 2, 5}));
    }

    void damagedLogsAreTakenOrRefused() {
        Random random(1);
        for (int count = 0; count < 3000; ++count) {
            std::string log = logSamples()[count % logSamples().size()].log;
            for (int damage = 0; damage < 3; ++damage) {
                log.erase(random.next() % log.size(), random.next() % 12);
            }
            refusalOf([&] { return readQueryLog(log.substr(0, 1 + random.next() % (2 * log.size()))); });
        }
    }
};

const RegisterSuite<LogFormatsTest> logFormatsTest;

} // namespace pragmascope::test

#include "log_formats_test.moc"
