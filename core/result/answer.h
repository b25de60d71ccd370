#pragma once

// A result in words.

#include "core/result/result.h"

namespace pragmascope {

struct Answer {
    std::string sentence;
    /// What a reader must know beside it: that the order reverses elsewhere, that durability differs.
    std::vector<std::string> caveats;
    /// The cell that the sentence is chiefly about.
    std::size_t cell = 0;
};

/// States what was measured, in the past tense, and claims no more. Empty if no cell has figures, and for live play,
/// whose stretches are no fair comparison.
std::optional<Answer> answerOf(const Result& result);

} // namespace pragmascope
