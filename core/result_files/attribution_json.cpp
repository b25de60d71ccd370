// The part of stored_fields.h that describes statements, their plans, and who blocked whom.

#include "core/result_files/json_fields_p.h"
#include "core/result_files/stored_fields.h"
#include "core/summaries/statements.h"
#include "core/support/lists.h"

#include <algorithm>

namespace pragmascope {
namespace {

constexpr EnumNames<StatementCount> countKeys{{StatementCount::Runs, "runs"},
                                              {StatementCount::RowsReturned, "rows_returned"},
                                              {StatementCount::RowsChanged, "rows_changed"},
                                              {StatementCount::Steps, "steps"},
                                              {StatementCount::ScanSteps, "full_scan_steps"},
                                              {StatementCount::Sorts, "sorts"},
                                              {StatementCount::AutomaticIndexRows, "automatic_index_rows"},
                                              {StatementCount::VirtualTableSteps, "virtual_table_steps"}};

constexpr std::array addedStatements{"open", "close", "begin", "commit"};
constexpr int firstAdded = static_cast<int>(StatementId::Open);

constexpr EnumNames<HeldLock> lockIds{{HeldLock::None, "unknown"},
                                      {HeldLock::Shared, "shared"},
                                      {HeldLock::Reserved, "reserved"},
                                      {HeldLock::Pending, "pending"},
                                      {HeldLock::Exclusive, "exclusive"},
                                      {HeldLock::WalWrite, "write"},
                                      {HeldLock::WalCheckpoint, "checkpoint"},
                                      {HeldLock::WalRead, "read"}};

std::ptrdiff_t positionOf(const Node& name, const auto& items, const auto& nameOfItem) {
    const auto found = std::ranges::find(items, name.text(), nameOfItem);
    name.require(found != items.end(), "names nothing in the experiment");
    return found - items.begin();
}

// A statement is given by its number from 1, or by a word.
void describeStatementId(const Fields& fields, StatementId& id) {
    const auto read = [](const Node& node) {
        return static_cast<StatementId>(node.json().is_string()
                                            ? firstAdded + positionOf(node, addedStatements, std::identity())
                                            : node.between(1, static_cast<int>(lastStatement) + 1) - 1);
    };
    fields.value("statement", id, read, [](StatementId written) {
        const int number = static_cast<int>(written);
        return number < 0 ? Json(addedStatements.at(number - firstAdded)) : Json(number + 1);
    });
}

template <class Index>
void describeOperation(const Fields& fields, Index& index, const TrialSpec& spec) {
    fields.value(
        "operation", index,
        [&](const Node& name) { return static_cast<Index>(positionOf(name, spec.operations, &OperationSpec::name)); },
        [&](Index written) { return spec.operations.at(written).name; });
}

void describeSite(const Fields& fields, Site& site, const TrialSpec& spec) {
    const std::vector<GroupSpec>& groups = spec.workload.groups;
    fields.value(
        "group", site.group,
        [&](const Node& name) { return static_cast<std::uint8_t>(positionOf(name, groups, &GroupSpec::name)); },
        [&](std::size_t written) { return groups.at(written).name; });
    describeOperation(fields, site.operation, spec);
    describeStatementId(fields, site.statement);
}

void describeTally(const Fields& fields, StatementTally& tally) {
    for (const StatementCount count : decltype(tally.counts)::keys()) {
        fields.optional(countKeys[count], tally.counts[count], &Node::bytes);
    }
    for (const Doing doing : TimeByDoing::keys()) {
        fields.optional(std::string(nameOf(doing)) + "_ms", tally.time[doing], &Node::milliseconds);
    }
    fields.optional("write_lock_ms", tally.writeLockTime, &Node::milliseconds);
    fields.optional("longest_hold_ms", tally.longestHold, &Node::milliseconds);
    fields.optional("most_frames", tally.mostFrames, &Node::count);
}

void describeConflict(const Fields& fields, Conflict& conflict, Harm& harm, const TrialSpec& spec) {
    describeSite(fields.object("waiter"), conflict.waiter, spec);
    if (Blocker& blocker = conflict.holder; fields.has("holder", blocker.wasSeen())) {
        const Fields holder = fields.object("holder");
        describeSite(holder, blocker.site, spec);
        holder.value("doing", blocker.doing, &Node::choice<Doing>);
        const auto idOfLock = [](HeldLock lock) { return std::string(lockIds[lock]); };
        holder.value(
            "lock", blocker.lock,
            [&](const Node& id) {
                return static_cast<HeldLock>(positionOf(id, EnumArray<HeldLock::WalRead, int>::keys(), idOfLock));
            },
            idOfLock);
    }
    fields.value("refusal", conflict.refusal, &Node::choice<Refusal>);
    fields.optional("waits", harm.waits, &Node::count);
    fields.optional("waited_ms", harm.waited, &Node::milliseconds);
    fields.optional("longest_wait_ms", harm.longestWait, &Node::milliseconds);
    fields.optional("retries", harm.retries, &Node::count);
    fields.optional("failures", harm.failures, &Node::count);
    fields.optional("pins", harm.pins, &Node::count);
}

template <class Key, class Figures>
void describeMap(const Fields& fields, std::string_view name, std::map<Key, Figures>& map, const auto& describe) {
    if (fields.has(name, !map.empty())) {
        std::vector<std::pair<Key, Figures>> rows(map.begin(), map.end());
        fields.list(name, rows,
                    [&](const Fields& each, std::pair<Key, Figures>& row) { describe(each, row.first, row.second); });
        map = {rows.begin(), rows.end()};
    }
}

void describeAdvice(const Fields& fields, StatementPlan& plan) {
    fields.value("plan", plan.lines, &Node::texts);
    fields.optional("changes_after_analyze", plan.changesAfterAnalyze, &Node::flag);
    if (fields.has("indexes", !plan.indexes.empty())) {
        fields.list("indexes", plan.indexes, [](const Fields& each, IndexProposal& index) {
            each.value("name", index.name, &Node::text);
            each.value("table", index.table, &Node::text);
            each.value("terms", index.terms, &Node::texts);
            each.require("terms", !index.terms.empty(), "is empty");
            each.writeOnly("sql", index.createSql());
        });
    }
}

} // namespace

void describeAttribution(const Fields& fields, Attribution& attribution, const TrialSpec& spec) {
    describeMap(fields, "statements", attribution.statements,
                [&](const Fields& each, Site& site, StatementTally& tally) {
                    describeSite(each, site, spec);
                    describeTally(each, tally);
                });
    describeMap(fields, "conflicts", attribution.conflicts, [&](const Fields& each, Conflict& conflict, Harm& harm) {
        describeConflict(each, conflict, harm, spec);
    });
}

void describeStatementPlans(const Fields& fields, EngineReport& report, const TrialSpec& spec) {
    if (fields.has("statements", !report.statements.empty())) {
        fields.list("statements", report.statements, [&](const Fields& each, StatementPlan& plan) {
            describeOperation(each, plan.operation, spec);
            describeStatementId(each, plan.statement);
            describeAdvice(each, plan);
        });
    }
    if (fields.has("setup", !report.setup.empty())) {
        fields.list("setup", report.setup, [](const Fields& each, SetupCost& cost) {
            each.value("took_ms", cost.took, &Node::milliseconds);
            each.value("bytes", cost.bytes, &Node::whole);
        });
    }
}

void writeStatementsOf(const CellResult& cell, Json& out) {
    Attribution attribution = attributionOf(cell);
    describeAttribution(Fields(out), attribution, cell.spec);
    const StatementNames names(cell);
    for (std::size_t row = 0; const auto& [site, tally] : attribution.statements) {
        Json& statement = out["statements"][row++];
        statement["sql"] = names.sqlAt(site);
        if (const StatementPlan* plan = names.planAt(site)) {
            StatementPlan copy = *plan;
            describeAdvice(Fields(statement), copy);
        }
    }
}

} // namespace pragmascope
