#include "core/sql/log_overlaps.h"

#include "core/support/lists.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace pragmascope {
namespace {

using StepKind = LogStep::Kind;
using Steps = std::span<const LogStep* const>;
using Shapes = std::vector<std::size_t>;

/// These two limits keep the time linear. A workload takes fewer and shorter transactions than they allow.
constexpr std::size_t mostPatterns = 150;
constexpr std::size_t longestPattern = 200;
/// Something is held to be no accident if an accident is less likely than this.
constexpr double accidentLimit = 0.002;

bool isABegin(const LogStep* step) {
    return step->kind == StepKind::Begin;
}

/// A worker's steps are cut wherever no transaction is open.
struct Stretch {
    /// A Single is one transaction that overlaps with no other. It may still hold other workers' lone queries.
    enum class Kind { Outside, Single, Overlapped };

    Kind kind;
    Steps steps;

    Steps inside() const { return steps.subspan(1, steps.size() - 2); }
};

// Finds the BEGINs that are never ended, as when a process was killed, and the ends whose BEGIN the log lacks.
std::vector<bool> unpairedIn(Steps steps) {
    std::vector<bool> unpaired(steps.size());
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        if (isABegin(steps[at])) {
            open.push_back(at);
            unpaired[at] = true;
        } else if (steps[at]->isEnd() && open.empty()) {
            unpaired[at] = true;
        } else if (steps[at]->isEnd()) {
            unpaired[open.back()] = false;
            open.pop_back();
        }
    }
    return unpaired;
}

void addStretches(Steps steps, std::vector<Stretch>& stretches) {
    // A BEGIN that stays open near the end of the log was cut off, and overlaps with all that follows.
    constexpr std::size_t nearTheEnd = 200;
    const std::vector<bool> unpaired = unpairedIn(steps);
    for (std::size_t start = 0, end = 0; start < steps.size(); start = end) {
        end = start + 1;
        Stretch::Kind kind = Stretch::Kind::Overlapped;
        if (isABegin(steps[start]) && !unpaired[start]) {
            for (int depth = 1; depth > 0; ++end) {
                depth += static_cast<int>(isABegin(steps[end])) - static_cast<int>(steps[end]->isEnd());
            }
            const bool isSingle = std::ranges::count_if(steps.subspan(start, end - start), isABegin) == 1;
            kind = isSingle ? Stretch::Kind::Single : kind;
        } else if (isABegin(steps[start]) && steps.size() - start < nearTheEnd) {
            end = steps.size();
        } else {
            end = std::ranges::find_if_not(steps.subspan(end), &LogStep::isQuery) - steps.begin();
            const bool isOutside = !isABegin(steps[start]) && (end == steps.size() || isABegin(steps[end]));
            kind = isOutside ? Stretch::Kind::Outside : kind;
        }
        stretches.push_back({kind, steps.subspan(start, end - start)});
    }
}

/// What the stretches without an overlap show.
struct Observations {
    explicit Observations(std::span<const WorkerSteps> workers) {
        for (const WorkerSteps& steps : workers) {
            addStretches(steps, stretches);
        }
        for (const Stretch& stretch : stretches) {
            for (const LogStep* step : stretch.steps) {
                if (step->isQuery()) {
                    count(*step, stretch.kind);
                }
            }
            if (stretch.kind == Stretch::Kind::Single && stretch.steps.size() > 2) {
                singles[mapped(stretch.inside(), &LogStep::shape)].push_back(&stretch);
                ++singleCount;
            }
        }
    }

    struct Counts {
        bool isRead = false;
        double outside = 0;
        double inSingles = 0;
        double all = 0;
    };

    void count(const LogStep& query, Stretch::Kind where) {
        Counts& counts = shapes[query.shape];
        counts.isRead = query.kind == StepKind::Read;
        counts.outside += where == Stretch::Kind::Outside ? 1 : 0;
        counts.inSingles += where == Stretch::Kind::Single ? 1 : 0;
        ++counts.all;
    }

    std::vector<Stretch> stretches;
    std::unordered_map<std::size_t, Counts> shapes;
    std::map<Shapes, std::vector<const Stretch*>> singles;
    double singleCount = 0;
};

/// A transaction that is known to have run.
struct Pattern {
    const Shapes* shapes;
    const std::vector<const Stretch*>* examples;
    std::size_t uses = 0;
};

class PatternFinder {
public:
    explicit PatternFinder(const Observations& seen) : seen_(seen) {
        double outside = 1;
        double ofLoneShapes = 2;
        double all = 2;
        for (const auto& [shape, counts] : seen.shapes) {
            outside += counts.outside;
            ofLoneShapes += counts.outside > 0 ? counts.all : 0;
            all += counts.all;
        }
        // A lone query may by chance have landed in a transaction every time. Reads need no lock, so in a busy log
        // they nearly always do.
        for (const auto& [shape, counts] : seen.shapes) {
            const double shareOutside = outside / (counts.isRead ? all : ofLoneShapes);
            if (counts.outside > 0 || std::pow(1 - shareOutside, counts.all) > accidentLimit / 10) {
                mayRunAlone_.insert(shape);
            }
        }
    }

    /// The longest come first, so that a transaction is not taken for a shorter one that it contains.
    std::vector<Pattern> patterns() const {
        std::vector<Pattern> found;
        for (const auto& [shapes, examples] : seen_.singles) {
            if (examples.size() > 1 && shapes.size() <= longestPattern) {
                found.push_back({&shapes, &examples});
            }
        }
        std::ranges::stable_sort(found, std::greater(), [](const Pattern& each) { return each.examples->size(); });
        found.resize(std::min(found.size(), mostPatterns));
        std::erase_if(found, [&](const Pattern& each) { return !isCertain(each); });
        std::ranges::stable_sort(found, std::greater(), [](const Pattern& each) { return each.shapes->size(); });
        return found;
    }

private:
    // Whether `longer` could be `shorter` with other workers' lone queries in it.
    bool couldContain(const Shapes& longer, const Shapes& shorter) const {
        std::size_t matched = 0;
        for (const std::size_t shape : longer) {
            if (matched < shorter.size() && shorter[matched] == shape) {
                ++matched;
            } else if (!mayRunAlone_.contains(shape)) {
                return false;
            }
        }
        return matched == shorter.size();
    }

    bool isCertain(const Pattern& pattern) const {
        const Shapes& shapes = *pattern.shapes;
        if (std::ranges::any_of(seen_.singles, [&](const auto& other) {
                return other.first.size() < shapes.size() && couldContain(shapes, other.first);
            })) {
            return false;
        }
        // If a query were another worker's, the transaction would sometimes have been seen without it. Where such
        // queries land at a rate r, each example is one with it and not one without it by odds of r to 1.
        const auto examples = static_cast<double>(pattern.examples->size());
        return shapes.size() == 1 || std::ranges::none_of(shapes, [&](std::size_t shape) {
                   const Observations::Counts& counts = seen_.shapes.at(shape);
                   const double rate = (counts.inSingles - examples + 1) / (seen_.singleCount + 1);
                   return mayRunAlone_.contains(shape) && std::pow(rate / (1 + rate), examples) > accidentLimit;
               });
    }

    const Observations& seen_;
    std::unordered_set<std::size_t> mayRunAlone_;
};

/// Takes known transactions out of one stretch.
class StretchMatcher {
public:
    explicit StretchMatcher(Steps steps) : steps_(steps), begins_(std::ranges::count_if(steps, isABegin)) {
        for (std::size_t at = 0; at < steps.size(); ++at) {
            if (steps[at]->isQuery()) {
                unclaimed_[steps[at]->shape].insert(at);
            }
        }
    }

    /// Claims the earliest queries that have these shapes in this order, if a BEGIN is left for them.
    bool claim(const Shapes& shapes) {
        std::vector<std::size_t> places;
        for (const std::size_t shape : shapes) {
            const auto found = unclaimed_.find(shape);
            if (begins_ == 0 || found == unclaimed_.end()) {
                return false;
            }
            const auto place = found->second.lower_bound(places.empty() ? 0 : places.back() + 1);
            if (place == found->second.end()) {
                return false;
            }
            places.push_back(*place);
        }
        for (const std::size_t place : places) {
            unclaimed_[steps_[place]->shape].erase(place);
        }
        --begins_;
        return true;
    }

    WorkerSteps unclaimed() const {
        WorkerSteps queries;
        for (std::size_t at = 0; at < steps_.size(); ++at) {
            if (steps_[at]->isQuery() && unclaimed_.at(steps_[at]->shape).contains(at)) {
                queries.push_back(steps_[at]);
            }
        }
        return queries;
    }

private:
    Steps steps_;
    std::int64_t begins_;
    std::unordered_map<std::size_t, std::set<std::size_t>> unclaimed_;
};

} // namespace

bool hasOverlaps(const WorkerSteps& steps) {
    const LogStep* previous = nullptr;
    for (const LogStep* step : steps) {
        if (!step->isQuery() && previous && previous->isEnd() == step->isEnd()) {
            return true;
        }
        previous = step->isQuery() ? previous : step;
    }
    return false;
}

bool hasStrayReads(std::span<const WorkerSteps> workers) {
    struct Variants {
        int count = 0;
        std::size_t examples = 0;
        std::map<std::size_t, std::size_t> placeOfRead;
        bool aReadMoves = false;
    };
    const Observations seen(workers);
    std::map<Shapes, Variants> byCore;
    for (const auto& [shapes, examples] : seen.singles) {
        Shapes core;
        std::map<std::size_t, std::size_t> places;
        for (const std::size_t shape : shapes) {
            if (const Observations::Counts& counts = seen.shapes.at(shape); counts.isRead && counts.outside > 0) {
                places.emplace(shape, core.size());
            } else {
                core.push_back(shape);
            }
        }
        Variants& variants = byCore[core];
        for (const auto& [read, place] : places) {
            variants.aReadMoves |= variants.placeOfRead.emplace(read, place).first->second != place;
        }
        variants.examples += examples.size();
        if (++variants.count >= 3 && variants.aReadMoves) {
            return true;
        }
    }
    // One worker's transactions vary now and then. Other workers' reads make most of them vary.
    byCore.erase(Shapes{});
    const auto recurring = std::ranges::count_if(byCore, [](const auto& each) { return each.second.examples > 1; });
    const auto varying = std::ranges::count_if(byCore, [](const auto& each) { return each.second.count > 1; });
    return varying >= 2 && varying * 2 > recurring;
}

UnmixedSteps unmix(std::span<const WorkerSteps> workers) {
    const Observations seen(workers);
    std::vector<Pattern> patterns = PatternFinder(seen).patterns();
    UnmixedSteps result;
    for (const Stretch& stretch : seen.stretches) {
        StretchMatcher matcher(stretch.steps);
        for (Pattern& pattern : stretch.kind == Stretch::Kind::Outside ? std::span<Pattern>() : patterns) {
            while (matcher.claim(*pattern.shapes)) {
                const Stretch& example = *(*pattern.examples)[pattern.uses++ % pattern.examples->size()];
                const Steps queries = example.inside();
                result.groups.push_back({{queries.begin(), queries.end()}, example.steps.front()});
                result.transactions += std::ranges::count(queries, StepKind::Write, &LogStep::kind) > 0 ? 1 : 0;
            }
        }
        for (const LogStep* query : matcher.unclaimed()) {
            result.groups.push_back({{query}});
            result.doubtfulWrites += query->kind == StepKind::Write && stretch.kind != Stretch::Kind::Outside ? 1 : 0;
        }
    }
    return result;
}

} // namespace pragmascope
