#pragma once

#include "ui/timeline/timeline_frame.h"

namespace pragmascope {

/// The markers' labels have this many rows above the strips.
constexpr int markerRows = 3;

/// Paints a labelled rule at each change of live play, and at each truncation of the WAL.
void paintLiveMarkers(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);

} // namespace pragmascope
