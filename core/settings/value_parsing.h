#pragma once

#include "core/settings/settings.h"

namespace pragmascope {

/// Reads a value as people type it: any letter case, on/true/1, 1k, 1_000, "256 MiB", 5s. "default" gives the
/// setting's fallback. Throws InputError that names the key, the text and what would work.
Value parseValue(const Key& key, std::string_view text);

/// Reads an amount of Kind::Number (1k), Kind::Bytes (4KiB) or Kind::Time (5ms, returned in seconds), and applies no
/// limits. Throws InputError.
double parseAmount(std::string_view text, Kind kind);

/// Reads comma-separated values, as in --set, with or without the quotes and brackets of a file. SQL is taken whole.
/// Throws InputError for a list that could be one number with grouped digits.
Values parseValueList(const Key& key, std::string_view text);

/// Says whether an item of a list, such as the "000" of 1,000, is more likely the rest of the number before it.
bool continuesAGroupedNumber(std::string_view item);

/// Resolves a path from the working folder, or from the home folder if the path begins with "~/".
std::string absolutePath(std::string_view typed);

/// Returns a name for `run.library`, in lower case. Throws InputError for anything like a path.
std::string parseLibraryName(std::string_view typed);

} // namespace pragmascope
