#pragma once

#include "ui/diagram/box_row.h"

namespace pragmascope::sandbox {

/// Where `paintLog` puts the frames. It has none outside WAL mode.
BoxRow frameRowIn(const QRect& card, const Scene& scene);
/// The write-ahead log with its readers, or else the rollback journal.
void paintLog(Canvas& canvas, const QRect& card);
/// The header of the frame in focus.
void paintFrameHeader(Canvas& canvas, const QRect& card);

} // namespace pragmascope::sandbox
