#pragma once

// The one place where numbers become text for people. No locale, no E notation.

#include "core/support/time.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace pragmascope {

/// Columns keep their zeros ("17.0 ms") so that digits line up; ticks and prose drop them ("17 ms").
enum class Zeros { Keep, Drop };

/// Formats a count exactly, with commas: "17,581".
std::string formatCount(std::int64_t count);

/// Formats a count with its noun: "1 core", "2 cores".
std::string formatCount(std::int64_t count, std::string_view singularNoun);

/// Says how often something happened: "once", "2 times".
std::string formatTimes(std::int64_t count);

/// Rounds to three significant digits, with commas: "3,490", "16.8". Infinity and NaN are "–".
std::string formatNumber(double value, Zeros zeros = Zeros::Drop);

/// Rounds to three significant digits, with a suffix: "2.5k", "1M".
std::string formatCompact(double value);

/// Picks the unit that fits: "250 µs", "16.8 ms", "3.33 s", "2.5 min".
std::string formatDuration(Duration duration, Zeros zeros = Zeros::Drop);

/// Units are powers of 1,000: "142 MB".
std::string formatBytes(std::int64_t bytes, Zeros zeros = Zeros::Drop);

/// Formats 0.74 as "74%". Only 0 and 1 give "0%" and "100%": 0.997 is "over 99%".
std::string formatShare(double share);

/// Returns the shortest text that reads back as the same number, for use in files.
std::string formatExact(double value);

} // namespace pragmascope
