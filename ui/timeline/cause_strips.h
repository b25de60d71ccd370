#pragma once

// The strips that explain the figures: all of them from Strip::TimeShare on.

#include "core/findings/findings.h"
#include "ui/timeline/timeline_labels.h"

namespace pragmascope {

/// What an exhibit stacks on the time axis. Empty for one that is drawn otherwise.
std::vector<Strip> stripsOf(CauseView causeView);
/// On the command line: "over-time".
std::string_view idOf(CauseView causeView);
QString nameOf(CauseView causeView);
inline constexpr std::array allCauseViews{CauseView::TimeSplit, CauseView::OverTime, CauseView::Lanes, CauseView::Wal,
                                          CauseView::Cache};

Fill fillOf(TimeUse use);

/// What one point adds to a strip's traces.
struct StripValues {
    std::optional<double> solid{};
    std::optional<double> dashed{};
    std::optional<double> ring{};
    std::vector<double> extent{}; ///< What the scale must cover, of all that `paintFills` draws.
};

QString causeTitleOf(Strip strip, const QString& group);
QString causeKeyOf(Strip strip);
StripValues causeValuesOf(Strip strip, const Point& point, std::size_t group);
QString causeReadoutOf(Strip strip, const Point& point, std::size_t group, const CellResult& cell);

/// Whatever is no line: stacked shares, the heat map, checkpoints and restarts.
void paintFills(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);
/// In place of a key, at the right of `row`.
void paintTimeLegend(QPainter& painter, const QRect& row, const Theme& theme);

} // namespace pragmascope
