#pragma once

#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "ui/run/run_page.h"
#include "ui/window/main_window.h"

#include <functional>

namespace pragmascope::test {

/// The headline preset on a thousand posts, a fifth of a second a cell.
Experiment quickHeadline(const Overrides& overrides = {});

/// The real window at 1280×720, used through clicks and keys. Widgets are named by paths of object names, such as
/// "pragmas.mmap_size/0". Whatever is not there, or does not happen within a minute, throws and so fails the test.
class WindowDriver {
public:
    explicit WindowDriver(const std::optional<Experiment>& experiment = std::nullopt);

    /// The first that is visible.
    template <class Widget = QWidget>
    Widget& find(const QString& path) {
        return dynamic_cast<Widget&>(findWidget(path));
    }
    bool shows(const QString& path) { return lookUp(path) != nullptr; }

    void click(const QString& path);
    /// Into the text field that is open within `path`, followed by Enter.
    void type(const QString& path, const QString& text);
    /// Over all that a line or a box of text holds, key by key.
    void write(const QString& path, const QString& text);
    /// With the arrow keys.
    void select(const QString& comboBoxPath, const QString& text);
    /// Opens a button's menu, and clicks the entry that begins so.
    void chooseFromMenu(const QString& buttonPath, const QString& entry);
    void chooseByRightClick(const QString& path, QPoint point, const QString& entry);
    /// Clicks through the menus, each entry named by how it begins.
    void chooseFromMenuBar(const QStringList& entries);
    QStringList enabledInMenu(const QString& title);
    /// To whatever has the focus.
    static void press(Qt::Key key);
    /// Types a name into the file dialog that is open, and confirms.
    void answerFileDialog(const QString& file);
    static void waitUntil(const std::function<bool()>& condition);
    void waitForTheEnd();

    /// Of a label, a line or a box of text.
    QString textOf(const QString& path);
    /// Until it is on show and holds `part`.
    void waitForText(const QString& path, const QString& part);
    /// The text in the table under a heading. Empty if there is no such column.
    QString tableText(int row, const QString& heading);

    MainWindow& window() { return window_; }
    RunPage& page() { return window_.runPage(); }
    const Result& result() { return page().run()->result(); }
    ThemeManager& themes() { return themes_; }

private:
    QMenu& openMenu(const QString& title);
    QWidget* lookUp(const QString& path);
    QWidget& findWidget(const QString& path);

    ThemeManager themes_;
    MainWindow window_;
};

} // namespace pragmascope::test
