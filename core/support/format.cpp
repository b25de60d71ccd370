#include "core/support/format.h"

#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>

namespace pragmascope {
namespace {

struct Unit {
    double size;
    std::string_view suffix;
};

// Room for the longest double in fixed notation.
using DigitBuffer = std::array<char, 400>;

std::string grouped(std::string digits) {
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    for (std::size_t end = std::min(digits.find('.'), digits.size()); end > first + 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

int magnitude(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-12));
}

double roundedToThreeDigits(double value) {
    if (value == 0 || !std::isfinite(value)) {
        return value;
    }
    const double step = std::pow(10.0, magnitude(value) - 2);
    return std::round(value / step) * step;
}

// Rounds before it picks the unit, so that 999.7 µs is "1.00 ms" and not "1,000 µs".
std::string scaled(double value, std::initializer_list<Unit> ascendingUnits, Zeros zeros) {
    Unit unit = *ascendingUnits.begin();
    for (const Unit& larger : ascendingUnits) {
        if (std::abs(roundedToThreeDigits(value / unit.size)) * unit.size >= larger.size * (1 - 1e-9)) {
            unit = larger;
        }
    }
    return formatNumber(value / unit.size, zeros).append(unit.suffix);
}

} // namespace

std::string formatCount(std::int64_t count) {
    return grouped(std::to_string(count));
}

std::string formatCount(std::int64_t count, std::string_view singularNoun) {
    const std::string_view ending = singularNoun.ends_with("ss") ? "es" : "s";
    return formatCount(count).append(" ").append(singularNoun).append(count == 1 ? "" : ending);
}

std::string formatTimes(std::int64_t count) {
    return count == 1 ? "once" : formatCount(count, "time");
}

std::string formatNumber(double value, Zeros zeros) {
    if (!std::isfinite(value)) {
        return "–";
    }
    if (value == 0) {
        return "0";
    }
    const double rounded = roundedToThreeDigits(value);
    const int decimals = std::max(0, 2 - magnitude(rounded));
    DigitBuffer buffer{};
    std::string digits(buffer.data(),
                       std::to_chars(buffer.begin(), buffer.end(), rounded, std::chars_format::fixed, decimals).ptr);
    if (zeros == Zeros::Drop && decimals > 0) {
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) {
            digits.pop_back();
        }
    }
    return grouped(digits);
}

std::string formatCompact(double value) {
    return scaled(value, {{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}}, Zeros::Drop);
}

std::string formatDuration(Duration duration, Zeros zeros) {
    if (duration == Duration::zero()) {
        return "0 s";
    }
    const auto nanoseconds = static_cast<double>(duration.count());
    if (duration >= 2min) {
        return scaled(nanoseconds, {{60e9, " min"}, {3600e9, " h"}}, zeros);
    }
    return scaled(nanoseconds, {{1, " ns"}, {1e3, " µs"}, {1e6, " ms"}, {1e9, " s"}}, zeros);
}

std::string formatBytes(std::int64_t bytes, Zeros zeros) {
    return scaled(static_cast<double>(bytes), {{1, " B"}, {1e3, " kB"}, {1e6, " MB"}, {1e9, " GB"}, {1e12, " TB"}},
                  bytes < 1000 ? Zeros::Drop : zeros);
}

std::string formatShare(double share) {
    const long percent = std::lround(share * 100);
    if (percent == 0 && share > 0) {
        return "under 1%";
    }
    return percent == 100 && share < 1 ? "over 99%" : std::to_string(percent) + "%";
}

std::string formatExact(double value) {
    DigitBuffer buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr};
}

} // namespace pragmascope
