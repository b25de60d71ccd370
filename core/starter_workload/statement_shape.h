#pragma once

// Separates a statement's shape from its values.

#include "core/starter_workload/proposals.h"
#include "core/support/sql_tokens.h"

#include <map>

namespace pragmascope {

/// Tokenizes like `tokensOf`, but takes Python's %s as one parameter.
std::vector<Token> valueTokensOf(std::string_view sql);

/// Statements have one shape if they differ only in values, spacing, quoting, letter case or the length of an IN list.
std::string shapeOf(std::span<const Token> statement);

/// Turns the values in the statements of one operation into parameters. No value survives but a limit, a 0 or 1 that
/// belongs to no column, and the formats and paths that SQLite's own functions take.
class Generalizer {
public:
    /// `series` keeps this operation's fresh values apart from those of other operations. See `freshValueFor`.
    Generalizer(const Schema& schema, std::size_t series) : schema_(schema), series_(series) {}

    std::string generalize(const std::string& statement);
    const std::vector<ParameterSpec>& parameters() const { return parameters_; }
    /// Returns the first table that the statements named, or an empty text.
    const std::string& subject() const { return subject_; }

private:
    /// Names the column that a value belongs to. Both pointers are null if there is none.
    struct Target {
        const Table* table = nullptr;
        const Column* column = nullptr;
        bool written = false;
    };

    void findTables();
    void findInsertedColumns();
    bool isValue(std::size_t at) const;
    bool staysAsItIs(std::size_t at) const;
    Target targetOf(std::size_t at) const;
    Target columnEndingAt(std::size_t at) const;
    std::string replacementFor(std::size_t at);
    ParameterSpec generatorFor(const Token& value, const Target& target, std::string name) const;

    const Schema& schema_;
    std::size_t series_;
    std::vector<ParameterSpec> parameters_;
    std::map<std::pair<const Column*, std::string>, std::string> shared_; ///< One value of one column is one parameter.
    std::string subject_;
    // The following members describe the statement that is being generalized.
    std::vector<Token> tokens_;
    std::vector<std::pair<std::string, const Table*>> tables_; ///< Each table is listed by name and by alias.
    std::map<std::size_t, const Column*> inserted_;
    std::string clause_;
};

} // namespace pragmascope
