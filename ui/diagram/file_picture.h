#pragma once

#include "ui/diagram/box_row.h"

namespace pragmascope::sandbox {

/// Where `paintFile` puts the pages.
BoxRow pageRowIn(const QRect& card, const Scene& scene);
/// The database's pages.
void paintFile(Canvas& canvas, const QRect& card);
/// The slots of the wal-index, or else the ladder of the rollback modes.
void paintLocks(Canvas& canvas, const QRect& card);

} // namespace pragmascope::sandbox
