#pragma once

// These functions name groups, settings and values inside sentences. They begin in lower case, and end with no stop.

#include "core/settings/assignments.h"

#include <string>

namespace pragmascope {

/// Returns "the readers", or "the purge group" for a name that is no noun for those who do the work.
std::string theGroup(const std::string& group);

/// Says whether the key's values are names that can be a sentence's subject, as "WAL" and "7 readers" are.
bool hasNamesAsValues(const Key& key);

/// Returns a noun phrase that can follow "with": "WAL", "a page cache of 2 MiB", "no busy timeout", "“One queue”". A
/// group's setting names its group, unless that is `understoodGroup`.
std::string phraseOf(const Key& key, const Value& value, const std::string& understoodGroup = {});

/// Names the setting itself: "the page cache setting".
std::string phraseOf(const Key& key);

/// Tells the reader to make a change: "use WAL", "pause the readers for 14 ms".
std::string instructionFor(const Assignment& change);

} // namespace pragmascope
