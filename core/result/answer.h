#pragma once

// A result in words.

#include "core/result/result.h"

namespace pragmascope {

struct Answer {
    std::string sentence;
    /// What a reader must know beside it: that the order reverses elsewhere, that durability differs.
    std::vector<std::string> caveats;
    /// The cell that the sentence is chiefly about.
    std::size_t cell = 0;
};

/// States what was measured, in the past tense, and claims no more. Empty if no cell has figures.
std::optional<Answer> answerOf(const Result& result);

/// In place of an answer: the experiment's question, or its title in live play.
std::string headlineOf(const Result& result);

/// What a group does, as a noun: "read" or "write".
std::string_view activityOf(const Result& result, std::size_t group);

/// "Reads/s", "Read p99". It names the group where another does the same.
std::string titleOf(const Result& result, const Metric& metric);

/// "Chirp, 1M posts · SQLite 3.40.1 · ext4 · 2 cores · 1 round".
std::string describeConditions(const Result& result);

/// For a chart that stands alone: the settings that all cells share, and the machine.
std::string describeSettings(const Result& result);
std::string describeMachine(const Result& result);

} // namespace pragmascope
