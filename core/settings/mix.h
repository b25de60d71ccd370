#pragma once

// The value of a group's `do`: one operation, or several with weights.

#include <string>
#include <vector>

namespace pragmascope {

/// They would break a key, or a mix.
inline constexpr std::string_view notInOperationNames = ".=,{}[]\"'\\";

struct Weighted {
    std::string operation;
    double weight = 1; ///< Above zero.
    bool operator==(const Weighted&) const = default;
};

using Mix = std::vector<Weighted>;

/// From "timeline" or "{ timeline = 95, post = 5 }", with or without the braces. An operation of weight 0 is left out.
/// Throws InputError.
Mix parseMix(std::string_view text);

/// The form that a Value holds, which `parseMix` reads back.
std::string canonicalText(const Mix& mix);

/// "timeline", "95% timeline + 5% post".
std::string describe(const Mix& mix);

} // namespace pragmascope
