#pragma once

#include "core/lessons/page_versions.h"
#include "ui/diagram/canvas.h"

namespace pragmascope::sandbox {

/// Paints one row or value in a small cell, which stands out if it is `marked`.
void paintCell(Canvas& canvas, const QRect& cell, const QString& text, TextStyle style, bool marked);

/// Paints, inside a box that is already there, a page's number, its `owner` and as many of its rows as fit.
void paintPageTile(Canvas& canvas, const QRect& box, const QString& title, const QString& owner, PagePlace place);

} // namespace pragmascope::sandbox
