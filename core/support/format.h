#pragma once

// The one place where numbers become text for people. No locale, no E notation.

#include "core/support/time.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace pragmascope {

/// Columns keep their zeros ("17.0 ms") so that digits line up; ticks and prose drop them ("17 ms").
enum class Zeros { Keep, Drop };

/// Exact and grouped: "17,581".
std::string formatCount(std::int64_t count);

/// "1 core", "2 cores".
std::string formatCount(std::int64_t count, std::string_view singularNoun);

/// Three significant digits, grouped: "3,490", "16.8". Infinity and NaN are "–".
std::string formatNumber(double value, Zeros zeros = Zeros::Drop);

/// Three significant digits, scaled: "2.5k", "1M".
std::string formatCompact(double value);

/// "250 µs", "16.8 ms", "3.33 s", "2.5 min".
std::string formatDuration(Duration duration, Zeros zeros = Zeros::Drop);

/// In powers of 1,000: "142 MB".
std::string formatBytes(std::int64_t bytes, Zeros zeros = Zeros::Drop);

/// 0.74 is "74%". Nothing else is rounded to none or all: 0.997 is "over 99%".
std::string formatShare(double share);

/// The shortest text that reads back as the same number, for files.
std::string formatExact(double value);

} // namespace pragmascope
