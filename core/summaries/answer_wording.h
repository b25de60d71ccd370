#pragma once

#include "core/result/contrast.h"

namespace pragmascope {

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
    /// Names a cell by its value along the compared axis: "WAL".
    std::string side(std::size_t cell) const;

    /// Capitalises the words, unless they begin with a name that the user chose, in which letter case may matter.
    std::string sentence(const std::string& words) const;

private:
    std::string label(const Key& key, const Value& value) const;
    std::string amount(std::size_t cell) const;
    std::string whose() const;
    std::string context(std::size_t cell) const;
    bool isWhole() const;

    const Result& result_;
    Metric metric_;
    std::string noun_;
};

} // namespace pragmascope
