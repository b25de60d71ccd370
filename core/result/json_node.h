#pragma once

#include "core/support/spelling.h"
#include "core/support/time.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <vector>

namespace pragmascope {

using Json = nlohmann::ordered_json;

/// A value of a result file, which may be a stranger's, with the name that it goes by in a complaint. Whatever is not
/// as asked for throws InputError. The JSON outlives it.
class Node {
public:
    Node(const Json& json, std::string_view name) : json_(&json), name_(name) {}

    [[noreturn]] void refuse(std::string_view complaint) const;
    void require(bool holds, std::string_view complaint) const;

    const Json& json() const { return *json_; }
    bool has(std::string_view key) const;
    Node operator[](std::string_view key) const;
    std::vector<Node> items() const;
    std::vector<Node> items(std::size_t expected) const;

    const std::string& text() const;
    std::string textOf(std::string_view key) const { return has(key) ? (*this)[key].text() : ""; }
    bool flag() const;
    double number(double least, double most) const;
    int between(int least, int most) const { return static_cast<int>(number(least, most)); }
    /// Of either sign.
    std::int64_t whole() const;
    std::int64_t count() const;
    std::int64_t countOrNone() const;
    std::int64_t bytes() const;
    Duration milliseconds() const;
    std::optional<Duration> millisecondsOrNull() const;

    /// Among the values from the enum's first up to `last`, by `nameOf`.
    template <class Enum>
    Enum choice(Enum last) const {
        for (int index = 0; index <= static_cast<int>(last); ++index) {
            if (nameOf(static_cast<Enum>(index)) == text()) {
                return static_cast<Enum>(index);
            }
        }
        refuse("cannot be " + quote(text()));
    }

private:
    const Json* json_;
    std::string_view name_;
};

} // namespace pragmascope
