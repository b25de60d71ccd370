#pragma once

#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// Cuts a drawing down to `most` rows, for a picture that cannot scroll. Bars and dots keep their highest and lowest
/// rows, and any other drawing keeps its first. Returns a sentence on what is left, or nothing if every row is.
QString keepAtMostRows(Drawing& drawing, int most);

} // namespace pragmascope
