#pragma once

#include "core/settings/assignments.h"

namespace pragmascope {

struct PastedPragmas {
    Settings settings;
    std::vector<std::string> ignored; ///< These pragmas, such as optimize, are not settings of an experiment.

    /// Replaces all pragmas in `target`, since a pragma that an application does not set has SQLite's default.
    void applyTo(Settings& target) const;
};

/// Reads `PRAGMA name = value` lines in any of SQLite's spellings, with or without the word PRAGMA or semicolons.
/// Throws InputError that names the line.
PastedPragmas readPastedPragmas(std::string_view bytes);

} // namespace pragmascope
