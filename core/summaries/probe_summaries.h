#pragma once

// What the probe saw, in words and tables.

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// Whether any trial has what the probe saw, or, before there is one, whether any will.
bool isObserved(const Result& result);

/// Of the trials that count; or, if the cell has none yet, of the one that is running.
std::optional<ProbeTally> probeTallyOf(const CellResult& cell, std::size_t group);

/// The latest trial's that has one, or null.
const KeptCapture* lanesOf(const CellResult& cell);

/// "readers 3", "writer", "writers queue".
std::string nameOf(ConnectionId connection, const CellResult& cell);
/// "reading". A wait is in the busy handler, or before a retry.
std::string_view describe(LaneState state);
/// "writer held EXCLUSIVE". Empty unless the step is a wait.
std::string describeHolder(const LaneStep& step, const CellResult& cell);
/// "writer checkpointed 980 frames in 12 ms, held back by readers 2".
std::string describe(const CheckpointSpan& checkpoint, const CellResult& cell);
/// "mark 2 at 4,100: 3 readers; …".
std::string describeMarks(const WalState& wal, const CellResult& cell);

// Each has a row for every group at work in a cell, and none if the probe was off.

/// The shares of its threads' time.
SummaryTable timeTableOf(const Result& result);
/// Pages, faults and resets for each operation. A mix has a row for each of its parts too.
SummaryTable cacheTableOf(const Result& result);
/// Calls on the files for each operation, and the write lock. Only groups that read or wrote a file.
SummaryTable filesTableOf(const Result& result);

/// The share of its time at work in which a group held the write lock. It is zero if the probe was off.
double writeLockShareOf(const GroupFigures& figures);

} // namespace pragmascope
