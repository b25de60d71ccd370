#pragma once

// A finished tuning in words, as settings to paste, and as JSON.

#include "core/result_files/redaction.h"
#include "core/tuner/advised_settings.h"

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

enum class Side { Current, Tuned };

/// The goal in the confirmation, which must exist. It is the geometric mean of the rounds, so that the two figures
/// divide to the comparison's ratio.
std::optional<double> confirmedFigure(const Tuning& tuning, Side side);

/// As scripts know it: "nothing-better".
std::string_view idOf(TuningOutcome outcome);

/// The headline, in a sentence or two.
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

/// docs/tuning.md lists the fields. Messages go through `redactor`, since the file may be published.
std::string tuningJson(Tuning tuning, const Redactor& redactor = {});

} // namespace pragmascope
