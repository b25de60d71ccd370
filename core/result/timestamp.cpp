#include "core/result/timestamp.h"

#include <fmt/chrono.h>

#include <sstream>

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
    std::istringstream in(text);
    in.imbue(std::locale::classic());
    int yearNumber = 0;
    unsigned monthNumber = 0;
    unsigned dayNumber = 0;
    unsigned hour = 0;
    unsigned minute = 0;
    double second = 0;
    std::string marks(6, ' ');
    in >> yearNumber >> marks[0] >> monthNumber >> marks[1] >> dayNumber >> marks[2] >> hour >> marks[3] >> minute >>
        marks[4] >> second >> marks[5];
    const year_month_day date{year(yearNumber), month(monthNumber), day(dayNumber)};
    if (!in || marks != "--T::Z" || yearNumber < 1970 || yearNumber > 9999 || !date.ok() || hour > 23 || minute > 59 ||
        second < 0 || second > 61) {
        return std::nullopt;
    }
    return sys_days(date) + hours(hour) + minutes(minute) + round<milliseconds>(duration<double>(second));
}

std::string formatLocalTime(WallTime time) {
    return fmt::format("{:%F %R}", fmt::localtime(secondsOf(time)));
}

} // namespace pragmascope
