#pragma once

// This chart shows how evenly a group's commits were shared among its workers.

#include "core/result/result.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

namespace pragmascope {

/// Lists the groups whose threads compete for the write lock in some cell. Paced or queued groups only take turns.
std::vector<std::size_t> groupsWithRivalWorkers(const Result& result);

/// Returns each worker's commits, from most to least. The list is empty until a trial of the cell has ended.
std::vector<std::int64_t> commitsByWorker(const CellResult& cell, std::size_t group);

std::string workerChartTitleOf(const Result& result, std::size_t group);
constexpr std::string_view workerChartKey =
    "One bar for each thread, each case on its own scale · dashed: an even share · red: far below an even share";

/// Paints a small chart for each cell, with a bar for each worker.
void paintWorkers(QPainter& painter, const QRect& area, const Result& result, std::size_t group, const Theme& theme);

class WorkerChart : public QWidget {
public:
    explicit WorkerChart(const ThemeManager& themes);

    /// The result must live until the chart is destroyed or given another. A null result shows nothing.
    void setWorkers(const Result* result, std::size_t group);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::size_t group_ = 0;
};

} // namespace pragmascope
