#pragma once

// Puts a result into words. tests/wording has every kind of sentence that this can give.

#include "core/result/result.h"

namespace pragmascope {

/// Something that a reader must know before quoting the answer.
struct Caveat {
    std::string title;  ///< A sentence without its full stop.
    std::string detail; ///< Whole sentences, or nothing.
    /// A finding says the same at more length, so a list of both leaves this one out.
    bool isAlsoAFinding = false;

    std::string text() const { return title + "." + (detail.empty() ? "" : " " + detail); }
    bool operator==(const Caveat&) const = default;
};

struct Answer {
    std::string sentence; ///< It has no full stop, since it is a heading.
    std::size_t cell = 0; ///< The sentence is chiefly about this cell.
    /// Whole sentences with the figures behind the answer, and with what the other comparisons showed.
    std::string details{};
    /// A word or two on how sure a comparison is: "One round", "Confirmed in 5 rounds". A single case has none.
    std::string badge{};
    bool hasVerdict = false;
    /// Whole sentences that explain the badge.
    std::string evidence{};
    std::vector<Caveat> caveats{};

    /// Lists the details, the evidence and the caveats, as whole sentences.
    std::vector<std::string> remarks() const;
    /// Returns the sentence for a place that can show no badge, so a comparison without a verdict says so in brackets.
    std::string withBadge() const;
};

/// States what was measured, in the past tense, and names a winner only as far as the verdicts allow. There is no
/// answer if no cell has figures, nor for live play, whose stretches are no fair comparison.
std::optional<Answer> answerOf(const Result& result);

} // namespace pragmascope
