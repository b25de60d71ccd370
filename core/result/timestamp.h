#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace pragmascope {

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

WallTime wallTimeNow();

/// RFC 3339 in UTC, for files: "2026-03-01T14:05:09.120Z".
std::string formatTimestamp(WallTime time);
/// Takes fewer decimals too, as other tools rewrite them.
std::optional<WallTime> parseTimestamp(const std::string& text);

/// In this machine's time zone, for people: "2026-03-01 15:05".
std::string formatLocalTime(WallTime time);

} // namespace pragmascope
