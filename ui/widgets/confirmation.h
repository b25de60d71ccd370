#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace pragmascope {

/// Asks before work is thrown away, without blocking. `loss` says what would go, and `verb` heads the button that goes
/// ahead: "Quit". "Save…" calls `save` and does not go ahead, since a save can be cancelled or fail.
void confirmLoss(QWidget* parent, const QString& loss, const QString& verb, std::function<void()> goAhead,
                 std::function<void()> save);

} // namespace pragmascope
