#pragma once

// Finds a rate that was still rising or falling while it was measured, so that its figure depends on `run.duration`.

#include "core/result/result.h"

namespace pragmascope {

/// A group's operations a second in the first and the last third of a trial, as the mean over the rounds.
struct Trend {
    double early = 0;
    double late = 0;

    bool rises() const { return late > early; }
};

/// Says whether the cell is meant to change as it runs: its groups follow a timetable, or it begins with a cold cache.
bool changesByDesign(const CellResult& cell);

/// Returns the group's trend, if it is large, goes one way, and is more than the scatter of the samples. Live play and
/// spoiled trials have none, and nor has a fall beside a WAL that the experiment sets out to grow.
std::optional<Trend> trendOf(const Result& result, const CellResult& cell, std::size_t group);

/// Returns a group's mean rate over the points of a trial that end after `from` and by `to`.
double rateBetween(const TrialRecord& trial, std::size_t group, Duration from, Duration to);

} // namespace pragmascope
