#pragma once

// What stands around a result's figures: titles, and the conditions that they were measured under.

#include "core/result/result.h"

namespace pragmascope {

/// In place of an answer: the experiment's question, or its title in live play.
std::string headlineOf(const Result& result);

/// What a group, or one operation of it, does in every cell, as a noun: "read", "write", "checkpoint", or else
/// "operation".
std::string_view activityOf(const Result& result, std::size_t group, std::string_view operation = {});

/// What a metric measures, in lower case and whoever's it is: "reads/s", "read p99", "BUSY errors".
std::string quantityOf(const Result& result, const Metric& metric);

/// Whether the quantity leaves open which group is meant.
bool needsItsGroup(const Result& result, const Metric& metric);

/// "Reads/s", "Read p99". It names the group where another does the same, and the operation if there is one.
std::string titleOf(const Result& result, const Metric& metric);

/// Each program and version that took part, once: "SQLite 3.40.1", "PostgreSQL 15.8".
std::vector<Software> softwareOf(const Result& result);

/// Why the probe saw nothing of a cell, as a sentence. Empty if it was on.
std::string whyUnobserved(const CellResult& cell);

/// "Chirp, 1M posts · SQLite 3.40.1 · ext4 · 2 cores · 1 round".
std::string describeConditions(const Result& result);

/// For a chart that stands alone: the settings that all cells share. In live play the markers name each change, so it
/// gives all settings of `firstShown`, the cell at the chart's left edge.
std::string describeSettings(const Result& result, std::size_t firstShown = 0);
std::string describeMachine(const Result& result);

} // namespace pragmascope
