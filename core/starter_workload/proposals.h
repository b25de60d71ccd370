#pragma once

// Proposals are operations offered for a user's database, before it is known whether they work on that database.

#include "core/protocol/operation_spec.h"
#include "core/protocol/schema.h"

#include <span>

namespace pragmascope {

struct Proposal {
    OperationSpec operation;
    /// This is the operation's share of its group. Weight 0 marks a spare, for a problem that no other can reproduce.
    double weight = 1;
};

struct Proposals {
    std::vector<Proposal> all;
    std::vector<std::string> notes; ///< These sentences say what was left out and why.
    bool beginImmediately = false;  ///< The user's own transactions begin so, or WAL mode needs it.

    std::vector<OperationSpec> operations() const;
    /// Adds an operation under a unique name made from `stem`. Throws InputError for SQL that cannot be an operation.
    void add(std::string_view stem, const std::vector<std::string>& sql, std::vector<ParameterSpec> parameters,
             double weight);
    /// Drops the proposals whose attempt failed, with a note for each that is not a spare.
    void keepThoseThatWorked(std::span<const Attempt> attempts);
};

/// Makes a parameter that draws any value that the column holds.
ParameterSpec storedValueOf(const Table& table, const Column& column, std::string name);
/// Makes a parameter that generates values of the column's type and size, which may repeat.
ParameterSpec madeUpValueFor(const Column& column, std::string name);
/// Makes a parameter that generates values that no row has. Parameters of different `series` never collide either.
ParameterSpec freshValueFor(const Column& column, std::string name, std::size_t series);

/// Says what a new row needs in order to break no unique index.
struct Uniqueness {
    std::vector<const Column*> fresh; ///< These columns need a value that no row has.
    bool canStillCollide = false;     ///< Some unique index is on foreign keys or expressions alone.
};
Uniqueness uniquenessOf(const Table& table);

} // namespace pragmascope
