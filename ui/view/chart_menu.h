#pragma once

// The one set of chart controls. The window's Charts button, a right click, the presentation and the export dialog all
// fill their menus here.

#include "ui/figures/figure.h"

#include <functional>

class QMenu;

namespace pragmascope {

using ChooseCharts = std::function<void(const ChartChoices&)>;

/// Adds the choices that apply to `shown`. A new note starts at `spot`, or else in the middle of the first strip.
/// `choose` may be called after the menu has closed, for as long as `dialogParent` lives.
void addChartChoices(QMenu& menu, const Result& result, const Figure::Chart& shown,
                     const std::optional<ChartNote>& spot, QWidget& dialogParent, const ChooseCharts& choose);

} // namespace pragmascope
