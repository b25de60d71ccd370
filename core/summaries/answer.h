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
    /// What its verdict rests on. Empty without one.
    std::string evidence{};

    /// The evidence, and then the caveats.
    std::vector<std::string> remarks() const;
};

/// States what was measured, in the past tense, and names a winner only as far as the verdicts allow. Empty if no cell
/// has figures, and for live play, whose stretches are no fair comparison.
std::optional<Answer> answerOf(const Result& result);

} // namespace pragmascope
