#include "ui/handouts/experiment_charts.h"

#include "core/experiment_files/presets.h"
#include "core/result_files/redaction.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/summary_table.h"
#include "ui/figures/figure.h"

namespace pragmascope::sandbox {

std::map<std::string, Result> latestResultsOf(std::span<const PlayedLesson> lessons, History& history) {
    std::map<std::string, Result> results;
    for (const PlayedLesson& played : lessons) {
        const std::string& preset = played.lesson.experiment;
        if (preset.empty() || results.contains(preset)) {
            continue;
        }
        const std::string title = loadExperiment(preset).title;
        for (const HistoryEntry& entry : history.list({.words = QString::fromStdString(title)})) {
            if (entry.title != title || entry.status != Status::Completed) {
                continue;
            }
            if (const Result result = history.load(entry.id); result.mode == Mode::Cells) {
                results.emplace(preset, redacted(result));
                break;
            }
        }
    }
    return results;
}

ExperimentChart chartOfExperiment(const Result& result) {
    const Answer answer = answerOf(result).value_or(Answer{result.title()});
    const auto draw = [&](QSize size) {
        return renderSvg(result, {.chart = Figure::Stack{.group = chartedGroupOf(result)}, .size = size, .bare = true});
    };
    return {answer.withBadge(), answer.details, describeConditions(result), draw({1024, 460}), draw({560, 620})};
}

} // namespace pragmascope::sandbox
