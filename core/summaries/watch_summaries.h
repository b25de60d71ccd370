#pragma once

// Puts a watch into words and tables. Every result here must be a watch.

#include "core/summaries/answer.h"
#include "core/summaries/summary_table.h"

namespace pragmascope {

/// A write lock or a snapshot that is held for this long is worth a sentence.
constexpr Duration longHold = 1s;

/// A glance, as `watch --once` takes, is too short to tell how long a lock has been held.
bool isAGlance(const Result& result);

/// Names a process, and says so if it is stopped: "python3 (4242), which is stopped,".
std::string subjectOf(const WatchedProcess& process);

/// Says who holds what at the latest moment, without a full stop.
std::string describePresentOf(const Result& result);
Answer answerOfWatch(const Result& result);
std::string describeConditionsOfWatch(const Result& result);

/// Has a row for each process that was seen, those with a lock first. Command lines get a column if there are any.
SummaryTable processesTableOf(const Result& result);

} // namespace pragmascope
