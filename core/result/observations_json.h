#pragma once

// The parts of a stored trial that explain its figures. A result from before the probe has none, and is read as one in
// which the probe was off.

#include "core/result/json_node.h"
#include "core/result/trial_record.h"

namespace pragmascope {

/// Beside the fields of a group, what is needed to read its ProbeTally back.
void addTimeSpent(const Tally& tally, Json& group);
std::optional<ProbeTally> readProbeTally(const Node& group);

/// Of each point, and the capture.
Json observationsOf(const TrialRecord& trial);
/// The trial has its points.
void readObservations(const Node& node, TrialRecord& trial);

} // namespace pragmascope
