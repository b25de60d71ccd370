#pragma once

// Decides which values of an operation are one parameter, and which generator keeps their links: a value that is used
// twice stays one, and the values that find a row come from one row.

#include "core/protocol/operation_spec.h"
#include "core/protocol/schema.h"
#include "core/support/sql_tokens.h"

namespace pragmascope {

/// What a statement does with a value.
struct ValueUse {
    enum class Role {
        Other,
        Compared, ///< The value is a bound of a range, or is compared in some other way than for equality.
        Found,    ///< The column must equal the value.
        Searched, ///< The value is a pattern for LIKE, GLOB or MATCH.
        Inserted,
        Updated,
        Rewritten, ///< The UPDATE sets so many columns that it probably saves a whole row, changed or not.
    };

    Role role = Role::Other;
    const Table* table = nullptr; ///< Both pointers are null if the value belongs to no column.
    const Column* column = nullptr;
    std::string pattern{}; ///< See Generator::Word.
    int statement = 0;
    bool besideAnOr = false; ///< The statement has an OR.
};

class LinkedValues {
public:
    /// `series` keeps this operation's fresh values apart from those of other operations. See `freshValueFor`.
    LinkedValues(const Schema& schema, std::size_t series) : schema_(schema), series_(series) {}

    /// Returns the name of the parameter that stands for the value.
    std::string add(const Token& value, const ValueUse& use);
    /// A generator depends on every use of its value, so call this after the last statement.
    std::vector<ParameterSpec> parameters() const;

private:
    struct Value {
        std::string name;
        Token::Kind kind;
        std::string content;
        std::vector<ValueUse> uses;
    };
    struct Row {
        const Table* table;
        std::vector<std::pair<const Column*, std::size_t>> values; ///< Each has its index into `values_`.
    };

    bool isTheSame(const Value& known, const Token& value, const ValueUse& use) const;
    const Column* keyBehind(const ValueUse& use) const;
    std::vector<Row> rowsThatAreFound() const;
    ParameterSpec generatorFor(std::size_t index) const;

    const Schema& schema_;
    std::size_t series_;
    std::vector<Value> values_;
};

} // namespace pragmascope
