#pragma once

// What a teacher can hand out, as files. Any thread may call these functions.

#include "ui/handouts/experiment_charts.h"

namespace pragmascope::sandbox {

enum class Handout { WebPage, Slides, Worksheet, ShellScripts };
inline constexpr std::array allHandouts{Handout::WebPage, Handout::Slides, Handout::Worksheet, Handout::ShellScripts};

/// Returns "sheet-key.pdf" for "sheet.pdf".
QString answerKeyBeside(const QString& worksheet);

/// Writes the handout to `path`, which for the shell's scripts is a folder. Returns sentences on what was written and
/// what was left out. Throws std::runtime_error, or InputError if the lessons do not lend themselves to it.
QStringList writeHandout(Handout handout, const QString& path, std::span<const PlayedLesson> lessons,
                         const ExperimentCharts& charts);

} // namespace pragmascope::sandbox
