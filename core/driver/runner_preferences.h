// The preferences that an experiment's file may never set: SQLite libraries, and a machine to run on.
#pragma once

#include "core/driver/runner_process.h"

namespace pragmascope {

/// Adds one "NAME=PATH". A path on this machine is made absolute; one on a `host` stays as it is. Throws InputError.
void addLibrary(Libraries& libraries, std::string_view assignment, const std::string& host = {});

/// Trimmed. Throws InputError unless ssh could take it for a destination. Empty is this machine.
std::string parseHost(std::string_view typed);

/// The window and the command line both use these.
Libraries preferredLibraries();
void preferLibraries(const Libraries& libraries);

/// Only the window uses it, so that no script runs elsewhere unasked.
std::string preferredHost();
void preferHost(const std::string& host);

} // namespace pragmascope
