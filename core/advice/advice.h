#pragma once

// A finished tuning in words, as settings to paste, and as JSON.

#include "core/advice/prescription.h"

#include <array>

namespace pragmascope {

struct LossName {
    Durability durability;
    const char* id;
    const char* title;
};
inline constexpr std::array lossNames{LossName{Durability::Durable, "nothing", "Nothing"},
                                      LossName{Durability::LastCommit, "last-commit", "The last commit"},
                                      LossName{Durability::RecentCommits, "recent-commits", "Recent commits"},
                                      LossName{Durability::Corruptible, "database", "The whole database"}};

/// One sentence.
std::string answerOf(const Tuning& tuning);
/// What qualifies it, as sentences.
std::vector<std::string> remarksOn(const Tuning& tuning);
/// "2.1× reads/s (1.8× to 2.4×)", or what the change is needed for.
std::string describe(const WeighedTweak& effect, const std::string& goalName);

/// "writes/s", or where another group does the same, "reporting's read p99".
std::string nameOfGoal(const Experiment& experiment, const Metric& goal);
/// "Stored in the file", or "On every connection".
std::string_view scopeOf(const Tweak& change);
std::string_view nameOf(TuningStage stage);

/// docs/tuning.md lists the fields.
std::string tuningJson(const Tuning& tuning);

} // namespace pragmascope
