#pragma once

// A claim is what a lesson says that SQLite will do, in a form that can be checked: "frames = 4 and A.value = 100".

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

struct Claim {
    enum class Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast };

    std::string fact;
    std::string subject; ///< This names a connection or a table, for the facts that need one.
    Relation relation = Relation::Equal;
    std::string value;
    std::string text; ///< This is the claim as it was written.
};

/// Reads one or more claims, joined by "and". Throws InputError, which does not name the line.
std::vector<Claim> readClaims(std::string_view text);

bool isAboutAConnection(const Claim& claim);

/// Returns the value of the claim's fact after `step` was answered, and before the next step was taken.
std::string factOf(const Claim& claim, const Transcript& transcript, std::size_t step);
bool holds(const Claim& claim, std::string_view fact);

/// Lists the facts as a lesson writes them: "frames", "CONNECTION.lock".
std::vector<std::string> allFacts();

} // namespace pragmascope::sandbox
