#pragma once

#include "core/result/contrast.h"

namespace pragmascope {

/// A ratio of rates needs this many operations on each side.
constexpr std::int64_t enoughForARatio = 20;

/// Returns the rate of a paced group that fell behind its pace by more than 5%, and otherwise nothing.
std::optional<double> rateReachedBy(const CellResult& cell, std::size_t group);

/// Makes phrases about a result's headline metric, in lower case and with no full stop. The result must outlive it.
class AnswerWording {
public:
    explicit AnswerWording(const Result& result);

    /// "with the writer at 1k/s, WAL served 230× the reads of DELETE"
    std::string of(const Contrast& contrast) const;
    /// "the reads of WAL and DELETE differed by at most 6%"
    std::string ofLittleDifference(const Contrast& largest) const;
    /// "no detectable difference in reads between WAL and DELETE"
    std::string ofNoVerdict(const Contrast& largest) const;
    /// "WAL: 3,490 reads a second"
    std::string ofOneCell(std::size_t cell) const;
    /// Names a cell by its value along the compared axis: "WAL", or "writer 1k/s (reached 576/s)".
    std::string side(std::size_t cell) const;

    /// Says whether `of` gives a bound in place of the ratio, because a side completed only a few operations.
    bool givesABound(const Contrast& contrast) const;

    /// Capitalises the words, unless they begin with a name that the user chose, in which letter case may matter.
    std::string sentence(const std::string& words) const;

private:
    std::string label(const Key& key, const Value& value) const;
    std::string amount(std::size_t cell) const;
    std::string whose() const;
    std::string context(const Contrast& contrast) const;
    std::string ratesReached(const Contrast& contrast, const std::string& group) const;
    std::string ofFewOperations(const Contrast& contrast) const;
    std::int64_t completedIn(std::size_t cell) const;
    bool isWhole() const;

    const Result& result_;
    Metric metric_;
    std::string noun_;
};

} // namespace pragmascope
