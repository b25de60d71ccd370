#pragma once

// Loops over lists that would otherwise be written by hand in many places.

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <vector>

namespace pragmascope {

/// Returns what `function` makes of each item, in order.
template <class Range, class Function>
auto mapped(const Range& items, const Function& function) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    std::ranges::transform(items, std::back_inserter(results), function);
    return results;
}

/// Returns the items' texts with `separator` between them. An empty text is left out.
template <class Range, class ToText = std::identity>
std::string joined(const Range& items, std::string_view separator, const ToText& toText = {}) {
    std::string text;
    for (const auto& item : items) {
        const std::string part(std::invoke(toText, item));
        text.append(text.empty() || part.empty() ? "" : separator).append(part);
    }
    return text;
}

/// Appends `item` unless the list already has an equal one.
template <class Item>
void addIfNew(std::vector<Item>& items, std::type_identity_t<Item> item) {
    if (std::ranges::find(items, item) == items.end()) {
        items.push_back(std::move(item));
    }
}

} // namespace pragmascope
