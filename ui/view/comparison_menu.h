#pragma once

#include "core/result/result.h"

#include <QMenu>

namespace pragmascope {

/// Every varied setting, with each of its values as a baseline to choose.
class ComparisonMenu : public QMenu {
    Q_OBJECT

public:
    using QMenu::QMenu;

    /// Refills the menu, which stays empty if the experiment varies nothing.
    void showChoicesOf(const Experiment& experiment);

signals:
    void chosen(const pragmascope::Key& along, const pragmascope::Value& baseline);
};

} // namespace pragmascope
