#pragma once

// Writes lessons as one HTML file that loads nothing. Its pictures are those of the window, drawn as SVG in a wide and
// a narrow layout and compressed. They are shown as images, so nothing in one can run. Any thread may call this.

#include "ui/handouts/experiment_charts.h"

namespace pragmascope::sandbox {

/// Throws InputError if a lesson has too many steps.
QByteArray coursePageOf(std::span<const PlayedLesson> lessons, const ExperimentCharts& charts);

} // namespace pragmascope::sandbox
