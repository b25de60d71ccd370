#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// The most telling finding of one kind in a whole result.
struct LeadingFinding {
    Finding finding;
    std::string where; ///< "Seen in the case “WAL” and 2 others", or nothing if there is one cell.
    std::size_t cell = 0;

    bool operator==(const LeadingFinding&) const = default;
};

/// Lists the causes and then the caveats. Among each, those about the compared setting come first. A symptom is left
/// out where its cause was found.
std::vector<LeadingFinding> leadingFindingsOf(const Result& result);

/// Joins the findings that say where what ran was not what the settings ask for. The text is usually empty.
std::string describeDeviations(const Result& result);

} // namespace pragmascope
