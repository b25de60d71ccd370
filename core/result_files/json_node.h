#pragma once

#include "core/result/timestamp.h"
#include "core/support/enum_table.h"
#include "core/support/spelling.h"
#include "core/support/time.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <vector>

namespace pragmascope {

using Json = nlohmann::ordered_json;

/// A value in a result file, which may be a stranger's, with its name for error messages. Each accessor throws
/// InputError if the value has the wrong type or range. The JSON must outlive the Node.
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
    std::vector<std::string> texts() const;
    WallTime timestamp() const;
    bool flag() const;
    double number(double least, double most) const;
    int between(int least, int most) const { return static_cast<int>(number(least, most)); }
    /// Reads a whole number of either sign.
    std::int64_t whole() const;
    std::int64_t count() const;
    std::int64_t countOrNone() const;
    std::int64_t bytes() const;
    Duration milliseconds() const;
    Duration positiveMilliseconds() const;
    std::optional<Duration> millisecondsOrNull() const;

    /// Reads the enum value whose `nameOf` is this text.
    template <class Enum>
    Enum choice() const {
        for (const Enum value : enumValues<Enum>()) {
            if (nameOf(value) == text()) {
                return value;
            }
        }
        refuse("cannot be " + quote(text()));
    }

private:
    const Json* json_;
    std::string_view name_;
};

} // namespace pragmascope
