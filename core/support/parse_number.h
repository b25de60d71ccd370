#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace pragmascope {

/// Returns nothing unless the whole of `text` is one number that fits the type. No locale applies.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && rest == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace pragmascope
