#pragma once

#include "core/result/result.h"

#include <QMenu>

namespace pragmascope {

/// Offers every varied setting with each of its values as a baseline, and the figures that the answer can be about.
class ComparisonMenu : public QMenu {
    Q_OBJECT

public:
    using QMenu::QMenu;

    /// Refills the menu, which stays empty if the experiment varies nothing.
    void showChoicesOf(const Result& result);

signals:
    void chosen(const pragmascope::Key& along, const pragmascope::Value& baseline, const pragmascope::Metric& metric);
};

} // namespace pragmascope
