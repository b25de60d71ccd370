#include "core/result/timestamp.h"

#include <fmt/chrono.h>

#include <charconv>
#include <ctime>

namespace pragmascope {
namespace {

using namespace std::chrono;

std::time_t secondsOf(WallTime time) {
    return floor<seconds>(time).time_since_epoch().count();
}

} // namespace

WallTime wallTimeNow() {
    return floor<milliseconds>(system_clock::now());
}

std::string formatTimestamp(WallTime time) {
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(secondsOf(time)), (time - floor<seconds>(time)).count());
}

std::optional<WallTime> parseTimestamp(const std::string& text) {
    // strptime knows no fractions of a second, so it reads only what comes before and after the seconds.
    std::tm parts{};
    const char* rest = strptime(text.c_str(), text.find('T') == std::string::npos ? "%F %R:" : "%FT%R:", &parts);
    const char* end = text.c_str() + text.size();
    double second = -1;
    if (!rest || strptime(std::from_chars(rest, end, second).ptr, "%z", &parts) != end) {
        return std::nullopt;
    }
    const year_month_day date = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
    const bool exists = date.ok() && date.year() >= 1970y && second >= 0 && second <= 61;
    if (!exists) {
        return std::nullopt;
    }
    return sys_days(date) + hours(parts.tm_hour) + minutes(parts.tm_min) - seconds(parts.tm_gmtoff) +
           round<milliseconds>(duration<double>(second));
}

std::string formatLocalTime(WallTime time) {
    return fmt::format("{:%F %R}", fmt::localtime(secondsOf(time)));
}

} // namespace pragmascope
