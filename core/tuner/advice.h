#pragma once

// Presents a finished tuning in words and as JSON.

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

/// Returns the goal's value in the confirmation, which must exist. The value is the geometric mean of the rounds, so
/// that dividing the two sides gives the comparison's ratio.
std::optional<double> confirmedFigure(const Tuning& tuning, Side side);

/// Returns the id that scripts see, such as "nothing-better".
std::string_view idOf(TuningOutcome outcome);

/// Returns the tuning's headline, in a sentence or two.
std::string answerOf(const Tuning& tuning);
/// Returns the sentences that qualify the headline.
std::vector<std::string> remarksOn(const Tuning& tuning);
/// Gives a change's effect, as in "2.1× reads/s (1.8× to 2.4×)", or says what the change is needed for.
std::string describe(const MeasuredTweak& effect, const std::string& goalName);

/// Names the goal as "writes/s", or with its group where that is ambiguous: "the reporting's read p99".
std::string nameOfGoal(const Experiment& experiment, const Metric& goal);
/// Says where a change applies: "Stored in the file", "On every connection" or "In the application".
std::string_view scopeOf(const Tweak& change);
std::string_view nameOf(TuningStage stage);

/// docs/tuning.md lists the fields. Messages go through `redactor`, since the file may be published.
std::string tuningJson(Tuning tuning, const Redactor& redactor = {});

} // namespace pragmascope
