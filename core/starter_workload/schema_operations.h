#pragma once

#include "core/starter_workload/proposals.h"

namespace pragmascope {

/// Proposes operations on the largest tables: reads by key and by index, an update, an insert, and a transaction that
/// reads and then writes. Their parameters draw on values that are really stored.
Proposals proposalsFor(const Schema& schema);

} // namespace pragmascope
