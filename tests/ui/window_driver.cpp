#include "tests/ui/window_driver.h"

#include "core/experiment_files/presets.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>

#include <algorithm>
#include <functional>

namespace pragmascope::test {
namespace {

template <class Widget>
Widget* firstVisible(const QWidget& parent, const QString& name = {}) {
    const QList<Widget*> found = parent.findChildren<Widget*>(name);
    const auto visible = std::ranges::find_if(found, &QWidget::isVisible);
    return visible == found.end() ? nullptr : *visible;
}

// Without its mnemonic and its key.
QString plainTextOf(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().section('\t', 0, 0).replace(mnemonic, "\\1");
}

QAction* entryIn(const QWidget& menu, const QString& beginning) {
    for (QAction* action : menu.actions()) {
        if (plainTextOf(*action).startsWith(beginning)) {
            return action;
        }
    }
    qWarning() << "No menu offers" << beginning;
    throw std::runtime_error("missing entry");
}

} // namespace

Experiment quickHeadline(const Overrides& overrides) {
    return overridden(
        overridden(allPresets().front().read(), {"dataset.scale=0.001", "run.duration=200ms", "run.warmup=0"}),
        overrides);
}

WindowDriver::WindowDriver(const std::optional<Experiment>& experiment) : window_({}, themes_) {
    if (experiment) {
        page().setExperiment(*experiment);
    }
    window_.showNormal();
    window_.resize(1280, 720);
    waitUntil([this] { return window_.isActiveWindow(); });
}

QWidget* WindowDriver::lookUp(const QString& path) {
    QCoreApplication::processEvents(); // Lets new widgets be shown and laid out.
    QWidget* widget = &window_;
    for (const QString& name : path.split('/')) {
        widget = widget ? firstVisible<QWidget>(*widget, name) : nullptr;
    }
    return widget;
}

QWidget& WindowDriver::findWidget(const QString& path) {
    QWidget* widget = lookUp(path);
    if (!widget) {
        qWarning() << "The window shows no" << path;
        throw std::runtime_error("missing widget");
    }
    return *widget;
}

void WindowDriver::click(const QString& path) {
    QTest::mouseClick(&findWidget(path), Qt::LeftButton);
}

void WindowDriver::type(const QString& path, const QString& text) {
    auto* field = qobject_cast<QLineEdit*>(&findWidget(path));
    field = field ? field : firstVisible<QLineEdit>(findWidget(path));
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void WindowDriver::write(const QString& path, const QString& text) {
    QWidget& field = findWidget(path);
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    for (const QChar character : text) {
        character == '\n' ? QTest::keyClick(&field, Qt::Key_Return) : QTest::keyClicks(&field, character);
    }
}

void WindowDriver::select(const QString& comboBoxPath, const QString& text) {
    auto& box = find<QComboBox>(comboBoxPath);
    const int wanted = box.findText(text);
    if (wanted < 0) {
        qWarning() << comboBoxPath << "does not offer" << text;
        throw std::runtime_error("missing choice");
    }
    for (int steps = std::abs(wanted - box.currentIndex()); steps > 0; --steps) {
        QTest::keyClick(&box, wanted > box.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }
}

void WindowDriver::chooseFromMenu(const QString& buttonPath, const QString& entry) {
    QMenu* menu = find<QPushButton>(buttonPath).menu();
    // The click returns only once the menu has closed.
    QObject::connect(
        menu, &QMenu::aboutToShow, menu,
        [menu, entry] {
            const auto offered = menu->actions();
            const auto chosen =
                std::ranges::find_if(offered, [&](QAction* each) { return plainTextOf(*each).startsWith(entry); });
            QTest::mouseClick(menu, Qt::LeftButton, {},
                              chosen == offered.end() ? QPoint(-9, -9) : menu->actionGeometry(*chosen).center());
        },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    click(buttonPath);
    waitUntil([menu] { return !menu->isVisible(); });
    entryIn(*menu, entry);
}

void WindowDriver::chooseByRightClick(const QString& path, QPoint point, const QString& entry) {
    QWidget& widget = findWidget(path);
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
    QApplication::sendEvent(&widget, &event);
    auto& menu = find<QMenu>("chartContextMenu");
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(entryIn(menu, entry)).center());
}

QMenu& WindowDriver::openMenu(const QString& title) {
    auto& bar = find<QMenuBar>("menus");
    QAction* heading = entryIn(bar, title);
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(heading).center());
    waitUntil([heading] { return heading->menu()->isVisible(); });
    return *heading->menu();
}

void WindowDriver::chooseFromMenuBar(const QStringList& entries) {
    QMenu* menu = &openMenu(entries.front());
    for (const QString& entry : entries.mid(1)) {
        QAction* action = entryIn(*menu, entry);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        if (action->menu()) {
            menu = action->menu();
            waitUntil([menu] { return menu->isVisible(); });
        }
    }
}

QStringList WindowDriver::enabledInMenu(const QString& title) {
    QMenu& menu = openMenu(title);
    QStringList entries;
    for (const QAction* action : menu.actions()) {
        if (action->isEnabled() && !action->isSeparator()) {
            entries << plainTextOf(*action);
        }
    }
    menu.close();
    return entries;
}

void WindowDriver::press(Qt::Key key) {
    QCoreApplication::processEvents();
    QTest::keyClick(QApplication::focusWidget(), key);
}

void WindowDriver::answerFileDialog(const QString& file) {
    waitUntil([this] { return firstVisible<QFileDialog>(window_) != nullptr; });
    auto* name = firstVisible<QLineEdit>(*firstVisible<QFileDialog>(window_), "fileNameEdit");
    name->setText(file);
    QTest::keyClick(name, Qt::Key_Return);
    waitUntil([this] { return firstVisible<QFileDialog>(window_) == nullptr; });
}

void WindowDriver::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 60'000)) {
        qWarning("Gave up waiting");
        throw std::runtime_error("timed out");
    }
}

void WindowDriver::waitForTheEnd() {
    waitUntil([this] { return !page().running(); });
}

QString WindowDriver::textOf(const QString& path) {
    const QWidget& widget = findWidget(path);
    return widget.property(widget.property("plainText").isValid() ? "plainText" : "text").toString();
}

void WindowDriver::waitForText(const QString& path, const QString& part) {
    if (!QTest::qWaitFor([&] { return shows(path) && textOf(path).contains(part); }, 60'000)) {
        qWarning() << path << "never held" << part << "but" << textOf(path);
        throw std::runtime_error("timed out");
    }
}

QString WindowDriver::tableText(int row, const QString& heading) {
    const QAbstractItemModel& model = *find<QTableView>("cells").model();
    for (int column = 0; column < model.columnCount(); ++column) {
        if (model.headerData(column, Qt::Horizontal).toString().simplified() == heading) {
            return model.index(row, column).data().toString();
        }
    }
    return {};
}

} // namespace pragmascope::test
