#pragma once

// What a lesson says that the engine will do, in a form that can be held against it: "frames = 4 and A.value = 100".

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

struct Claim {
    enum class Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast };

    std::string fact;
    std::string subject; ///< A connection or a table, for the facts that take one.
    Relation relation = Relation::Equal;
    std::string value;
    std::string text; ///< As written.
};

/// One or more, joined by "and". Throws InputError, which does not name the line.
std::vector<Claim> readClaims(std::string_view text);

bool isAboutAConnection(const Claim& claim);

/// What the claim's fact was once that step had been answered, and before the next was taken.
std::string factOf(const Claim& claim, const Transcript& transcript, std::size_t step);
bool holds(const Claim& claim, std::string_view fact);

/// Each as a lesson writes it: "frames", "CONNECTION.lock".
std::vector<std::string> allFacts();

} // namespace pragmascope::sandbox
