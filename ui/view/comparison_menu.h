#pragma once

#include "core/result/result.h"

#include <QMenu>

namespace pragmascope {

/// Every varied setting, with each of its values as a baseline to choose.
class ComparisonMenu : public QMenu {
    Q_OBJECT

public:
    using QMenu::QMenu;

    /// Empty where nothing is varied.
    void showChoicesOf(const Experiment& experiment);

signals:
    void chosen(const pragmascope::Key& along, const pragmascope::Value& baseline);
};

} // namespace pragmascope
