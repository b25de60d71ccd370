#pragma once

// Operations that are offered for a user's database, before it is known whether they work on it.

#include "core/protocol/operation_spec.h"
#include "core/protocol/schema.h"

#include <span>

namespace pragmascope {

struct Proposal {
    OperationSpec operation;
    /// Its share of its group. Zero is held in reserve, for a complaint that the others cannot reproduce.
    double weight = 1;
};

struct Proposals {
    std::vector<Proposal> all;
    std::vector<std::string> notes; ///< What was left out and why, as sentences.
    bool beginImmediately = false;  ///< As the user's own transactions do, or as WAL mode needs.

    std::vector<OperationSpec> operations() const;
    /// Under a name made from `stem` that no other has. Throws InputError for SQL that cannot be an operation.
    void add(std::string_view stem, const std::vector<std::string>& sql, std::vector<ParameterSpec> parameters,
             double weight);
    /// Drops those whose attempt failed, with a note.
    void keepThoseThatWorked(std::span<const Attempt> attempts);
};

/// Any value that the column holds.
ParameterSpec storedValueOf(const Table& table, const Column& column, std::string name);
/// A value of the column's kind and size, which may repeat.
ParameterSpec madeUpValueFor(const Column& column, std::string name);
/// One that no row has. Two with different `series` never give the same either.
ParameterSpec freshValueFor(const Column& column, std::string name, std::size_t series);

/// What a new row must do to break no unique index.
struct Uniqueness {
    std::vector<const Column*> fresh; ///< These need a fresh value.
    bool canStillCollide = false;     ///< Some index is on foreign keys or expressions alone.
};
Uniqueness uniquenessOf(const Table& table);

} // namespace pragmascope
