#include "ui/lanes/lanes_picture.h"

#include "core/summaries/probe_summaries.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "ui/timeline/scales.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr int laneLineHeight = 18;
constexpr int namesWidth = 136;
constexpr double leastLaneHeight = 10;
constexpr double usualLaneHeight = 44;
constexpr std::size_t mostRowsOfTwoCells = 24;

using TimeInState = EnumArray<LaneState::Waiting, double>;

Fill fillOf(LaneState state) {
    using enum LaneState;
    static constexpr EnumTable<LaneState, Fill> fills{
        {Idle, Fill::Pale},     {Reading, Fill::Blue},         {Writing, Fill::Green},
        {Syncing, Fill::Amber}, {Checkpointing, Fill::Purple}, {Waiting, Fill::Red}};
    return fills[state];
}

// Each state has a shape of its own, so that colour is not the only cue.
QRectF shapeOf(LaneState state, const QRectF& box) {
    using enum LaneState;
    static constexpr EnumTable<LaneState, std::pair<double, double>> topsAndBottoms{
        {Idle, {0.5, 0.5}},      {Reading, {0.15, 0.85}},       {Writing, {0.04, 0.96}},
        {Syncing, {0.04, 0.55}}, {Checkpointing, {0.45, 0.96}}, {Waiting, {0.36, 0.64}}};
    const auto [top, bottom] = topsAndBottoms[state];
    return {QPointF(box.left(), std::round(box.top() + top * box.height())),
            QPointF(box.right(), std::round(box.top() + bottom * box.height()))};
}

auto stepAt(const Lane& lane, double time) {
    const auto after = std::ranges::upper_bound(lane.steps, fromSeconds(time), {},
                                                [](const LaneStep& each) { return Duration(each.at); });
    return after == lane.steps.begin() ? after : after - 1;
}

double endOf(const Lane& lane, std::vector<LaneStep>::const_iterator step) {
    return toSeconds(step + 1 == lane.steps.end() ? lane.until : std::min<Duration>((step + 1)->at, lane.until));
}

/// A column of pixels shows its longest state other than idle, and is paler if it is idle for half the time or more.
struct ColumnFill {
    LaneState state = LaneState::Idle;
    float strength = 0;
    bool operator==(const ColumnFill&) const = default;
};

ColumnFill fillOf(const Lane& lane, TimeRange pixel) {
    TimeInState times{};
    for (auto step = stepAt(lane, pixel.from); step != lane.steps.end() && toSeconds(step->at) < pixel.to; ++step) {
        times[step->state] +=
            std::max(0.0, std::min(endOf(lane, step), pixel.to) - std::max(toSeconds(step->at), pixel.from));
    }
    const double busy = 1 - std::exchange(times[LaneState::Idle], 0) / pixel.span();
    const auto* most = std::ranges::max_element(times);
    if (*most <= 0) {
        return {};
    }
    return {static_cast<LaneState>(most - times.begin()), busy > 0.5 ? 1.0F : 0.55F};
}

// The name is empty for an idle step.
std::string operationAt(const Lane& lane, const LaneStep& step, const CellResult& cell) {
    const bool isKnown = lane.namesOperations && !cell.watch && step.state != LaneState::Idle &&
                         step.operation < cell.spec.operations.size();
    return isKnown ? cell.spec.operations[step.operation].name : "";
}

std::string inOperation(const std::string& operation) {
    return operation.empty() ? "" : " (" + operation + ")";
}

// A lane of one operation is named after it. One of a mix names its spans instead, where they have room.
std::string labelOf(const Lane& lane, const CellResult& cell) {
    const GroupSpec& group = cell.spec.workload.groups.at(groupOf(lane.connection));
    return nameOf(lane.connection, cell) +
           (group.mix.size() == 1 && !cell.watch ? ": " + group.mix.front().operation : "");
}

// A tick has enough digits to tell it from its neighbours.
QString tickText(double seconds, const TimeRange& shown) {
    const bool inSeconds = shown.span() > 2;
    return qt(formatExact(static_cast<double>(std::llround(seconds * 1e7)) / (inSeconds ? 1e7 : 1e4)) +
              (inSeconds ? " s" : " ms"));
}

} // namespace

std::vector<std::size_t> cellsWithLanes(const Result& result, std::optional<std::size_t> wanted) {
    const auto lanesIn = [&](std::size_t cell) {
        const LaneCapture* kept = cell < result.cells.size() ? lanesOf(result.cells[cell]) : nullptr;
        return kept ? kept->capture->lanes.size() : 0;
    };
    for (std::size_t cell = result.cells.size(); cell-- > 0 && (!wanted || lanesIn(*wanted) == 0);) {
        wanted = cell;
    }
    if (!wanted || lanesIn(*wanted) == 0) {
        return {};
    }
    std::optional<std::size_t> partner = result.cells[*wanted].cell.baseline;
    for (std::size_t cell = 0; cell < result.cells.size() && !partner; ++cell) {
        partner = result.cells[cell].cell.baseline == wanted ? std::optional(cell) : std::nullopt;
    }
    if (!partner || lanesIn(*partner) == 0 || lanesIn(*partner) + lanesIn(*wanted) > mostRowsOfTwoCells) {
        return {*wanted};
    }
    return {std::min(*wanted, *partner), std::max(*wanted, *partner)};
}

int laneCountOf(const Result& result, const std::vector<std::size_t>& cells) {
    std::size_t lanes = 0;
    for (const std::size_t cell : cells) {
        lanes += lanesOf(result.cells[cell])->capture->lanes.size();
    }
    return static_cast<int>(lanes);
}

LanesPicture::LanesPicture(const Result& result, const std::vector<std::size_t>& cells, std::optional<TimeRange> range,
                           const QRect& area)
    : area_(area), extent_{0, 1e-6} {
    const double lanes = laneCountOf(result, cells);
    for (const std::size_t cell : cells) {
        extent_.to = std::max(extent_.to, toSeconds(lanesOf(result.cells[cell])->capture->length));
    }
    range_ = range.value_or(extent_);
    const int lines = laneLineHeight * (2 + static_cast<int>(cells.size()));
    leastHeight_ = lines + static_cast<int>(lanes * leastLaneHeight);
    const double tallest = std::max(usualLaneHeight, area.height() / 4.0);
    const double height = std::clamp((area.height() - lines) / std::max(lanes, 1.0), 1.0, tallest);
    plot_ = QRectF(area).adjusted(namesWidth, laneLineHeight, -space::huge, 0);
    double top = plot_.top();
    for (const std::size_t cell : cells) {
        headings_.push_back({&result.cells[cell], std::exchange(top, top + laneLineHeight)});
        for (const Lane& lane : lanesOf(result.cells[cell])->capture->lanes) {
            rows_.push_back(
                {&result.cells[cell], &lane, {plot_.left(), std::exchange(top, top + height), plot_.width(), height}});
        }
    }
    plot_.setBottom(top);
}

double LanesPicture::timeAt(double x) const {
    return range_.from + (x - plot_.left()) / plot_.width() * range_.span();
}

double LanesPicture::xOf(double time) const {
    return plot_.left() + (time - range_.from) / range_.span() * plot_.width();
}

std::optional<int> LanesPicture::rowAt(double y) const {
    const auto row =
        std::ranges::find_if(rows_, [&](const Row& each) { return y >= each.box.top() && y < each.box.bottom(); });
    return row == rows_.end() ? std::nullopt : std::optional(static_cast<int>(row - rows_.begin()));
}

QString LanesPicture::describe(int row, double time) const {
    const auto& [cell, lane, box] = rows_.at(row);
    const std::string name = nameOf(lane->connection, *cell);
    if (time >= toSeconds(lane->until)) {
        return qt(name + ": not captured");
    }
    const auto step = stepAt(*lane, time);
    const bool cutOff = step == lane->steps.begin() || step + 1 == lane->steps.end();
    const bool merged =
        lane->mergedFrom && endOf(*lane, step) > toSeconds(*lane->mergedFrom) && step->state != LaneState::Idle;
    std::string holder = describeHolder(*step, *cell);
    const std::vector<Lane>& lanes = lanesOf(*cell)->capture->lanes;
    if (const auto other = std::ranges::find(lanes, step->holder, &Lane::connection);
        step->lock != HeldLock::None && other != lanes.end()) {
        holder += inOperation(operationAt(*other, *stepAt(*other, toSeconds(step->at)), *cell));
    }
    return qt(name + inOperation(operationAt(*lane, *step, *cell)) + " was " +
              std::string(pragmascope::describe(step->state)) + " for " + (cutOff ? "at least " : "") +
              formatDuration(fromSeconds(endOf(*lane, step)) - step->at) + (holder.empty() ? "" : ": " + holder) +
              (merged && holder.empty() ? ", perhaps in several operations" : ""));
}

void LanesPicture::paint(QPainter& painter, const Theme& theme) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(fontOf(TextStyle::Caption));
    paintLegend(painter, theme);
    paintAxis(painter, theme);
    for (const Row& row : rows_) {
        paintRow(painter, theme, row);
    }
    for (const Heading& heading : headings_) {
        paintHeading(painter, theme, heading);
    }
    painter.restore();
}

void LanesPicture::paintLegend(QPainter& painter, const Theme& theme) const {
    double left = area_.left() + space::medium;
    painter.setPen(theme.secondaryText);

    for (const LaneState state : TimeInState::keys()) {
        const bool isUnseenByAWatch =
            state == LaneState::Syncing && !headings_.empty() && headings_.front().cell->watch;
        if (state != LaneState::Idle && !isUnseenByAWatch) {
            painter.fillRect(shapeOf(state, {left, area_.top() + 2.0, 14, 14}), theme.fill(fillOf(state)));
            const QString text = qt(pragmascope::describe(state));
            const QRectF box(left + 18, area_.top(), painter.fontMetrics().horizontalAdvance(text), laneLineHeight);
            painter.drawText(box, Qt::AlignVCenter | Qt::TextDontClip, text);
            left = box.right() + space::large;
        }
    }
}

void LanesPicture::paintAxis(QPainter& painter, const Theme& theme) const {
    constexpr double pixelsATick = 110;
    for (const auto& [time, text] : timeScale(range_, static_cast<int>(plot_.width() / pixelsATick)).ticks) {
        const double x = std::round(xOf(time));
        painter.setPen(theme.grid);
        painter.drawLine(QLineF(x, plot_.top() + laneLineHeight, x, plot_.bottom()));
        painter.setPen(theme.mutedText);
        painter.drawText(QRectF(x - pixelsATick / 2, plot_.bottom(), pixelsATick, laneLineHeight), Qt::AlignCenter,
                         tickText(time, range_));
    }
}

void LanesPicture::paintHeading(QPainter& painter, const Theme& theme, const Heading& heading) const {
    const LaneCapture& kept = *lanesOf(*heading.cell);
    const QRectF box(QPointF(area_.left() + space::medium, heading.top),
                     QPointF(plot_.right(), heading.top + laneLineHeight));
    const int leftOut = kept.capture->leftOut;
    const QString remark =
        qt("from " + formatDuration(kept.from) + (heading.cell->watch ? " into the watch" : " into the trial") +
           (leftOut > 0 ? " · " + formatCount(leftOut, "more connection") + " not shown" : ""));
    painter.setFont(fontOf(TextStyle::Caption));
    painter.setPen(theme.mutedText);
    painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, remark);
    const int room = static_cast<int>(box.width()) - painter.fontMetrics().horizontalAdvance(remark) - space::large;
    painter.setFont(fontOf(TextStyle::Strong));
    painter.setPen(theme.series(heading.cell->cell.series));
    painter.drawText(box, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(qt(heading.cell->cell.label), Qt::ElideRight, room));
}

void LanesPicture::paintRow(QPainter& painter, const Theme& theme, const Row& row) const {
    const int room = namesWidth - space::medium - space::small;
    painter.setPen(theme.secondaryText);
    painter.drawText(QRectF(area_.left() + space::medium, row.box.top(), room, row.box.height()),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(qt(labelOf(*row.lane, *row.cell)), Qt::ElideMiddle, room));
    const auto between = [&](double left, double right) {
        return QRectF(left, row.box.top(), right - left, row.box.height());
    };
    const int first = static_cast<int>(plot_.left());
    const int end =
        static_cast<int>(std::clamp(std::ceil(xOf(toSeconds(row.lane->until))), plot_.left(), plot_.right()));
    ColumnFill open;
    int openSince = first;
    for (int x = first; x <= end; ++x) {
        const ColumnFill fill = x < end ? fillOf(*row.lane, {timeAt(x), timeAt(x + 1)}) : ColumnFill();
        if (fill == open) {
            continue;
        }
        if (open.state != LaneState::Idle) {
            QColor color = theme.fill(fillOf(open.state));
            color.setAlphaF(open.strength);
            painter.fillRect(shapeOf(open.state, between(openSince, x)), color);
        }
        open = fill;
        openSince = x;
    }
    paintOperations(painter, theme, row);
    if (row.lane->until < lanesOf(*row.cell)->capture->length && plot_.right() - end > 80) {
        painter.setPen(theme.mutedText);
        painter.drawText(between(end + space::small, plot_.right()), Qt::AlignVCenter | Qt::TextDontClip,
                         "not captured");
    }
}

void LanesPicture::paintOperations(QPainter& painter, const Theme& theme, const Row& row) const {
    constexpr double narrowestNamedSpan = 40;
    const GroupSpec& group = row.cell->spec.workload.groups.at(groupOf(row.lane->connection));
    if ((group.mix.size() == 1 && !group.has(OperationForm::Steps)) ||
        row.box.height() < painter.fontMetrics().height()) {
        return;
    }
    for (auto step = stepAt(*row.lane, range_.from); step != row.lane->steps.end() && toSeconds(step->at) < range_.to;
         ++step) {
        const double left = xOf(std::max(toSeconds(step->at), range_.from));
        const double right = xOf(std::min(endOf(*row.lane, step), range_.to));
        const QString name =
            right - left < narrowestNamedSpan ? QString() : qt(operationAt(*row.lane, *step, *row.cell));
        if (QRectF tag(0, 0, name.isEmpty() ? 0 : painter.fontMetrics().horizontalAdvance(name) + 6,
                       painter.fontMetrics().height());
            !name.isEmpty() && tag.width() + 8 < right - left) {
            tag.moveCenter({(left + right) / 2, row.box.center().y()});
            painter.fillRect(tag, theme.surface);
            painter.drawText(tag, Qt::AlignCenter, name);
        }
    }
}

void LanesPicture::paintCursor(QPainter& painter, const Theme& theme, int row, double time) const {
    const double x = std::round(xOf(time));
    painter.setPen(theme.mutedText);
    painter.drawLine(QLineF(x, plot_.top() + laneLineHeight, x, plot_.bottom()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    const QString text = describe(row, time);
    QRectF tag(0, rows_.at(row).box.top() - laneLineHeight - 2,
               painter.fontMetrics().horizontalAdvance(text) + space::medium, laneLineHeight);
    tag.moveLeft(std::max<double>(area_.left(), std::min(x - tag.width() / 2, area_.right() - tag.width())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.text);
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(theme.surface);
    painter.drawText(tag, Qt::AlignCenter, text);
}

} // namespace pragmascope
