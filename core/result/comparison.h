#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// A cell against the one that differs from it only along the compared axis.
struct Comparison {
    std::size_t baseline;
    std::size_t cell;
    Metric metric;
    /// The geometric mean, over the rounds that both completed, of cell ÷ baseline. Empty if any of them is zero.
    std::optional<double> ratio;
    int rounds = 0;
};

/// Of the headline metric.
Comparison compare(const Result& result, std::size_t baseline, std::size_t cell);

/// Each cell against its baseline, where they have a round in common.
std::vector<Comparison> comparisonsOf(const Result& result);

/// Whether the two differ only in settings that had nothing to act on, or that every group overrides.
bool ranTheSameTrial(const CellResult& one, const CellResult& other);

/// What a power cut can do, from the journal mode and synchronous level in effect.
enum class Durability { Durable, LastCommit, RecentCommits, SmallRisk, Corruptible };

/// That of its least careful writer. Empty for a cell that has not run, or in which nothing writes.
std::optional<Durability> durabilityOf(const CellResult& cell);

/// Completes "after a power cut, it …".
std::string_view describe(Durability durability);

} // namespace pragmascope
