#include "core/experiment/cell.h"
#include "core/experiment/plan.h"
#include "core/experiment_files/presets.h"
#include "core/experiment_files/profile_reader.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMenu>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>

#include <algorithm>

namespace pragmascope::test {
namespace {

Experiment withVariants() {
    return readExperiment(R"(
        dataset = { name = "chirp", scale = 0.001 }
        chips = ["groups.writer.do", "groups.writer.begin", "groups.writer.stop"]
        groups.writer = { do = "post" }
        variants = [{ name = "Lazy" }, { name = "Eager, too", set = { "groups.writer.begin" = "immediate" } }]
    )",
                          "variants");
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void pickingSeveralValuesComparesThem() {
        WindowDriver driver;
        const Experiment original = driver.page().experiment();
        QCOMPARE(driver.tableText(1, "Published"), "2,792");

        driver.click("pragmas.mmap_size/0");
        QCOMPARE(cellsOf(driver.page().experiment()).size(), 12U);
        QCOMPARE(driver.tableText(3, ""), "WAL · 1,000 writes/s · mmap off");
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
        const std::vector<std::string> groups{"readers"};
        for (const char* section :
             {"run", "dataset", "pragmas", "group_defaults", "groups.readers", "groups.readers.pragmas"}) {
            driver.click(QString("section:") + section);
        }
        for (const Key& key : allKeys(groups)) {
            const bool isTheEditors = key.setting->kind == Kind::Sql || key.setting->kind == Kind::Path;
            if (isTheEditors || (key.group == groupDefaults && key.setting->section == Section::Pragmas)) {
                continue;
            }
            const auto labels = driver.find(qt(key.text())).findChildren<QLabel*>();
            QVERIFY(std::ranges::any_of(
                labels, [&](QLabel* label) { return label->text().startsWith(qt(key.setting->help)); }));
        }
        driver.click("run.rounds/3");
        QCOMPARE(driver.page().experiment().rounds(), 3);
        for (const QAbstractButton* button : driver.window().findChildren<QPushButton*>()) {
            // A button that is hidden until it has something to say gets its name then.
            QVERIFY2(button->isHidden() || !button->accessibleName().isEmpty(), qPrintable(button->objectName()));
        }
    }

    void aSettingIsFoundByNameAndShownUpFrontOnceVaried() {
        WindowDriver driver;
        driver.click("moreSettings");
        driver.write("findSetting", "writer hold");
        QVERIFY(driver.shows("groups.writer.hold") && !driver.shows("groups.readers.hold") &&
                !driver.shows("section:run"));
        driver.click("groups.writer.hold/more");
        driver.type("groups.writer.hold", "1ms, 2ms");
        QCOMPARE(driver.page().experiment().valuesOf(keyNamed("groups.writer.hold")),
                 (Values{Duration(1ms), Duration(2ms)}));
        driver.click("moreSettings");
        QVERIFY(!driver.shows("findSetting") && driver.find<QPushButton>("groups.writer.hold/2ms").isChecked());
    }

    void variantsAndMixesAreChips() {
        WindowDriver driver(withVariants());
        driver.click("variant/Lazy");
        QCOMPARE(driver.page().experiment().valuesOf(Key::variant()), Values{"Eager, too"});
        driver.click("variant/Lazy");
        QVERIFY(driver.page().experiment() == withVariants());

        driver.click("groups.writer.begin/exclusive");
        QCOMPARE(driver.page().experiment().valuesOf(keyNamed("groups.writer.begin")), Values{"exclusive"});
        driver.click("groups.writer.begin/reset");
        QVERIFY(driver.page().experiment() == withVariants());

        QCOMPARE(driver.textOf("groups.writer.stop/default"), qt(keyNamed("groups.writer.stop").setting->unsetText));
        driver.click("groups.writer.do/more");
        driver.type("groups.writer.do", "timeline = 3, post = 1");
        QCOMPARE(driver.textOf("groups.writer.do/{ timeline = 3, post = 1 }"), "75% timeline + 25% post");
        driver.click("groups.writer.do/post");
        QCOMPARE(cellsOf(driver.page().experiment()).size(), 4U);
    }

    void aProfileCanBePickedAndTakenBack() {
        WindowDriver driver;
        const Experiment original = driver.page().experiment();
        const Profile& profile = allProfiles().front();
        Experiment adopted = original;
        adopted.adopt(profile);
        driver.click("pragmas.synchronous/full");
        driver.select("profile", qt(profile.title));
        QVERIFY(driver.page().experiment() == adopted);
        driver.select("profile", "None");
        QVERIFY(driver.page().experiment() == original);
    }

    void theGalleryHasEveryPresetWithItsRunningTime() {
        WindowDriver driver;
        QVERIFY(!driver.window().findChild<QWidget*>("gallery")); // Start-up does not wait for it.
        driver.click("experiment");
        for (const Preset& preset : allPresets()) {
            QVERIFY(driver.textOf("card:" + qt(preset.name) + "/size").startsWith(qt(describeSize(preset.read()))));
        }
        const Experiment last = allPresets().back().read();
        driver.click("card:" + qt(allPresets().back().name));
        QVERIFY(driver.page().experiment() == last);
        QCOMPARE(driver.textOf("headline"), qt(last.question));
        QVERIFY(driver.shows("explanation") && !driver.shows("gallery"));
    }

    void theGalleryIsSearchedAndLeftFromTheKeyboard() {
        WindowDriver driver;
        QTest::keyClick(&driver.window(), Qt::Key_K, Qt::ControlModifier);
        WindowDriver::waitUntil([&] { return driver.shows("gallery"); });
        driver.write("search", "no such words");
        QVERIFY(driver.textOf("count").startsWith("Nothing matches"));
        WindowDriver::press(Qt::Key_Return);
        driver.write("search", "sleep HANDLER timelines social"); // Only in its explanation.
        QVERIFY(driver.shows("card:wal-vs-delete") && !driver.shows("card:mmap-cliff"));
        driver.write("search", "mmap-cliff");
        WindowDriver::press(Qt::Key_Down);
        QVERIFY(QApplication::focusWidget()->objectName().startsWith("card:"));
        WindowDriver::press(Qt::Key_Up);
        WindowDriver::press(Qt::Key_Return);
        QVERIFY(driver.page().experiment() == loadExperiment("mmap-cliff"));

        driver.click("experiment");
        QCOMPARE(driver.textOf("search"), "");
        WindowDriver::press(Qt::Key_Escape);
        QVERIFY(driver.shows("headline"));
    }

    void tabFollowsTheLayoutWhateverWasMadeFirst() {
        WindowDriver driver;
        driver.click("groups.writer.rate/more");
        driver.type("groups.writer.rate", "5");
        driver.find("groups.writer.rate/0").setFocus();
        WindowDriver::press(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget(), &driver.find("groups.writer.rate/5"));
        driver.find("save").setFocus();
        WindowDriver::press(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget(), &driver.find("pragmas.journal_mode/help"));
    }

    void aSavedExperimentOpensTheSame() {
        const TemporaryFolder folder;
        Experiment saved;
        {
            WindowDriver driver;
            driver.click("pragmas.synchronous/full");
            driver.click("save");
            driver.answerFileDialog(qt((folder / "mine é").string()));
            driver.waitForText("bannerMessage", "Saved");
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
        experiment.about = "<b>x</b>\n\n![y](file:///y.png)";
        experiment.title = "A title that is much too long for one line of the panel";
        WindowDriver driver(experiment);
        QCOMPARE(driver.textOf("explanation"), "<b>x</b>\n! y");
        QVERIFY(driver.find<QTextBrowser>("explanation").document()->begin().blockFormat().bottomMargin() > 0);
        const auto& title = driver.find<QLabel>("experiment/title");
        QVERIFY(title.height() >= title.heightForWidth(title.width()));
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

const RegisterSuite<SettingsTest> settingsTest;

} // namespace pragmascope::test

#include "settings_test.moc"
