#pragma once

// A mix is the value of a group's `do`: one operation, or several with weights.

#include <string>
#include <vector>

namespace pragmascope {

/// These characters in an operation's name would break a key or a mix.
inline constexpr std::string_view notInOperationNames = ".=,{}[]\"'\\";

struct WeightedOperation {
    std::string operation;
    double weight = 1; ///< A weight is always above zero.
    bool operator==(const WeightedOperation&) const = default;
};

using Mix = std::vector<WeightedOperation>;

/// Parses "timeline" or "{ timeline = 95, post = 5 }", with or without the braces. An operation of weight 0 is left
/// out. Throws InputError.
Mix parseMix(std::string_view text);

/// Returns the text that a Value holds for the mix, which `parseMix` reads back.
std::string canonicalText(const Mix& mix);

/// Describes the mix for people: "timeline", "95% timeline + 5% post".
std::string describe(const Mix& mix);

} // namespace pragmascope
