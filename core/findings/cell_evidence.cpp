#include "core/findings/cell_evidence.h"

#include "core/findings/cure.h"
#include "core/settings/setup_text.h"
#include "core/support/lists.h"
#include "core/support/sql_tokens.h"

#include <algorithm>

namespace pragmascope {

CellEvidence::CellEvidence(const Result& itsResult, const CellResult& itsCell)
    : result(itsResult), cell(itsCell), trials(itsCell.counted()), attribution(attributionOf(itsCell)), names(itsCell) {
    for (std::size_t index = 0; index < cell.spec.workload.groups.size(); ++index) {
        if (const GroupSpec& spec = cell.spec.workload.groups[index]; !spec.idle()) {
            GroupFigures figures = *cell.figures(index);
            const ProbeTally seen = figures.tally.probe.value_or(ProbeTally());
            working.push_back({index, spec, std::move(figures), seen});
        }
    }
}

const CellEvidence::Group* CellEvidence::leaderIn(ProbeCount count, const Group* except) const {
    const auto countOf = [&](const Group& each) { return &each == except ? 0 : each.seen[count]; };
    const auto leader = std::ranges::max_element(working, {}, countOf);
    return leader != working.end() && countOf(*leader) > 0 ? &*leader : nullptr;
}

const CellEvidence::Group& CellEvidence::groupAt(const Site& site) const {
    const auto found = std::ranges::find(working, site.group, &Group::index);
    return found == working.end() ? working.at(0) : *found;
}

StatementTally CellEvidence::statementAt(const Site& site) const {
    const auto found = attribution.statements.find(site);
    return found == attribution.statements.end() ? StatementTally() : found->second;
}

StatementTally CellEvidence::wholeOperationAt(const Site& site) const {
    StatementTally whole;
    for (auto each = attribution.statements.lower_bound({site.group, site.operation, StatementId::Open});
         each != attribution.statements.end() && each->first.isOfTheSameOperationAs(site); ++each) {
        whole += each->second;
    }
    const auto runsOf = [&](StatementId id) {
        return statementAt({site.group, site.operation, id}).counts[StatementCount::Runs];
    };
    whole.counts[StatementCount::Runs] =
        runsOf(StatementId::Begin) > 0 ? runsOf(StatementId::Begin) : runsOf(StatementId::First);
    return whole;
}

std::vector<std::optional<Finding::NextStep>> CellEvidence::curesOfStatement(const Site& site,
                                                                             const Metric& metric) const {
    std::vector<std::string> setups = setupsThatMayHelp(names, site, statementAt(site));
    // A statement that scans several tables stays slow until each has its index.
    if (const StatementPlan* plan = names.planAt(site); !setups.empty() && plan->indexes.size() > 1) {
        setups.insert(std::ranges::find(setups, plan->indexes.front().createSql()),
                      joined(plan->indexes, ";", &IndexProposal::createSql));
    }
    return mapped(setups, [&](const std::string& sql) {
        const Finding::Cure added{
            .cell = static_cast<std::size_t>(&cell - result.cells.data()),
            .change = {Key::of(Section::Dataset, "setup"), withStatementAdded(cell.spec.setup, sql)},
            .metric = metric,
            .addedSetup = sql};
        const bool hasIt = std::ranges::count(statementsBetweenSemicolons(cell.spec.setup), sql) > 0;
        return hasIt ? std::nullopt : std::optional(stepThatTries(added));
    });
}

std::int64_t CellEvidence::total(ProbeCount count) const {
    std::int64_t sum = 0;
    for (const Group& group : working) {
        sum += group.seen[count];
    }
    return sum;
}

std::int64_t CellEvidence::autoCheckpointOf(const Group& group) const {
    return group.spec.does(Activity::Write) ? cell.effectiveNumber(group.index, "wal_autocheckpoint") : 0;
}

void CellEvidence::applyToEachGroup(std::initializer_list<FindingRule> rules, std::vector<Finding>& findings) const {
    for (const Group& group : working) {
        for (const FindingRule rule : rules) {
            if (std::optional<Finding> finding = rule(*this, group)) {
                findings.push_back(std::move(*finding));
            }
        }
    }
}

std::optional<Finding::NextStep> CellEvidence::cure(const Key& key, const Value& value, const Metric& metric,
                                                    const std::optional<Assignment>& andAlso) const {
    if (cell.cell.settings[key] == value) {
        return std::nullopt;
    }
    return stepThatTries({static_cast<std::size_t>(&cell - result.cells.data()), {key, value}, metric, andAlso});
}

} // namespace pragmascope
