#pragma once

// Counts the different things that an application ran. A unit is a lone statement or a whole transaction, and two are
// the same if their statements have the same shapes.

#include "core/protocol/trial_spec.h"
#include "core/starter_workload/proposals.h"

#include <map>
#include <unordered_map>

namespace pragmascope {

enum class ShapeId : std::size_t {};

struct QueryUnit {
    std::vector<ShapeId> shapes;
    /// These are the first that had the fewest NULLs, since a bound NULL hides that there is a parameter.
    std::vector<std::string> statements;
    std::int64_t count = 0;
    bool writes = false;
    bool writesFirst = false;
    std::int64_t nulls = 0;
    std::vector<AfterStatement> afterStatements{};
    std::string operation{}; ///< The name is empty until the unit is proposed, and for a unit that is left out.
};

class QueryUnits {
public:
    /// Returns nothing for a framework's bookkeeping. The statement must be a query.
    std::optional<ShapeId> shapeIdOf(std::string_view statement);
    bool writes(ShapeId shape) const { return shapeWrites_[static_cast<std::size_t>(shape)]; }
    /// Returns the unit's index. A new unit has a count of zero.
    std::size_t indexOf(const std::vector<ShapeId>& shapes, const std::vector<std::string_view>& statements);

    /// Lists the tables that any unit names.
    std::vector<std::string> tablesIn(const Schema& schema) const;
    /// Makes operations of the most frequent units, weighted by their counts, and notes what is left out.
    void propose(const Schema& schema, Proposals& proposals);

    std::vector<QueryUnit> all;

private:
    std::unordered_map<std::string, ShapeId> shapes_;
    std::vector<bool> shapeWrites_;
    std::map<std::vector<ShapeId>, std::size_t> places_;
};

/// Counts how the transactions that write began, and tells which one BEGIN stands for them.
class BeginTally {
public:
    void add(const QueryUnit& unit, std::optional<BeginMode> begin);
    /// Sets the group default `begin`, unless no BEGIN was seen. One deferred transaction decides, as only those fail.
    void state(Settings& settings, std::vector<std::string>& assumptions) const;

private:
    std::map<BeginMode, std::int64_t> counts_;
};

/// Adds what a PRAGMA statement sets. One that only asks, or sets what is stored in the file, adds nothing.
void addPragma(std::string_view statement, Settings& settings);

} // namespace pragmascope
