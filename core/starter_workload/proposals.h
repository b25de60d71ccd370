#pragma once

// Proposals are operations offered for a user's database, before it is known whether they work on that database.

#include "core/protocol/operation_spec.h"
#include "core/protocol/schema.h"
#include "core/settings/assignments.h"

#include <span>

namespace pragmascope {

struct Proposal {
    OperationSpec operation;
    /// This is the operation's share of its group. Weight 0 marks a spare, which is tried but is no part of the mix.
    double weight = 1;
    std::int64_t queriesCovered = 0; ///< How many of the log's queries the operation stands for.
};

/// Workers of a recorded application that did the same kind of work.
struct RecordedGroup {
    /// The operations that ran on one connection, if the workers connect for each request. Otherwise just one.
    struct Request {
        std::vector<std::string> operations;
        std::int64_t count = 0;
    };

    int processes = 1;
    int threads = 1;
    std::optional<int> pool{};
    std::vector<Request> requests{};
    Duration length{};       ///< The time in which the requests were counted.
    Duration work{};         ///< The processor time of a request outside its transactions.
    Duration timeInSqlite{}; ///< The mean time that a request spent in its transactions.
    Settings settings{};     ///< These are pragmas and group defaults.
};

struct Proposals {
    std::vector<Proposal> all;
    std::vector<std::string> notes;       ///< These sentences say what was left out and why.
    std::vector<std::string> assumptions; ///< These say what the queries left open. They name no path and no value.
    Settings stated;                      ///< The pragmas and the BEGIN that a log shows.
    std::string likelyProfile;            ///< The profile of the framework that wrote the log, if there is one.
    std::int64_t queriesInAll = 0;        ///< Counts a log's queries, without a framework's bookkeeping.
    std::vector<RecordedGroup> groups;    ///< Only a recording has these. The busiest comes first.
    bool wasSaturated = false;            ///< The recorded application had hardly any time to spare.
    std::string setup;                    ///< SQL that fills the empty tables.
    std::vector<std::string> filledTables;

    std::vector<OperationSpec> operations() const;
    /// Adds an operation under a unique name made from `stem`. Throws InputError for SQL that cannot be an operation.
    Proposal& add(std::string_view stem, const std::vector<std::string>& sql, std::vector<ParameterSpec> parameters,
                  double weight);
    /// Drops the proposals whose attempt failed, with a note for each that is not a spare.
    void keepThoseThatWorked(std::span<const Attempt> attempts);
};

/// Makes a parameter that draws any value that the column holds.
ParameterSpec storedValueOf(const Table& table, const Column& column, std::string name);
/// Makes a parameter that draws from the same row as every other with that table and `row`.
ParameterSpec valueOfOneRow(const Table& table, const Column& column, std::string name, int row = 1);
ParameterSpec storedWordOf(const Table& table, const Column& column, std::string name, std::string pattern = "{}");
/// Makes a parameter that generates values of the column's type and size, which may repeat.
ParameterSpec madeUpValueFor(const Column& column, std::string name);
/// Makes a parameter for an UPDATE of the column. SQLite writes nothing for a value that the row has already.
ParameterSpec updatedValueFor(const Table& table, const Column& column, std::string name);
/// Makes a parameter that generates values that no row has. Parameters of different `series` never collide either.
ParameterSpec freshValueFor(const Column& column, std::string name, std::size_t series);

/// Says what a new row needs in order to break no unique index.
struct Uniqueness {
    std::vector<const Column*> fresh; ///< These columns need a value that no row has.
    bool canStillCollide = false;     ///< Some unique index is on foreign keys or expressions alone.
};
Uniqueness uniquenessOf(const Table& table);

} // namespace pragmascope
