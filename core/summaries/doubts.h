#pragma once

// Words the reasons why a cell's figures may not be sound. The headline, the findings, requirements and the tuner all
// take them from here.

#include "core/result/result.h"

namespace pragmascope {

struct Doubt {
    enum class Kind { TrialPaused, MachineBusy, NoRows, NotSteady };

    Kind kind;
    std::string clause;      ///< "the machine was busy with other work"
    std::string measurement; ///< One sentence with the figures behind the clause.
    std::string meaning;     ///< Whole sentences on what that means for the result, or what to do.
    double weight = 0;       ///< Among doubts of one kind, the gravest has the highest.
    /// A doubt about one group's figures alone names the group. It may be about only one operation of the group's mix.
    std::string group{};
    std::string operation{};
    bool needsLongerWarmup = false;

    /// Says whether the doubt is about this figure.
    bool bearsOn(const Metric& metric) const;
};

/// Lists the doubts about a cell in the order of their kinds. A cell without figures has none.
std::vector<Doubt> doubtsAbout(const Result& result, const CellResult& cell);

/// Words a spoiled trial's disturbance. `extent` is a sentence on how many trials were spoiled.
Doubt doubtAboutSpoiled(const TrialRecord& trial, Disturbance cause, const std::string& extent);

} // namespace pragmascope
