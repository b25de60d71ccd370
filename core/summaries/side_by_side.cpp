#include "core/summaries/side_by_side.h"

#include "core/result/comparison.h"
#include "core/result/durability.h"
#include "core/settings/phrases.h"
#include "core/settings/value_text.h"
#include "core/sql/generators.h"
#include "core/summaries/answer_wording.h"
#include "core/summaries/captions.h"
#include "core/summaries/doubts.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

using Difference = SideBySide::Difference;

struct CellPair {
    std::optional<std::size_t> a;
    std::optional<std::size_t> b;
};

void addIfDifferent(std::vector<Difference>& differences, Difference candidate) {
    if (candidate.a != candidate.b) {
        differences.push_back(std::move(candidate));
    }
}

bool hasGroup(const Result& result, const std::string& group) {
    return result.groupIndex(group) < result.experiment.groups.size();
}

std::vector<std::string> valuesOf(const Result& result, const Key& key) {
    std::vector<std::string> texts;
    for (const CellResult& cell : result.cells) {
        addIfNew(texts, canonicalText(*key.setting, cell.cell.settings[key]));
    }
    return texts;
}

std::string operationText(const Result& result, const std::string& name) {
    const auto operation = std::ranges::find(result.experiment.operations, name, &OperationSpec::name);
    if (operation == result.experiment.operations.end()) {
        return "none of its own";
    }
    std::string text = joined(operation->steps, ", then ");
    for (const Sql& sql : operation->sql) {
        text += (text.empty() ? "" : "; ") + std::string(trimmed(sql.text));
    }
    for (const ParameterSpec& parameter : operation->parameters) {
        text += fmt::format(" [{} = {}]", parameter.name, generatorText(parameter));
    }
    return text;
}

std::vector<Difference> differingSettings(const Result& a, const Result& b) {
    std::vector<Difference> differences;
    addIfDifferent(differences, {"groups", listOf(a.experiment.groups, "and"), listOf(b.experiment.groups, "and")});
    std::vector<std::string> shared = a.experiment.groups;
    std::erase_if(shared, [&](const std::string& group) { return !hasGroup(b, group); });
    std::vector<Key> keys = allKeys(shared);
    keys.insert(keys.begin(), Key::variant());
    for (const Key& key : keys) {
        const auto setsIt = [&](const CellResult& cell) { return cell.cell.settings.has(key); };
        // What is only inherited is listed where it comes from.
        if (std::ranges::any_of(a.cells, setsIt) || std::ranges::any_of(b.cells, setsIt)) {
            const std::vector<std::string> ours = valuesOf(a, key);
            const std::vector<std::string> theirs = valuesOf(b, key);
            if (!std::ranges::is_permutation(ours, theirs)) {
                differences.push_back({key.text(), listOf(ours, "and"), listOf(theirs, "and")});
            }
        }
    }
    for (const Result* side : {&a, &b}) {
        for (const OperationSpec& operation : side->experiment.operations) {
            const std::string what = "operations." + operation.name;
            if (std::ranges::count(differences, what, &Difference::what) == 0) {
                addIfDifferent(differences, {what, operationText(a, operation.name), operationText(b, operation.name)});
            }
        }
    }
    return differences;
}

// Cells correspond if they agree in whatever either result varies. A lone cell corresponds to all, if to none that way.
std::vector<CellPair> pairsOf(const Result& a, const Result& b) {
    std::vector<Key> varied;
    for (const Result* side : {&a, &b}) {
        for (const auto& [key, value] : side->cells.back().cell.varied) {
            const auto differs = [&, &key = key, &value = value](const CellResult& cell) {
                return cell.cell.settings[key] != value;
            };
            if (std::ranges::any_of(side->cells, differs)) {
                varied.push_back(key);
            }
        }
    }
    std::vector<CellPair> pairs;
    std::vector<bool> taken(b.cells.size());
    for (std::size_t ours = 0; ours < a.cells.size(); ++ours) {
        CellPair& pair = pairs.emplace_back(CellPair{ours});
        for (std::size_t theirs = 0; theirs < b.cells.size() && !pair.b; ++theirs) {
            const auto agrees = [&](const Key& key) {
                return a.cells[ours].cell.settings[key] == b.cells[theirs].cell.settings[key];
            };
            if (!taken[theirs] && std::ranges::all_of(varied, agrees)) {
                pair.b = theirs;
                taken[theirs] = true;
            }
        }
    }
    if (std::ranges::count(taken, true) == 0 && std::min(a.cells.size(), b.cells.size()) == 1) {
        pairs.clear();
        for (std::size_t cell = 0; cell < std::max(a.cells.size(), b.cells.size()); ++cell) {
            pairs.push_back({cell % a.cells.size(), cell % b.cells.size()});
        }
        return pairs;
    }
    for (std::size_t theirs = 0; theirs < b.cells.size(); ++theirs) {
        if (!taken[theirs]) {
            pairs.push_back({std::nullopt, theirs});
        }
    }
    return pairs;
}

// Groups correspond by name. Where no name is shared, the two that lead do.
std::vector<std::pair<Metric, Metric>> metricsOf(const Result& a, const Result& b) {
    std::vector<std::pair<Metric, Metric>> metrics;
    for (const Metric& metric : comparedMetricsOf(a.experiment)) {
        if (!metric.field || hasGroup(b, metric.group)) {
            metrics.emplace_back(metric, metric);
        }
    }
    if (std::ranges::none_of(a.experiment.groups, [&](const std::string& group) { return hasGroup(b, group); })) {
        for (const char* field : {"ops_per_s", "p99_ms"}) {
            metrics.emplace_back(Metric{a.experiment.groups[leadingGroupOf(a)], &fieldNamed(field)},
                                 Metric{b.experiment.groups[leadingGroupOf(b)], &fieldNamed(field)});
        }
    }
    return metrics;
}

/// Tells the two results apart in a sentence.
struct Contenders {
    std::string preposition;
    std::string a;
    std::string b;
};

// Lists the settings that differ in the same way in every pair of corresponding cells.
std::vector<Key> keysThatSetApart(const Result& a, const Result& b, const std::vector<CellPair>& pairs) {
    std::vector<std::string> shared = a.experiment.groups;
    std::erase_if(shared, [&](const std::string& group) { return !hasGroup(b, group); });
    std::vector<Key> keys = allKeys(shared);
    std::erase_if(keys, [&](const Key& key) {
        const Settings& ours = a.cells[*pairs.front().a].cell.settings;
        const Settings& theirs = b.cells[*pairs.front().b].cell.settings;
        const auto isAlike = [&](CellPair pair) {
            return a.cells[*pair.a].cell.settings[key] == ours[key] &&
                   b.cells[*pair.b].cell.settings[key] == theirs[key];
        };
        return key.setting->effect == Effect::Procedure || ours[key] == theirs[key] ||
               !(ours.has(key) || theirs.has(key)) || !std::ranges::all_of(pairs, isAlike);
    });
    return keys;
}

Contenders contendersOf(const Result& a, const Result& b, std::vector<CellPair> pairs) {
    if (!a.name.empty() && !b.name.empty() && a.name != b.name) {
        return {"in", "“" + a.name + "”", "“" + b.name + "”"};
    }
    std::erase_if(pairs, [](CellPair pair) { return !pair.a || !pair.b; });
    const std::vector<Key> keys = pairs.empty() ? std::vector<Key>() : keysThatSetApart(a, b, pairs);
    const bool sameMachine = differencesBetween(a.environment, b.environment).empty();
    if (!keys.empty() && keys.size() <= 2 && sameMachine) {
        const auto phrasesOf = [&](const Settings& settings) {
            return listOf(mapped(keys, [&](const Key& key) { return phraseOf(key, settings[key]); }), "and");
        };
        if (Contenders bySetting{"with", phrasesOf(a.cells[*pairs.front().a].cell.settings),
                                 phrasesOf(b.cells[*pairs.front().b].cell.settings)};
            bySetting.a != bySetting.b) {
            return bySetting;
        }
    }
    const auto hostOf = [](const Result& result) {
        return result.environment.host.empty() ? "the local machine" : result.environment.host;
    };
    if (keys.empty() && hostOf(a) != hostOf(b)) {
        return {"on", hostOf(a), hostOf(b)};
    }
    if (a.title() != b.title()) {
        return {"in", "“" + a.title() + "”", "“" + b.title() + "”"};
    }
    return a.startedAt <= b.startedAt ? Contenders{"in", "the earlier run", "the later run"}
                                      : Contenders{"in", "the later run", "the earlier run"};
}

class RowComparer {
public:
    RowComparer(const Result& a, const Result& b, Contenders names) : a_(a), b_(b), names_(std::move(names)) {}

    SideBySide::Row rowOf(CellPair cells, const std::pair<Metric, Metric>& metrics, std::size_t among = 1) const {
        const auto& [ofA, ofB] = metrics;
        SideBySide::Row row;
        if (cells.a && cells.b) {
            const CellResult& ours = a_.cells[*cells.a];
            const double risk = std::min(a_.risk(), b_.risk()) / static_cast<double>(among);
            row = {unpairedRatio(roundsOf(b_, b_.cells[*cells.b], ofB), roundsOf(a_, ours, ofA), grainOf(ofA, ours),
                                 risk)};
        }
        const bool byB = !cells.a || (cells.b && a_.cells.size() == 1 && b_.cells.size() > 1);
        row.label = (byB ? b_.cells[*cells.b] : a_.cells[*cells.a]).cell.label;
        if (a_.cells.size() == 1 && b_.cells.size() == 1 && row.label != b_.cells[0].cell.label) {
            row.label += " and " + b_.cells[0].cell.label;
        }
        row.cellOfA = cells.a;
        row.cellOfB = cells.b;
        row.metric = ofA.text();
        row.title = titleOf(a_, ofA) + (ofA.field && ofA.field->isTotal() ? " a round" : "");
        row.measure = ofA.measure();
        row.a = figureOf(a_, cells.a, ofA);
        row.b = figureOf(b_, cells.b, ofB);
        return row;
    }

    void conclude(SideBySide& sides, std::vector<CellPair> pairs, const std::pair<Metric, Metric>& metrics) const {
        std::erase_if(pairs, [&](CellPair pair) { return rowOf(pair, metrics).rounds == 0; });
        if (pairs.empty()) {
            sides.sentence = "The two results have no case in common with figures to compare";
            return;
        }
        const auto rows = mapped(pairs, [&](CellPair pair) { return rowOf(pair, metrics, pairs.size()); });
        const SideBySide::Row widest = std::ranges::max(rows, {}, [](const SideBySide::Row& row) {
            const double withoutRatio = row.a == row.b ? 0 : HUGE_VAL;
            return std::tuple(row.differs(), row.verdict != Verdict::TooFewRounds,
                              row.ratio ? std::abs(std::log(*row.ratio)) : withoutRatio);
        });
        if (widest.verdict == Verdict::NoDetectableDifference) {
            sides.sentence = fmt::format("There was no detectable difference in {} between {} and {}",
                                         subjectOf(a_, metrics.first), names_.a, names_.b);
            if (std::ranges::any_of(pairs, [&](CellPair pair) { return rowOf(pair, metrics).differs(); })) {
                sides.caveats.push_back(fmt::format(
                    "A row of the table differs when judged alone, but not once {} comparisons are allowed for.",
                    pairs.size()));
            }
        } else {
            const bool several = std::max(a_.cells.size(), b_.cells.size()) > 1;
            const bool areAlike = ranTheSameTrial(a_.cells[*widest.cellOfA], b_.cells[*widest.cellOfB]);
            sides.sentence = capitalised((several ? "in the case “" + widest.label + "”, " : "") +
                                         describeGap(widest, metrics.first)) +
                             (areAlike ? ", with the same settings" : "") +
                             (widest.differs() ? "" : " (too few rounds for a verdict)");
        }
        addDoubts(sides, names_.preposition + " " + names_.a, a_, *widest.cellOfA, metrics.first);
        addDoubts(sides, names_.preposition + " " + names_.b, b_, *widest.cellOfB, metrics.second);
        const auto durability = describeDurabilityGap(a_.cells[*widest.cellOfA], "the database of A",
                                                      b_.cells[*widest.cellOfB], "that of B");
        if (durability) {
            sides.caveats.push_back("The two are not equally safe: " + *durability + ".");
        }
    }

private:
    std::string describeGap(const SideBySide::Row& row, const Metric& metric) const {
        const std::string inA = names_.preposition + " " + names_.a;
        const std::string inB = names_.preposition + " " + names_.b;
        if (!row.ratio || formatRatio(*row.ratio) == formatRatio(1)) {
            return fmt::format("{} came to {}{} {}, and {} {}", subjectOf(a_, metric),
                               formatMeasure(row.measure, row.a), row.measure == Measure::PerSecond ? " a second" : "",
                               inA, formatMeasure(row.measure, row.b), inB);
        }
        const bool bIsHigher = *row.ratio > 1;
        return fmt::format("{} {} as {}",
                           describeRatio(a_, metric, formatRatio(bIsHigher ? *row.ratio : 1 / *row.ratio)),
                           bIsHigher ? inB : inA, bIsHigher ? inA : inB);
    }

    static void addDoubts(SideBySide& sides, std::string_view side, const Result& result, std::size_t named,
                          const Metric& metric) {
        for (const Doubt& doubt : doubtsAbout(result, result.cells[named])) {
            if (doubt.bearsOn(metric)) {
                sides.sentence += fmt::format("; {}, {}", side, doubt.clause);
            }
        }
        const auto isSpoiled = [](const CellResult& cell) { return !cell.spoiled().empty(); };
        if (const auto spoiled = std::ranges::count_if(result.cells, isSpoiled); spoiled > 0) {
            sides.caveats.push_back(capitalised(
                fmt::format("{}, a pause or a busy machine disturbed {}.", side, formatCount(spoiled, "case"))));
        }
    }

    // A total would grow with the number of rounds, which the two need not share.
    static std::optional<double> figureOf(const Result& result, std::optional<std::size_t> cell, const Metric& metric) {
        const auto figure = cell ? result.valueOf(metric, result.cells[*cell]) : std::nullopt;
        const bool total = figure && metric.field && metric.field->isTotal();
        return total ? *figure / static_cast<double>(result.cells[*cell].counted().size()) : figure;
    }

    const Result& a_;
    const Result& b_;
    Contenders names_;
};

std::string keyOf(const std::string& label, const std::string& name) {
    const bool isItsTitle = label == "“" + name.substr(0, name.rfind(',')) + "”";
    return isItsTitle ? name : label + " (" + name + ")";
}

} // namespace

std::string SideBySide::keyToA() const {
    return "A: " + keyOf(labelOfA, nameOfA);
}

std::string SideBySide::keyToB() const {
    return "B: " + keyOf(labelOfB, nameOfB);
}

SideBySide sideBySide(const Result& a, const Result& b) {
    a.requireAnExperiment("compared");
    b.requireAnExperiment("compared");
    const std::vector<CellPair> pairs = pairsOf(a, b);
    const Contenders names = contendersOf(a, b, pairs);
    SideBySide sides{
        .nameOfA = a.title() + ", " + formatLocalTime(a.startedAt),
        .nameOfB = b.title() + ", " + formatLocalTime(b.startedAt),
        .labelOfA = capitalised(names.a),
        .labelOfB = capitalised(names.b),
        .groupOfA = leadingGroupOf(a),
        .groupOfB = hasGroup(b, a.experiment.groups[leadingGroupOf(a)])
                        ? b.groupIndex(a.experiment.groups[leadingGroupOf(a)])
                        : leadingGroupOf(b),
        .caveats = {"The two were measured at different times, and a machine's speed can drift by 20% between runs. "
                    "The intervals do not cover that drift. To test a setting, give it two values in one run."},
        .settings = differingSettings(a, b),
        .machine = differencesBetween(a.environment, b.environment)};
    addIfDifferent(sides.machine, {"Pragmascope", a.environment.version, b.environment.version});
    const RowComparer comparer(a, b, names);
    const auto metrics = metricsOf(a, b);
    for (const auto& metric : metrics) {
        for (const CellPair pair : pairs) {
            SideBySide::Row row = comparer.rowOf(pair, metric);
            if (row.a > 0.0 || row.b > 0.0 || &metric == &metrics.front()) {
                sides.rows.push_back(std::move(row));
            }
        }
    }
    comparer.conclude(sides, pairs, metrics.front());
    if (std::max(a.roundsBegun(), b.roundsBegun()) > 1) {
        sides.caveats.emplace_back(
            "Each ratio divides the geometric means of the rounds, so dividing the figures shown can give another.");
    }
    return sides;
}

SummaryTable differencesTableOf(const SideBySide& sides) {
    SummaryTable table{.columns = {{"A", sides.nameOfA}, {"B", sides.nameOfB}}, .wordColumns = 2};
    for (const auto* differences : {&sides.settings, &sides.machine}) {
        for (const Difference& difference : *differences) {
            table.labels.push_back(difference.what);
            table.rows.push_back({difference.a, difference.b});
        }
    }
    return table;
}

SummaryTable figuresTableOf(const SideBySide& sides) {
    SummaryTable table{.columns = {{"Figure", "What is compared"},
                                   {"A", sides.nameOfA},
                                   {"B", sides.nameOfB},
                                   {"B ÷ A", "The ratio of the rounds' geometric means"},
                                   {"95% interval", "The range in which the true ratio lies, by Welch's method"},
                                   {"Verdict", "Whether B differs from A"}},
                       .wordColumns = 1};
    for (const SideBySide::Row& row : sides.rows) {
        table.labels.push_back(row.label);
        table.rows.push_back({row.title, formatMeasure(row.measure, row.a), formatMeasure(row.measure, row.b),
                              row.ratio ? formatRatio(*row.ratio) : "–",
                              row.interval ? formatRatios(*row.interval) : "–",
                              std::string(row.rounds > 0 ? describe(row.verdict) : "–")});
    }
    return table;
}

std::vector<Difference> differencesBetween(const Environment& a, const Environment& b) {
    const auto onlyIn = [](const Environment& one, const Environment& other) {
        std::vector<std::string> options = one.compileOptions;
        std::erase_if(options,
                      [&](const std::string& each) { return std::ranges::count(other.compileOptions, each) > 0; });
        return listOf(options, "and");
    };
    std::vector<Difference> differences;
    const auto whereOf = [](const Environment& machine) { return machine.host.empty() ? "local" : machine.host; };
    addIfDifferent(differences, {"host", whereOf(a), whereOf(b)});
    addIfDifferent(differences, {"SQLite", a.sqliteVersion, b.sqliteVersion});
    addIfDifferent(differences, {"compile options", onlyIn(a, b), onlyIn(b, a)});
    addIfDifferent(differences, {"processor", a.cpu, b.cpu});
    addIfDifferent(differences, {"cores", formatCount(a.cores), formatCount(b.cores)});
    addIfDifferent(differences, {"memory", formatBytes(a.memoryBytes), formatBytes(b.memoryBytes)});
    addIfDifferent(differences, {"file system", a.filesystem, b.filesystem});
    addIfDifferent(differences, {"kernel", a.kernel, b.kernel});
    return differences;
}

} // namespace pragmascope
