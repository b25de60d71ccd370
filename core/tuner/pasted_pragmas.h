#pragma once

#include "core/experiment_files/profile_reader.h"

namespace pragmascope {

struct PastedPragmas {
    Settings settings;
    std::vector<std::string> ignored; ///< Pragmas that are no setting of ours, such as optimize.

    /// They replace the experiment's pragmas whole, since what an application does not set is SQLite's default.
    void applyTo(Settings& target) const;
};

/// `PRAGMA name = value` in any of SQLite's spellings, with or without the word PRAGMA or semicolons. Throws InputError
/// that names the line.
PastedPragmas readPastedPragmas(std::string_view bytes);

} // namespace pragmascope
