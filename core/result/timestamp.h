#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace pragmascope {

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

WallTime wallTimeNow();

/// Formats a time for files, as RFC 3339 in UTC: "2026-03-01T14:05:09.120Z".
std::string formatTimestamp(WallTime time);
/// Reads what `formatTimestamp` writes, also with fewer decimals, since other tools rewrite them.
std::optional<WallTime> parseTimestamp(const std::string& text);

/// Formats a time for people, in the local time zone: "2026-03-01 15:05".
std::string formatLocalTime(WallTime time);

} // namespace pragmascope
