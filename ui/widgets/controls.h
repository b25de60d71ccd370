#pragma once

// These functions make standard widgets in the looks of resources/style.qss. Text is never read as markup.

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <functional>
#include <span>
#include <string>
#include <string_view>

class QLineEdit;
class QMenu;
class QScrollArea;

namespace pragmascope {

inline QString qt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QStringList qtList(std::span<const std::string> utf8);

/// This is the width in pixels of the panel at the left of each page.
constexpr int sidePanelWidth = 292;
constexpr int smallTabHeight = 22;

enum class Tone { Normal, Secondary, Muted, Danger, Success };
enum class ButtonKind { Plain, Primary, Chip, Tab, Link, Quiet, Entry, Compact };
enum class Surface { Panel, Card, Error, Notice, Finding, Success, Aside, Closed, Opened };

QLabel* makeLabel(const QString& text, TextStyle style, Tone tone = Tone::Normal);
/// A paragraph is a label that wraps.
QLabel* makeParagraph(const QString& text, TextStyle style, Tone tone = Tone::Normal);
void setTone(QWidget* labelOrEntry, Tone tone);
/// `name` is the button's object name. Chips, tabs and the entries of a list are checkable.
QPushButton* makeButton(const QString& text, ButtonKind kind, const QString& name = {});
/// Makes a tab in small type, for a row of tabs inside a card.
QPushButton* makeSmallTab(const QString& text, const QString& name);
/// Makes a low button in small type, to stand beside a row of tabs.
QPushButton* makeSmallButton(const QString& text, ButtonKind kind, const QString& name);
/// Makes a label with a tinted ground. The ground is amber, or green with Tone::Success.
QLabel* makeBadge(const QString& name);
/// Makes a button that is as large as `content`, which may wrap.
QPushButton* makeCardButton(QLayout* content, const QString& name);
QWidget* makeCardAround(QLayout* content);
/// Lays a view's headline out above its `detail`, with `buttons` at the top right. The gaps are in pixels.
QLayout* makeHeadingRow(QLabel* headline, QLabel* detail, std::initializer_list<QPushButton*> buttons,
                        int lineGap = space::tiny, int buttonGap = 6);
/// Makes what a page shows while it has no content: the title, text and action, centred one below the other.
QWidget* makeEmptyState(QLabel* title, QLabel* text, QPushButton* action, int margin);
/// Styles `panel` as the side panel at the left of a page, and returns its layout.
QVBoxLayout* makeSidePanelColumn(QWidget* panel);
/// Makes a quiet button with a chevron, which is checked while the section under it is open.
QPushButton* makeDisclosure(const QString& text, const QString& name);
/// The button copies what `text` returns to the clipboard, and says "Copied" for two seconds.
QPushButton* makeCopyButton(const QString& label, ButtonKind kind, const QString& name, std::function<QString()> text);
QMenu* addMenuTo(QPushButton* button);
/// Gives the button a menu that `fill` refills each time that it opens.
void addMenuTo(QPushButton* button, std::function<void(QMenu&)> fill);
/// Shortens a user's text for a menu, and keeps its ampersands from becoming shortcuts.
QString menuEntryOf(const QString& text);
/// Clears the hovered look that Qt leaves on a button after its menu has closed.
void endHoverWith(QMenu* menu, QWidget* button);
QLineEdit* makeField(const QString& accessibleName, const QString& name, const QString& text = {});
/// The mouse wheel scrolls past this combo box, and never changes its value.
QComboBox* makeComboBox(const QString& accessibleName, const QString& name);
/// Scrolls `content` up and down, never sideways.
QScrollArea* makeScrollArea(QLayout* content);

QVBoxLayout* makeColumn(int spacing, int margin = 0, QWidget* owner = nullptr);
QHBoxLayout* makeRow(int spacing, int margin = 0, QWidget* owner = nullptr);
/// Empties the layout. The widgets are deleted later, so one of their own signals may call this.
void removeWidgets(QLayout* layout);

/// Makes the Tab order of `widget`'s whole window follow the layouts, where Qt would follow the order of creation.
void orderTabsAsLaidOut(QWidget* widget);

void setSurface(QWidget* widget, Surface surface);
QString plainToolTip(const QString& text);

/// Whether `text` holds every word of `query`, in any letter case.
bool matchesSearch(const QString& text, const QString& query);

enum class FileChoice { Open, Save, Folder };

/// Shows a file dialog without blocking. For Save, `start` is the name offered and gives the default suffix.
/// It opens where the last file was chosen, unless `start` is absolute.
void chooseFile(QWidget* parent, FileChoice choice, const QString& title, const QString& start, const QString& filter,
                std::function<void(const QString&)> onChosen);

/// Turns a title into a file name without a suffix: "WAL versus DELETE" gives "wal-versus-delete".
QString fileStemOf(const QString& title);

} // namespace pragmascope
