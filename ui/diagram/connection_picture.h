#pragma once

#include "ui/diagram/canvas.h"

namespace pragmascope::sandbox {

/// A connection's card: its state, what it last saw and its last statements. They keep out of the lowest `reserved`
/// pixels.
void paintConnection(Canvas& canvas, const QRect& card, const std::string& name, int reserved = 0);

/// The same in words, with the rows that it last saw.
QString describeConnection(const Scene& scene, const std::string& name);

} // namespace pragmascope::sandbox
