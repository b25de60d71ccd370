#pragma once

#include "ui/report/report.h"

class QPainter;
class QRectF;

namespace pragmascope {

/// Paints a chart that was drawn for PDF, scaled to the width of `place`. Nothing is painted outside `place`, and the
/// chart's text can be copied. Any thread may call this.
void playChart(QPainter& painter, const Report::Chart& chart, const QRectF& place);

} // namespace pragmascope
