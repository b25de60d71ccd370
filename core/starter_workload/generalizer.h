#pragma once

#include "core/starter_workload/linked_values.h"

#include <map>

namespace pragmascope {

/// Turns the values in the statements of one operation into parameters. No value survives but a small limit, a 0 or 1
/// that belongs to no column, wildcards, and the formats and paths that SQLite's own functions take.
class Generalizer {
public:
    /// See LinkedValues for `series`.
    Generalizer(const Schema& schema, std::size_t series) : schema_(schema), values_(schema, series) {}

    std::string generalize(const std::string& statement);
    /// Call this after the last statement.
    std::vector<ParameterSpec> parameters() const { return values_.parameters(); }
    /// Lists the tables that the statements named, in order.
    const std::vector<const Table*>& tablesNamed() const { return tablesNamed_; }

private:
    /// The statement is the first level, and each open parenthesis adds one.
    struct Level {
        std::string clause{};
        std::string function{}; ///< This is the word before the parenthesis.
        int argument = 0;
    };

    const std::string& clause() const { return levels_.back().clause; }
    void followClause(std::size_t at);
    void findTables();
    void findInsertedColumns();
    bool isValue(std::size_t at) const;
    bool staysAsItIs(std::size_t at) const;
    bool isWhereAJsonPathGoes(std::size_t at) const;
    ValueUse useOf(std::size_t at) const;
    std::optional<ValueUse> searchWith(std::size_t at) const;
    ValueUse columnEndingAt(std::size_t at) const;
    std::string replacementFor(std::size_t at);

    const Schema& schema_;
    LinkedValues values_;
    std::vector<const Table*> tablesNamed_;

    // The following members describe the statement that is being generalized.
    int statement_ = 0;
    std::vector<Token> tokens_;
    std::vector<std::pair<std::string, const Table*>> tables_; ///< Each table is listed by name and by alias.
    std::map<std::size_t, const Column*> inserted_;
    std::vector<Level> levels_;
    bool hasAnOr_ = false;
    bool savesAWholeRow_ = false;
};

} // namespace pragmascope
