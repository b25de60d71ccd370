#pragma once

// Small steps through the text of a log.

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace pragmascope::logtext {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != nowhere;
}

inline bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

inline bool consistsOf(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == nowhere;
}

inline std::string_view firstLineOf(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

/// Returns the text without any of these characters at its start.
inline std::string_view past(std::string_view text, std::string_view characters = " \t\n") {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Removes `start` from the text, and says whether it was there.
inline bool skip(std::string_view& text, std::string_view start) {
    const bool isThere = text.starts_with(start);
    text.remove_prefix(isThere ? start.size() : 0);
    return isThere;
}

/// Removes the first line from the text, and returns it without its newline.
inline std::string_view takeLine(std::string_view& text) {
    const std::string_view line = firstLineOf(text);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

} // namespace pragmascope::logtext
