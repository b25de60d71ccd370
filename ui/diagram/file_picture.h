#pragma once

#include "ui/diagram/box_row.h"

namespace pragmascope::sandbox {

/// Returns where `paintFile` puts the pages.
BoxRow pageRowIn(const QRect& card, const Scene& scene);
/// Paints the pages of the database file.
void paintFile(Canvas& canvas, const QRect& card);
/// Paints the lock slots of the wal-index, or else the ladder of locks on the database file.
void paintLocks(Canvas& canvas, const QRect& card);

} // namespace pragmascope::sandbox
