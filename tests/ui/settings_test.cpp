#include "core/experiment/cell.h"
#include "core/experiment/presets.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/widgets/controls.h"

#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace pragmascope::test {

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void pickingSeveralValuesComparesThem() {
        WindowDriver driver;
        const Experiment original = driver.page().experiment();
        QCOMPARE(driver.tableText(1, "Published"), "2,792");

        driver.click("pragmas.mmap_size/0");
        QCOMPARE(cellsOf(driver.page().experiment()).size(), 12U);
        QCOMPARE(driver.tableText(3, ""), "WAL · 1k/s · mmap off");
        QCOMPARE(driver.tableText(2, "Published"), "2,792");
        QCOMPARE(driver.tableText(3, "Published"), "–");

        driver.click("pragmas.mmap_size/256MiB");
        QCOMPARE(driver.tableText(1, "Published"), "");
        driver.click("pragmas.mmap_size/0"); // The last value stays.
        QVERIFY(driver.find<QPushButton>("pragmas.mmap_size/0").isChecked());

        driver.click("pragmas.mmap_size/256MiB");
        driver.click("pragmas.mmap_size/0");
        QVERIFY(driver.page().experiment() == original);
    }

    void aTypedValueBecomesAChipAndABadOneAnError() {
        WindowDriver driver;
        driver.click("groups.writer.rate/more");
        driver.type("groups.writer.rate", "1,000");
        VERIFY_CONTAINS(driver.textOf("groups.writer.rate/error").toStdString(), "ambiguous");
        QCOMPARE(cellsOf(driver.page().experiment()).size(), 6U);

        driver.type("groups.writer.rate", "2.5k");
        QVERIFY(driver.find<QPushButton>("groups.writer.rate/2500").isChecked());
        QVERIFY(!driver.shows("groups.writer.rate/error"));
        QCOMPARE(cellsOf(driver.page().experiment()).size(), 8U);
    }

    void aLimitIsRefusedWhereItWasPassed() {
        WindowDriver driver;
        driver.click("groups.readers.threads/more");
        driver.type("groups.readers.threads", "1024");
        VERIFY_CONTAINS(driver.textOf("groups.readers.threads/error").toStdString(), "limit is 1,024");
        QCOMPARE(driver.page().experiment().valuesOf(keyNamed("groups.readers.threads")), Values{std::int64_t{7}});
    }

    void everySettingHasARowWithItsHelp() {
        WindowDriver driver;
        driver.click("moreSettings");
        for (const Key& key : allKeys(driver.page().experiment().groups)) {
            const auto labels = driver.find(qt(key.text())).findChildren<QLabel*>();
            QVERIFY(std::ranges::any_of(
                labels, [&](QLabel* label) { return label->text().startsWith(qt(key.setting->help)); }));
        }
        driver.click("run.rounds/3");
        QCOMPARE(driver.page().experiment().rounds(), 3);
        for (const QAbstractButton* button : driver.window().findChildren<QPushButton*>()) {
            QVERIFY2(!button->accessibleName().isEmpty(), qPrintable(button->text()));
        }
    }

    void presetsAreChosenFromTheList() {
        WindowDriver driver;
        QTest::keyClick(&driver.find("experiment"), Qt::Key_Down);
        QVERIFY(driver.page().experiment() == allPresets()[1].read());
        QCOMPARE(driver.textOf("headline"), qt(allPresets()[1].read().question));
    }

    void aSavedExperimentOpensTheSame() {
        const TemporaryFolder folder;
        Experiment saved;
        {
            WindowDriver driver;
            driver.click("pragmas.synchronous/full");
            driver.click("save");
            driver.answerFileDialog(qt((folder / "mine é").string()));
            saved = driver.page().experiment();
        }
        WindowDriver driver;
        driver.click("open");
        driver.answerFileDialog(qt((folder / "mine é.toml").string()));
        QCOMPARE(driver.page().experiment().axes, saved.axes);
        QCOMPARE(driver.page().experiment().published, saved.published);
        QVERIFY(driver.find<QPushButton>("pragmas.synchronous/full").isChecked());
    }

    void aBadFileIsExplainedAndChangesNothing() {
        const TemporaryFolder folder;
        writeFile(folder / "bad.toml", "[dataset]\nname = \"chirp\"\n[pragmas]\njornal_mode = \"wal\"\n");
        WindowDriver driver;
        driver.click("open");
        driver.answerFileDialog(qt((folder / "bad.toml").string()));
        VERIFY_CONTAINS(driver.textOf("bannerMessage").toStdString(), "bad.toml:4: unknown setting");
        QVERIFY(driver.page().experiment() == allPresets().front().read());
    }

    void aFilesTextStaysText() {
        Experiment experiment = smallExperiment();
        experiment.question = "<b>x</b> & y";
        WindowDriver driver(experiment);
        QCOMPARE(driver.textOf("headline"), "<b>x</b> & y");
        QCOMPARE(driver.find<QLabel>("headline").textFormat(), Qt::PlainText);
    }

    void theThemeCanBeChosenAndIsRemembered() {
        const auto choose = [](WindowDriver& driver, int entry) {
            driver.find<QToolButton>("theme").menu()->actions().at(entry)->trigger();
        };
        {
            WindowDriver driver;
            choose(driver, 2);
        }
        WindowDriver driver;
        QCOMPARE(driver.window().grab().toImage().pixelColor(2, 300), Theme::dark().surface);
        choose(driver, 0);
        QCOMPARE(driver.window().grab().toImage().pixelColor(2, 300), Theme::light().surface);
    }
};

const RegisterSuite<SettingsTest> registered;

} // namespace pragmascope::test

#include "settings_test.moc"
