#pragma once

// Reads what result_json.h writes. Figures, verdicts and findings are worked out again from the trials. A result that
// was still running comes back as cancelled.

#include "core/result/result.h"

#include <filesystem>

namespace pragmascope {

/// The text may be a stranger's. Throws InputError that begins with `origin` and says what is wrong with it.
Result readResult(std::string_view bytes, const std::string& origin);
Result readResultFile(const std::filesystem::path& path);

/// Says whether a file begins like JSON, and so is no experiment. A file that cannot be read is not a result.
bool looksLikeAResult(const std::filesystem::path& path);

struct TrialText {
    std::size_t cell = 0;
    std::string json;
};

/// Reads what `outlineJson` and `trialJson` wrote. Each cell's trials must be in the order in which they ran.
Result readResult(std::string_view outline, std::span<const TrialText> trials, const std::string& origin);

} // namespace pragmascope
