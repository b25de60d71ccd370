#pragma once

#include "core/operations/inspector.h"

namespace pragmascope {

enum class DryRunKind {
    Once,       ///< Run the operation once, and show its rows.
    Repeatedly, ///< Run it often enough for a broken constraint to show, with foreign keys on.
};

/// Runs each operation on a cached dataset, after the trial's setup, and rolls it back. Nothing reaches the file, so no
/// copy is needed. An operation's error is reported in its Attempt.
void dryRun(const std::filesystem::path& dataset, const TrialSpec& trial, DryRunKind kind, const JobMonitor& monitor,
            const std::function<void(const Attempt&)>& report);

} // namespace pragmascope
