#pragma once

// These functions turn a setting's value into text for files, chips and labels.

#include "core/settings/settings.h"

namespace pragmascope {

/// Returns the one spelling that files and --set are written with, unquoted. `parseValue` reads it back exactly.
std::string canonicalText(const Setting& setting, const Value& value);

/// Returns the text for a value shown under its setting's title: "WAL", "Off", "1k/s", "256 MiB".
std::string chipText(const Setting& setting, const Value& value);

/// Returns a chip's text as it stands inside a sentence: "WAL", "off".
std::string valueText(const Setting& setting, const Value& value);

/// Returns "reader" for a group named "readers", and nothing for a name that is not such a noun.
std::string memberOf(const std::string& group);

/// Returns the text for a value that stands alone, as in a cell's label: "WAL", "no writer", "mmap 256 MiB", "7
/// readers". Most group settings name their group only if `nameTheGroup` is set.
std::string labelText(const Key& key, const Value& value, bool nameTheGroup = true);

/// Returns a setting's title as it stands inside a sentence: "page cache", "SQLite build".
std::string nounOf(const Setting& setting);

/// Returns a key's title for people: "Journal", "Writer rate".
std::string titleOf(const Key& key);

/// Describes what a numeric setting accepts: "1 to 1,024".
std::string describeRange(const Setting& setting);

} // namespace pragmascope
