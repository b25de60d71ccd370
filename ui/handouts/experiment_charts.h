#pragma once

// The charts of the experiments that a teacher has run, for the web page.

#include "core/history/history.h"
#include "core/lessons/lesson.h"

#include <map>

namespace pragmascope::sandbox {

struct ExperimentChart {
    std::string answer;
    std::string details;
    std::string conditions;
    QByteArray wideSvg;
    QByteArray narrowSvg;
};

/// The key is the preset's name, here and in the next function.
using ExperimentCharts = std::map<std::string, ExperimentChart>;

/// Loads the latest completed result of each lesson's experiment, without its private details. It blocks, and throws
/// std::runtime_error if the history cannot be read.
std::map<std::string, Result> latestResultsOf(std::span<const PlayedLesson> lessons, History& history);

/// Widgets draw the chart, so call this on the GUI thread.
ExperimentChart chartOfExperiment(const Result& result);

} // namespace pragmascope::sandbox
