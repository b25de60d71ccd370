// Pairs each value of an enum with something, such as its name, so that a new value cannot shift the others.
// Everything here is for scoped enums whose values run from 0 without a gap.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace pragmascope {

/// Counts the enum's values. GCC and Clang spell a declared value by its name, and any other as "(Enum)7".
template <class Enum, Enum Next = Enum{}>
constexpr std::size_t enumSize() {
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr char afterCast = signature[signature.rfind(')') + 1];
    if constexpr (afterCast >= '0' && afterCast <= '9') {
        return static_cast<std::size_t>(Next);
    } else {
        return enumSize<Enum, static_cast<Enum>(static_cast<int>(Next) + 1)>();
    }
}

/// Returns every value of the enum, in the order of declaration.
template <class Enum>
constexpr std::array<Enum, enumSize<Enum>()> enumValues() {
    std::array<Enum, enumSize<Enum>()> all{};
    std::ranges::generate(all, [next = 0]() mutable { return static_cast<Enum>(next++); });
    return all;
}

/// A constant with one T for each value of the enum. Its rows may be written in any order, and it does not compile if
/// one is missing or repeated. As a range it gives the Ts in the enum's order.
template <class Enum, class T>
class EnumTable {
public:
    struct Row {
        Enum key;
        T value;
    };

    consteval EnumTable(std::initializer_list<Row> rows) {
        for (const Enum key : enumValues<Enum>()) {
            if (std::ranges::count(rows, key, &Row::key) != 1) {
                throw std::logic_error("each value of the enum needs exactly one row");
            }
        }
        for (const Row& row : rows) {
            values_.at(static_cast<std::size_t>(row.key)) = row.value;
        }
    }

    constexpr const T& operator[](Enum key) const { return values_.at(static_cast<std::size_t>(key)); }
    constexpr auto begin() const { return values_.begin(); }
    constexpr auto end() const { return values_.end(); }

    /// Returns the key whose T has this name. `projection` gives a T's name, unless the T is itself the name.
    template <class Projection = std::identity>
    constexpr std::optional<Enum> find(std::string_view name, Projection projection = {}) const {
        const auto found = std::ranges::find(values_, name, projection);
        return found == end() ? std::nullopt : std::optional(static_cast<Enum>(found - begin()));
    }

private:
    std::array<T, enumSize<Enum>()> values_{}; // NOLINT(bugprone-invalid-enum-default-initialization): all get set
};

template <class Enum>
using EnumNames = EnumTable<Enum, const char*>;

} // namespace pragmascope
