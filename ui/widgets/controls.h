#pragma once

// Standard widgets in the looks that resources/style.qss defines. Whatever text they are given stays text.

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <functional>
#include <string_view>

class QLineEdit;
class QMenu;
class QScrollArea;

namespace pragmascope {

inline QString qt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// Of the panel at the left of each page.
constexpr int sidePanelWidth = 292;
constexpr int smallTabHeight = 22;

enum class Tone { Normal, Secondary, Muted, Danger, Success };
enum class ButtonKind { Plain, Primary, Chip, Tab, Link, Quiet, Entry, Compact };
enum class Surface { Panel, Card, Error, Notice, Finding, Success, Aside };

QLabel* makeLabel(const QString& text, TextStyle style, Tone tone = Tone::Normal);
/// A label that wraps.
QLabel* makeParagraph(const QString& text, TextStyle style, Tone tone = Tone::Normal);
void setTone(QWidget* labelOrEntry, Tone tone);
/// `name` is its object name. Chips, tabs and the entries of a list are checkable.
QPushButton* makeButton(const QString& text, ButtonKind kind, const QString& name = {});
/// A tab in small type, for a row of them inside a card.
QPushButton* makeSmallTab(const QString& text, const QString& name);
/// A button that is as large as `content`, which may wrap.
QPushButton* makeCardButton(QLayout* content, const QString& name);
QWidget* makeCardAround(QLayout* content);
/// A view's headline above its `detail`, with `buttons` at the top right.
QLayout* makeHeadingRow(QLabel* headline, QLabel* detail, std::initializer_list<QPushButton*> buttons);
/// What a page shows while it has no content: the three centred, one below the other.
QWidget* makeEmptyState(QLabel* title, QLabel* text, QPushButton* action, int margin);
/// Makes `panel` the one at the left of a page, and returns its layout.
QVBoxLayout* makeSidePanelColumn(QWidget* panel);
/// A quiet button with a chevron, which is checked while what it heads is open.
QPushButton* makeDisclosure(const QString& text, const QString& name);
/// It copies what `text` gives, and says "Copied" for a moment.
QPushButton* makeCopyButton(const QString& label, ButtonKind kind, const QString& name, std::function<QString()> text);
QMenu* addMenuTo(QPushButton* button);
/// Qt leaves a button looking hovered after its menu has closed.
void endHoverWith(QMenu* menu, QWidget* button);
QLineEdit* makeField(const QString& accessibleName, const QString& name, const QString& text = {});
/// The wheel scrolls past it, and never changes it.
QComboBox* makeComboBox(const QString& accessibleName, const QString& name);
/// Scrolls `content` up and down, never sideways.
QScrollArea* makeScrollArea(QLayout* content);

QVBoxLayout* makeColumn(int spacing, int margin = 0, QWidget* owner = nullptr);
QHBoxLayout* makeRow(int spacing, int margin = 0, QWidget* owner = nullptr);
/// Safe to call from a signal of one of the layout's widgets.
void removeWidgets(QLayout* layout);

/// Qt's Tab order is the order of making. This makes it that of the layouts, for everything in `widget`'s window.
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

/// "WAL versus DELETE" as "wal-versus-delete".
QString fileStemOf(const QString& title);

} // namespace pragmascope
