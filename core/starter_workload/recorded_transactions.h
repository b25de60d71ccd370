#pragma once

// Sorts the statements of a recording into transactions, by SQLite's own word on when one was open.

#include "core/starter_workload/query_units.h"

#include <filesystem>

namespace pragmascope {

struct RecordedTransaction {
    int process = 0;
    int thread = 0;
    std::uint32_t connection = 0;
    Duration began{}; ///< Times count from an arbitrary moment.
    Duration ended{};
    /// This is an index into the units. It is empty for a transaction without a query, such as a PRAGMA.
    std::optional<std::size_t> unit{};
    std::optional<BeginMode> begin{};
    bool failed = false;
    bool refused = false;                 ///< It failed with SQLITE_BUSY.
    std::optional<Duration> workBefore{}; ///< See EventHead::workBeforeNs.
};

struct RecordedConnection {
    std::vector<std::string_view> pragmas; ///< These point into the recording.
    int busyTimeoutMs = 0;                 ///< This was in force at its last query. See EventHead for two marks.
};

struct RecordedSqlite {
    std::string file;
    std::string version;
    std::vector<std::string> compileOptions;
};

struct RecordedTransactions {
    std::vector<RecordedTransaction> all; ///< These are in the order in which they began.
    /// No unit is counted yet. A transaction that failed half-way has the unit that it would have been.
    QueryUnits units;
    std::map<std::uint32_t, RecordedConnection> connections;
    RecordedSqlite sqlite;
    int cores = 1;
    std::int64_t queriesTooLong = 0;
    std::vector<std::string> notes;
    std::vector<std::string> assumptions;
};

/// Takes the connections to `database`, or else to a file of the same name, or else to the file that was used most.
/// Throws InputError if the recording is damaged or has no statement.
RecordedTransactions transactionsOfRecording(std::string_view bytes, const std::filesystem::path& database);

/// Returns the most frequent of the sequences that begin with `start`, or null.
template <class Item>
const std::vector<Item>* likeliestCompletionOf(const std::vector<Item>& start,
                                               const std::map<std::vector<Item>, std::int64_t>& counts) {
    const auto beginsWithIt = [&](const std::vector<Item>& whole) {
        return whole.size() >= start.size() && std::equal(start.begin(), start.end(), whole.begin());
    };
    auto best = counts.end();
    for (auto each = counts.lower_bound(start); each != counts.end() && beginsWithIt(each->first); ++each) {
        best = best == counts.end() || each->second > best->second ? each : best;
    }
    return best == counts.end() ? nullptr : &best->first;
}

} // namespace pragmascope
