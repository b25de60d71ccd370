#pragma once

// What a page can be told to do from the menu bar or by a key. The page offers a command through one of its widgets,
// and it works while that widget is on show and enabled.

#include <QKeySequence>
#include <QString>

#include <functional>

class QAbstractButton;
class QAction;
class QWidget;

namespace pragmascope {

enum class PageCommand { New, Save, Export, Find, Gallery, Explain, EditWorkload, Run, PlayLive, Stop };

/// With its mnemonic.
QString menuTextOf(PageCommand command);
QKeySequence keyOf(PageCommand command);

void offerCommand(PageCommand command, QWidget* through, std::function<void()> act);
/// It clicks the button, whose tooltip becomes `help` and the key.
void offerCommand(PageCommand command, QAbstractButton* button, const QString& help);

/// Null if nothing within `window` would take it now.
QAction* takerOf(PageCommand command, const QWidget& window);

} // namespace pragmascope
