#pragma once

// Builds the shell command that runs an experiment as it has been set up.

#include "core/experiment/experiment.h"

namespace pragmascope {

/// An experiment as the command line arrives at it: a source, and the flags that change it.
struct Invocation {
    std::string source; ///< A preset's name or a file's path.
    std::optional<Profile> profile{};
    std::vector<Axis> sets{};
    std::string workFolder{};
    std::string host{};
    /// The keys that the user has varied, the latest last. The latest that is still varied becomes --along.
    std::vector<Key> varied{};

    /// Applies the profile, each of `sets` and the comparison. Throws InputError.
    Experiment appliedTo(const Experiment& loaded) const;
};

/// Returns the arguments of `pragmascope` for an invocation whose source holds `loaded`. Returns nothing if --set
/// cannot spell one of the values, which then needs a file.
std::optional<std::vector<std::string>> argumentsOf(const Invocation& invocation, const Experiment& loaded);

/// Quotes a word, if it needs quotes, so that a POSIX shell takes it as one argument.
std::string shellWord(const std::string& word);

/// Returns a `pragmascope` command line from which a POSIX shell passes on each argument unchanged.
std::string shellCommandOf(std::span<const std::string> arguments);

} // namespace pragmascope
