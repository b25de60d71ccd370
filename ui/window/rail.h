#pragma once

#include "core/support/enum_table.h"
#include "ui/theme/theme_manager.h"

#include <QKeySequence>
#include <QWidget>

#include <array>

class QButtonGroup;
class QMenu;

namespace pragmascope {

/// The pages are in the order of the rail.
enum class Page { Run, Gallery, Results, Sandbox, Learn, Data, Watch };
inline constexpr std::array allPages = enumValues<Page>();

QString nameOf(Page page);
QKeySequence keyOf(Page page);
/// Not every page has something to show on a projector.
bool canBePresented(Page page);

/// The rail is the strip of page buttons at the window's left, with Present and Theme at its foot.
class Rail : public QWidget {
    Q_OBJECT

public:
    explicit Rail(ThemeManager& themes);

    Page page() const;
    /// Checks the page's button without emitting `pageChosen`.
    void showPage(Page page);
    QMenu* themeMenu() const { return themeMenu_; }

signals:
    void pageChosen(pragmascope::Page page);
    void presentRequested();

private:
    QButtonGroup* pageButtons_;
    QWidget* present_ = nullptr;
    QMenu* themeMenu_;
};

} // namespace pragmascope
