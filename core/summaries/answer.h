#pragma once

// Puts a result into words.

#include "core/result/result.h"

namespace pragmascope {

struct Answer {
    std::string sentence;
    /// Caveats are what a reader must also know: that the order reverses elsewhere, or that durability differs.
    std::vector<std::string> caveats;
    /// The cell that the sentence is chiefly about.
    std::size_t cell = 0;
    /// The evidence says what the verdict rests on. It is empty when there is no verdict.
    std::string evidence{};

    /// Lists the evidence, and then the caveats.
    std::vector<std::string> remarks() const;
};

/// States what was measured, in the past tense, and names a winner only as far as the verdicts allow. There is no
/// answer if no cell has figures, nor for live play, whose stretches are no fair comparison.
std::optional<Answer> answerOf(const Result& result);

} // namespace pragmascope
