#pragma once

// A setting's value as text: for files, for chips and for labels.

#include "core/settings/settings.h"

namespace pragmascope {

/// The one spelling that files and --set are written with, without quotes. `parseValue` reads it back exactly.
std::string canonicalText(const Setting& setting, const Value& value);

/// Under the setting's own title: "WAL", "Off", "1k/s", "256 MiB".
std::string chipText(const Setting& setting, const Value& value);

/// Standing alone, as in a cell's label: "WAL", "no writer", "mmap 256 MiB", "7 readers". Most group settings name
/// their group only if `nameTheGroup` is set.
std::string labelText(const Key& key, const Value& value, bool nameTheGroup = true);

/// "Journal", "Writer rate".
std::string titleOf(const Key& key);

/// What a numeric setting accepts: "1 to 1,024".
std::string describeRange(const Setting& setting);

} // namespace pragmascope
