#pragma once

// The shell command that runs an experiment as it has been set up.

#include "core/experiment/experiment.h"

namespace pragmascope {

/// An experiment as the command line arrives at it: a source, and the flags that change it.
struct Invocation {
    std::string source; ///< A preset's name or a file's path.
    std::optional<Profile> profile{};
    std::vector<Axis> sets{};
    std::string workFolder{};
    std::string host{};

    /// Applies the profile and then each of `sets`. Throws InputError.
    Experiment appliedTo(Experiment experiment) const;
};

/// The arguments of `pragmascope` for it, where `loaded` is what its source holds. Empty if --set cannot spell one of
/// the values, which then needs a file.
std::optional<std::vector<std::string>> argumentsOf(const Invocation& invocation, const Experiment& loaded);

/// As one argument, for a POSIX shell.
std::string shellWord(const std::string& word);

/// For a POSIX shell, which passes each argument on as it is, whatever it holds.
std::string shellCommandOf(std::span<const std::string> arguments);

} // namespace pragmascope
