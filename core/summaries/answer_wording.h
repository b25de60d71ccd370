#pragma once

#include "core/result/contrast.h"

namespace pragmascope {

/// A ratio of rates needs this many operations on each side.
constexpr std::int64_t enoughForARatio = 20;

/// Names what a metric measures, as a sentence's subject: "reads", "the read p99", "the BUSY errors of the app".
std::string subjectOf(const Result& result, const Metric& metric);

/// Says how a larger figure compares with a smaller: "reads were 1.4× as fast". `ratio` is text, such as "1.4×".
std::string describeRatio(const Result& result, const Metric& metric, const std::string& ratio);

/// Makes phrases about a result's headline metric. Unless stated, they are in lower case and have no full stop. The
/// result must outlive this object.
class AnswerWording {
public:
    explicit AnswerWording(const Result& result);

    /// Names the other settings of a contrast: "beside a full-speed writer, ". The text is empty if there are none.
    std::string context(const Contrast& contrast) const;
    /// "WAL read 150× as fast as DELETE"
    std::string claim(const Contrast& contrast) const;
    /// Returns a whole sentence: "2,980 against 20 reads a second." It can name the two cells too.
    std::string figuresOf(const Contrast& contrast, bool nameTheCells = false) const;
    /// "reads were only 6% faster with WAL". A gap that is too small to have a direction is given without one.
    std::string ofASmallGap(const Contrast& contrast, bool isTheWidestOfSeveral = false) const;
    /// Names the other settings of two contrasts: "beside 100 writes a second or a full-speed writer, ".
    std::string contextOfBoth(const Contrast& one, const Contrast& other) const;
    /// "the page cache setting made little difference: reads differed by 6%". It can speak for every comparison.
    std::string ofLittleDifference(const Contrast& contrast, bool isTheWidestOfAll) const;
    /// "the page cache setting made no detectable difference to reads"
    std::string ofNoDetectableDifference(const Contrast& largest) const;
    /// Says that the figure was zero in both cells, and why: "in both cases, every write failed with …".
    std::string ofNothing(const Contrast& contrast) const;
    /// "the readers completed 3,490 reads a second"
    std::string ofOneCell(std::size_t cell) const;
    /// "reads ranged from 20 a second with DELETE to 2,980 with WAL"
    std::string ofRange(std::size_t lowest, std::size_t highest) const;

    /// Names a cell by its value along the compared axis: "WAL", "a page cache of 2 MiB".
    std::string side(std::size_t cell) const;
    /// Names it once more in the same sentence, where the setting's group has been named already.
    std::string sideAgain(std::size_t cell) const;
    /// "the page cache setting"
    std::string comparedSetting() const;
    /// Says whether `claim` gives a bound in place of the ratio, because a side completed only a few operations.
    bool givesABound(const Contrast& contrast) const;
    /// A run that was cut short may have missed the very cells that differ.
    bool isWhole() const;
    /// Capitalises the words, unless they begin with a name that the user chose, in which letter case may matter.
    std::string sentence(const std::string& words) const;

private:
    const Key& comparedKey() const;
    std::string secondSide(const Contrast& contrast) const;
    std::string inAllCases() const;
    bool failedAlike() const;
    std::string figure(std::size_t cell) const;
    std::string_view activity() const;
    std::string claimOfPace(const Contrast& contrast) const;
    std::string claimOfRatio(const Contrast& contrast, const std::string& ratio) const;
    std::string claimWithoutRatio(const Contrast& contrast) const;
    std::string claimOfFewOperations(const Contrast& contrast) const;
    std::string describePace(const Contrast& contrast, const Key& key, const Value& value) const;
    std::int64_t completedIn(std::size_t cell) const;

    const Result& result_;
    Metric metric_;
    std::string subject_;
};

} // namespace pragmascope
