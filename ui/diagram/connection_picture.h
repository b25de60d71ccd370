#pragma once

#include "ui/diagram/canvas.h"

namespace pragmascope::sandbox {

/// Paints a connection's card: its state, what it last read and its last statements. The lowest `reserved` pixels of
/// the card stay free.
void paintConnection(Canvas& canvas, const QRect& card, const std::string& name, int reserved = 0);

/// Describes the connection in words, with the rows that it last read.
QString describeConnection(const Scene& scene, const std::string& name);

} // namespace pragmascope::sandbox
