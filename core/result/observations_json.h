#pragma once

// The parts of a stored trial that explain its figures. One without them is read as one with the probe off.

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
