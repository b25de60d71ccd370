// How either runner starts. Call these before starting any thread, and before any use of SQLite.
#pragma once

#include "core/runner/serve.h"

#include <span>

namespace pragmascope {

/// Ignores the signals that the parent acts on. Prints a hint and returns false if a person has started the runner.
bool beginAsRunner(bool argumentsUnderstood);

/// Replaces this process with the same program, with `libraries` loaded ahead of those that it is linked with. Their
/// own dependencies are looked for beside the first. In the new process the same call returns, and leaves no trace in
/// the environment. Throws InputError if a library cannot be opened.
void restartWith(const std::vector<std::filesystem::path>& libraries, std::span<char*> arguments);

/// Serves one job on standard input and output, on the SQLite that the arguments name. Gives the exit code.
int serveStandardStreams(std::span<char*> arguments, const Measurer& measure);

/// Says whether the arguments are the program's name alone, or with `sqliteArgument` and its value.
bool areUsualArguments(std::span<char*> arguments);

} // namespace pragmascope
