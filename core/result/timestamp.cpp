#include "core/result/timestamp.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <sstream>

namespace pragmascope {
namespace {

using namespace std::chrono;

std::time_t secondsOf(WallTime time) {
    return floor<seconds>(time).time_since_epoch().count();
}

// "Z", or such as "+05:30".
std::optional<minutes> offsetOf(const std::string& zone) {
    if (zone == "Z") {
        return 0min;
    }
    const bool wellFormed = zone.size() == 6 && (zone[0] == '+' || zone[0] == '-') && zone[3] == ':' &&
                            std::ranges::count_if(zone, [](char each) { return each >= '0' && each <= '9'; }) == 4;
    if (!wellFormed) {
        return std::nullopt;
    }
    return (hours(std::stoi(zone.substr(1, 2))) + minutes(std::stoi(zone.substr(4)))) * (zone[0] == '-' ? -1 : 1);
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
    std::string marks(5, ' ');
    std::string zone;
    in >> std::noskipws >> yearNumber >> marks[0] >> monthNumber >> marks[1] >> dayNumber >> marks[2] >> hour >>
        marks[3] >> minute >> marks[4] >> second >> zone;
    const std::optional<minutes> offset = offsetOf(zone);
    const year_month_day date{year(yearNumber), month(monthNumber), day(dayNumber)};
    if (!in || (marks != "--T::" && marks != "-- ::") || !offset || yearNumber < 1970 || yearNumber > 9999 ||
        !date.ok() || hour > 23 || minute > 59 || second < 0 || second > 61) {
        return std::nullopt;
    }
    return sys_days(date) - *offset + hours(hour) + minutes(minute) + round<milliseconds>(duration<double>(second));
}

std::string formatLocalTime(WallTime time) {
    return fmt::format("{:%F %R}", fmt::localtime(secondsOf(time)));
}

} // namespace pragmascope
