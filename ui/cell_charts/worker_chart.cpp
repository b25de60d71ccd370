#include "ui/cell_charts/worker_chart.h"

#include "core/support/format.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <numeric>

namespace pragmascope {
namespace {

constexpr int workerLineHeight = 13;
constexpr std::string_view separator = " · ";
// Live play adds a cell with every change, and a sweep can have hundreds.
constexpr std::size_t mostPanels = 40;

// A paced or queued worker with no commit has not starved: the trial ended before its turn.
bool takesTurns(const GroupSpec& group) {
    return group.pace.rate || group.connection == ConnectionMode::QueuedWrites;
}

std::string describeSpread(const std::vector<std::int64_t>& commits, bool inTurns) {
    if (commits.empty()) {
        return "no figures yet";
    }
    if (commits.size() == 1) {
        return formatCount(commits.front(), "commit");
    }
    const auto starved = std::ranges::count(commits, 0);
    return formatCount(commits.back()) + " to " + formatCount(commits.front()) +
           (starved > 0 ? " · " + formatCount(starved) + (inTurns ? " had no turn" : " with none") : " each");
}

std::size_t middleSeparatorOf(const std::string& label) {
    const std::size_t middle = label.size() / 2;
    const std::size_t before = label.rfind(separator, middle);
    const std::size_t after = label.find(separator, middle);
    return before == std::string::npos || (after != std::string::npos && after - middle < middle - before) ? after
                                                                                                           : before;
}

void paintBars(QPainter& painter, const QRectF& plot, const std::vector<std::int64_t>& commits, const QColor& color,
               const QColor& colorOfNone, const Theme& theme) {
    constexpr double widestBar = 36;
    const auto count = static_cast<double>(commits.size());
    const double pitch = std::min(widestBar, plot.width() / count);
    const double spacing = pitch >= 4 ? pitch / 5 : 0;
    const double perCommit = plot.height() / static_cast<double>(std::max<std::int64_t>(commits.front(), 1));
    double x = plot.left();
    for (const std::int64_t each : commits) {
        // No bar vanishes, least of all that of a worker that starved.
        const double height = each == 0 ? 3 : std::max(1.0, static_cast<double>(each) * perCommit);
        painter.fillRect(QRectF(x, plot.bottom() - height, std::max(pitch - spacing, 1.0), height),
                         each == 0 ? colorOfNone : color);
        x += pitch;
    }
    if (commits.size() > 1) {
        const double even = static_cast<double>(std::reduce(commits.begin(), commits.end())) / count;
        const double y = plot.bottom() - even * perCommit;
        painter.setPen(QPen(theme.text, 1, Qt::DashLine));
        painter.drawLine(QLineF(plot.left(), y, x - spacing, y));
    }
}

void paintPanel(QPainter& painter, const QRectF& panel, const CellResult& cell, std::size_t group, int labelLines,
                const Theme& theme) {
    const std::vector<std::int64_t> commits = commitsByWorker(cell, group);
    const bool inTurns = takesTurns(cell.spec.workload.groups.at(group));
    const QColor color = theme.series(cell.cell.series);
    const auto write = [&](int line, const std::string& text, TextStyle style, const QColor& ink) {
        painter.setFont(fontOf(style));
        painter.setPen(ink);
        painter.drawText(QRectF(panel.left(), panel.top() + line * workerLineHeight, panel.width(), workerLineHeight),
                         Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(qt(text), Qt::ElideMiddle, static_cast<int>(panel.width())));
    };
    const std::string& label = cell.cell.label;
    const std::size_t breakAt = labelLines > 1 ? middleSeparatorOf(label) : std::string::npos;
    write(0, label.substr(0, breakAt), TextStyle::CaptionStrong, color);
    if (breakAt != std::string::npos) {
        write(1, label.substr(breakAt + separator.size()), TextStyle::CaptionStrong, color);
    }
    write(labelLines, describeSpread(commits, inTurns), TextStyle::Caption, theme.secondaryText);
    const QRectF plot = panel.adjusted(0, (labelLines + 1) * workerLineHeight + 3, 0, 0);
    painter.setPen(theme.border);
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
    if (!commits.empty() && plot.height() > 0) {
        paintBars(painter, plot, commits, color, inTurns ? theme.disabledText : theme.danger, theme);
    }
}

// Rows follow the last varied setting where there is room, so that a column holds one of its values.
int columnsFor(const Result& result, int panels, QSize area, int widestLabel) {
    constexpr int leastHeight = 66;
    const int leastWidth = std::max(150, widestLabel + space::large);
    const int most = std::max(1, area.width() / leastWidth);
    const auto rowsWith = [&](int columns) { return (panels + columns - 1) / columns; };
    const auto& axes = result.experiment.axes;
    const int natural = axes.empty() || result.mode == Mode::Live ? 0 : static_cast<int>(axes.back().values.size());
    if (natural > 1 && natural <= most && rowsWith(natural) * leastHeight <= area.height()) {
        return natural;
    }
    const int rows = std::min(rowsWith(most), std::max(1, area.height() / leastHeight));
    return (panels + rows - 1) / rows;
}

} // namespace

std::vector<std::size_t> groupsWithRivalWorkers(const Result& result) {
    std::vector<std::size_t> groups;
    for (std::size_t group = 0; group < result.experiment.groups.size(); ++group) {
        if (std::ranges::any_of(result.cells, [&](const CellResult& cell) {
                const GroupSpec& spec = cell.spec.workload.groups[group];
                return spec.threads > 1 && spec.does(Activity::Write) && !takesTurns(spec);
            })) {
            groups.push_back(group);
        }
    }
    return groups;
}

std::vector<std::int64_t> commitsByWorker(const CellResult& cell, std::size_t group) {
    std::vector<std::int64_t> commits;
    if (const auto figures = cell.figures(group)) {
        std::ranges::transform(figures->workers, std::back_inserter(commits), &WorkerCount::commits);
    }
    std::ranges::sort(commits, std::greater());
    return commits;
}

std::string workerChartTitleOf(const Result& result, std::size_t group) {
    return "Commits by worker: " + result.experiment.groups.at(group);
}

void paintWorkers(QPainter& painter, const QRect& area, const Result& result, std::size_t group, const Theme& theme) {
    std::span<const CellResult> cells = result.cells;
    QRect free = area;
    if (cells.size() > mostPanels) {
        const bool live = result.mode == Mode::Live;
        cells = live ? cells.last(mostPanels) : cells.first(mostPanels);
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(theme.mutedText);
        painter.drawText(
            free, Qt::AlignBottom,
            QString("The %1 %2 of %3 cases").arg(live ? "last" : "first").arg(mostPanels).arg(result.cells.size()));
        free.setBottom(free.bottom() - workerLineHeight - space::tiny);
    }
    const int panels = static_cast<int>(cells.size());
    const QFontMetrics metrics(fontOf(TextStyle::CaptionStrong));
    int widestLabel = 0;
    for (const CellResult& cell : cells) {
        widestLabel = std::max(widestLabel, metrics.horizontalAdvance(qt(cell.cell.label)));
    }
    const int columns = columnsFor(result, panels, free.size(), widestLabel);
    const int rows = (panels + columns - 1) / columns;
    const QSizeF spacing(space::large, space::small);
    const QSizeF pitch((free.width() + spacing.width()) / columns, (free.height() + spacing.height()) / rows);
    for (int index = 0; index < panels; ++index) {
        const int row = index / columns;
        const QPointF corner(free.left() + (index % columns) * pitch.width(), free.top() + row * pitch.height());
        paintPanel(painter, QRectF(corner, pitch - spacing), cells[index], group,
                   widestLabel > pitch.width() - spacing.width() ? 2 : 1, theme);
    }
}

WorkerChart::WorkerChart(const ThemeManager& themes) : themes_(themes) {
    setObjectName("workerChart");
    setAccessibleName("Commits by worker");
    setAccessibleDescription("The Workers table has its figures.");
}

void WorkerChart::setWorkers(const Result* result, std::size_t group) {
    result_ = result;
    group_ = group;
    update();
}

void WorkerChart::paintEvent(QPaintEvent* /*event*/) {
    if (result_) {
        QPainter painter(this);
        paintWorkers(painter, rect().adjusted(space::medium, space::small, -space::medium, -space::small), *result_,
                     group_, themes_.theme());
    }
}

} // namespace pragmascope
