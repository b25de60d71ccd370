#pragma once

// Lays a result out on one time axis, in seconds. Nothing here draws.

#include "core/summaries/side_by_side.h"
#include "ui/timeline/scales.h"

#include <QString>

#include <span>

namespace pragmascope {

/// A band is a cell's stretch of the axis. Bands are in file order, not in running order. Overlaid bands share a start.
struct Band {
    const Result* result;
    std::size_t cell;
    std::size_t group;
    int series;
    TimeRange time;
    /// The cell's running trial, or else its latest of full length. The trial is null until the cell has samples.
    const TrialRecord* trial;
    /// The completed rounds, if the band shows several: their spread, and their median unless a trial is running.
    std::vector<const TrialRecord*> rounds{};
    QString name{};      ///< The name labels an overlaid line: "mmap 256 MiB".
    QString shortName{}; ///< The short name is for where a legend gives the setting: "256 MiB".

    const CellResult& measured() const { return result->cells[cell]; }
};

/// A column holds the overlaid bands that differ only in the compared setting.
struct OverlayColumn {
    TimeRange time;
    QString heading; ///< The heading is empty if there is only one column.
};

/// A marker labels a change of settings in live play.
struct Marker {
    double time;
    QString label;
    const Band* band;
};

/// Says whether the result compares something, and in few enough lines and columns to be read when overlaid.
bool canBeOverlaid(const Result& result);
/// Says whether the usual strips are drawn overlaid, which also takes the user's choice into account.
bool isOverlaid(const Result& result);

/// A Timeline holds pointers into its results, so make a new Timeline whenever one changes.
class Timeline {
public:
    /// Follows the result's chart choices. Strips of what the probe saw can be neither overlaid nor merged over rounds,
    /// so a timeline for any of those has each cell's latest round, in turn.
    Timeline(const Result& result, std::size_t group, std::span<const Strip> strips = {});
    /// Overlays the corresponding cells of two results.
    Timeline(const Result& a, const Result& b, const SideBySide& sides);

    /// Of two results, these are the first and its group.
    const Result& result() const { return *result_; }
    std::size_t group() const { return group_; }
    const std::vector<Band>& bands() const { return bands_; }

    bool overlaid() const { return !columns_.empty(); }
    const std::vector<OverlayColumn>& columns() const { return columns_; }
    /// Returns the seconds that are kept free to the right of each column for the lines' labels. With none, the labels
    /// stand inside the column.
    double labelRoom() const { return labelRoom_; }

    /// The extent runs from the oldest sample kept to the end of the last band and its labels.
    TimeRange extent() const;
    bool hasSamples() const;
    bool mergesRounds() const;
    /// Returns a marker for the settings in force at the start of `range`, and then one for each change within it.
    std::vector<Marker> markers(TimeRange range) const;
    /// Returns the times at which live play truncated the WAL.
    std::vector<double> truncations() const;
    /// Returns the spans in which a pause or a busy machine disturbed the samples on show, timed on this axis.
    std::vector<DisturbedSpan> disturbedSpans() const;

    std::vector<const Band*> bandsAt(double time) const;
    /// Returns null if the cell of the first result is not on show.
    const Band* bandOf(std::size_t cell) const;

    /// Counts the cases of two results side by side that found no room.
    int casesLeftOut() const { return casesLeftOut_; }

private:
    struct PlannedColumn {
        QString heading;
        std::vector<Band> bands; ///< Each begins at zero.
    };

    void layOutColumns(std::vector<PlannedColumn> planned);

    const Result* result_;
    std::size_t group_;
    int casesLeftOut_ = 0;
    std::vector<Band> bands_;
    std::vector<OverlayColumn> columns_;
    double labelRoom_ = 0;
};

} // namespace pragmascope
