#pragma once

#include "core/settings/settings.h"

namespace pragmascope {

/// Reads a value as people type it: any letter case, on/true/1, 1k, 1_000, "256 MiB", 5s. "default" gives the
/// setting's fallback. Throws InputError that names the key, the text and what would work.
Value parseValue(const Key& key, std::string_view text);

/// A plain amount of Kind::Number (1k), Kind::Bytes (4KiB) or Kind::Time (5ms, in seconds), with no limits. Throws
/// InputError.
double parseAmount(std::string_view text, Kind kind);

/// One or more values with commas between them, as in --set, and with or without the quotes and brackets of a file.
/// SQL is taken whole. Refuses a list that could be one grouped number.
Values parseValueList(const Key& key, std::string_view text);

/// Whether an item of a list, such as the "000" of 1,000, is more likely the rest of the number before it.
bool continuesAGroupedNumber(std::string_view item);

/// From the working folder, or after "~/" from the home folder.
std::string absolutePath(std::string_view typed);

/// A name for `run.library`, in lower case. Throws InputError for anything like a path.
std::string parseLibraryName(std::string_view typed);

} // namespace pragmascope
