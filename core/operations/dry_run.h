#pragma once

#include "core/operations/inspector.h"

namespace pragmascope {

enum class DryRunKind {
    Once,       ///< And show its rows.
    Repeatedly, ///< Often enough for a broken constraint to show, with foreign keys on.
};

/// Runs each operation on a cached dataset and rolls it back. Nothing reaches the file, so it needs no copy of its own.
/// What is wrong with an operation is in its attempt.
void dryRun(const std::filesystem::path& dataset, const TrialSpec& trial, DryRunKind kind, const JobMonitor& monitor,
            const std::function<void(const Attempt&)>& report);

} // namespace pragmascope
