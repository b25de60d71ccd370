// The preferences that an experiment's file may never set: SQLite libraries, and a machine to run on.
#pragma once

#include "core/driver/runner_process.h"

namespace pragmascope {

/// Adds one "NAME=PATH". A path on this machine is made absolute; one on a `host` stays as it is. Throws InputError.
void addLibrary(Libraries& libraries, std::string_view assignment, const std::string& host = {});

/// Returns the trimmed host, which is empty for this machine. Throws InputError unless ssh could take it as a host.
std::string parseHost(std::string_view typed);

/// The window and the command line both use the preferred libraries.
Libraries preferredLibraries();
void preferLibraries(const Libraries& libraries);

/// Only the window uses the preferred host, so that no script runs on another machine unasked.
std::string preferredHost();
void preferHost(const std::string& host);

} // namespace pragmascope
