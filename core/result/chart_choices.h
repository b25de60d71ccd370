#pragma once

// How the user wants a result's charts to look. The window, the presentation and every export follow the same choices,
// and they are stored with the result.

#include "core/support/time.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace pragmascope {

/// A strip is one of the charts that can be stacked on a time axis. Those from TimeShare on show what the probe saw.
enum class Strip { Throughput, Latency, Busy, Wal, TimeShare, Heat, Frames, Checkpoints, CachePages, MapPages, Resets };

/// The user chooses among these strips.
inline constexpr std::array usualStrips{Strip::Throughput, Strip::Latency, Strip::Busy, Strip::Wal};

/// Returns the strip's id in files and flags: "rate", "p99".
std::string_view nameOf(Strip strip);

enum class ChartLayout {
    Overlaid, ///< The compared values share one time axis, with a column for each combination of the other settings.
    InTurn,   ///< The cells follow each other along the time axis.
};
std::string_view nameOf(ChartLayout layout);

/// A note belongs to a moment of a cell, so it keeps its place in either layout.
struct ChartNote {
    static constexpr std::size_t longestText = 200; ///< In characters.

    std::string text;
    std::size_t cell = 0;
    Duration at{}; ///< The time counts from the start of the cell's measuring.
    Strip strip = Strip::Throughput;
    std::size_t group = 0;
    bool arrow = true; ///< An arrow leads from the text to the cell's line.
    /// The text's place, from 0 at the strip's bottom to 1 at its top. Without one, the chart chooses.
    std::optional<double> height{};

    bool operator==(const ChartNote&) const = default;
};

struct ChartChoices {
    static constexpr std::size_t mostNotes = 20;

    /// A result that compares nothing is always drawn in turn.
    ChartLayout layout = ChartLayout::Overlaid;
    std::vector<Strip> strips{};     ///< An empty list means the strips that suit the result.
    std::optional<Strip> focus{};    ///< A stack that has this strip shows it alone.
    std::vector<int> hiddenSeries{}; ///< See Cell::series.
    std::vector<ChartNote> notes{};
    std::string title{}; ///< A title heads exports in place of the answer.
    bool subtitle = true;
    bool published = false; ///< Other people's figures are drawn beside ours.
    bool footer = true;

    bool showsSeries(int series) const;
    /// Returns the choices that still make sense for other figures: all but the hidden series, notes and title.
    ChartChoices forAnotherResult() const;

    bool operator==(const ChartChoices&) const = default;
};

} // namespace pragmascope
