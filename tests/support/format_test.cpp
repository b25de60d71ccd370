#include "core/support/format.h"
#include "core/support/random.h"
#include "core/support/spelling.h"
#include "tests/support/checks.h"

#include <cmath>

namespace pragmascope::test {

class FormatTest : public QObject {
    Q_OBJECT

private slots:
    void filesAndKeysKeepTheirSpellingAtTheStartOfASentence() {
        for (const std::string kept : {"bad.json: it is empty", "run.rounds must be whole", "p99 rose", ""}) {
            QCOMPARE(capitalised(kept), kept);
        }
        QCOMPARE(capitalised("stopped. See a.txt"), "Stopped. See a.txt"s);
    }

    void groupsCounts() {
        QCOMPARE(formatCount(999), "999"s);
        QCOMPARE(formatCount(17581), "17,581"s);
        QCOMPARE(formatCount(-123456), "-123,456"s);
        QCOMPARE(formatCount(1, "core"), "1 core"s);
        QCOMPARE(formatCount(0, "core"), "0 cores"s);
    }

    void keepsThreeDigits() {
        QCOMPARE(formatNumber(3491), "3,490"s);
        QCOMPARE(formatNumber(16.84), "16.8"s);
        QCOMPARE(formatNumber(0.000043), "0.000043"s);
        QCOMPARE(formatNumber(17), "17"s);
        QCOMPARE(formatNumber(17, Zeros::Keep), "17.0"s);
        QCOMPARE(formatNumber(99.96, Zeros::Keep), "100"s);
        QCOMPARE(formatShare(0.736), "74%"s);
    }

    void whatIsNoNumberIsADash() {
        for (const double value : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
            QCOMPARE(formatNumber(value), "–"s);
            QVERIFY(formatCompact(value).starts_with("–"));
        }
    }

    void roundsBeforePickingTheUnit() {
        QCOMPARE(formatDuration(999700ns, Zeros::Keep), "1.00 ms"s);
        QCOMPARE(formatDuration(999400ns), "999 µs"s);
        QCOMPARE(formatDuration(0s), "0 s"s);
        QCOMPARE(formatDuration(90s), "90 s"s);
        QCOMPARE(formatDuration(150s), "2.5 min"s);
        QCOMPARE(formatDuration(24h), "24 h"s);
        QCOMPARE(formatBytes(512, Zeros::Keep), "512 B"s);
        QCOMPARE(formatBytes(999999), "1 MB"s);
        QCOMPARE(formatCompact(2500), "2.5k"s);
    }

    void numbersStayCloseAndExactOnesReadBack() {
        Random random(1);
        for (int i = 0; i < 2000; ++i) {
            const double value = std::pow(10.0, static_cast<double>(random.between(-9000, 12000)) / 1000);
            const QString shown = QString::fromStdString(formatNumber(value)).remove(',');
            QVERIFY2(!shown.contains('e') && std::abs(shown.toDouble() / value - 1) <= 0.005, qPrintable(shown));
            QVERIFY(QString::fromStdString(formatExact(value)).toDouble() == value);
        }
    }
};

const RegisterSuite<FormatTest> formatTest;

} // namespace pragmascope::test

#include "format_test.moc"
