#pragma once

#include "ui/diagram/box_row.h"

namespace pragmascope::sandbox {

/// Returns where `paintLog` puts the frames. The row is empty outside WAL mode.
BoxRow frameRowIn(const QRect& card, const Scene& scene);
/// Paints the write-ahead log with its readers, or else the rollback journal.
void paintLog(Canvas& canvas, const QRect& card);
/// Paints the header of the frame in focus. The focus must have a frame.
void paintFrameHeader(Canvas& canvas, const QRect& card);

} // namespace pragmascope::sandbox
