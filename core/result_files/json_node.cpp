#include "core/result_files/json_node.h"

#include "core/support/errors.h"
#include "core/support/lists.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace pragmascope {
namespace {

// Beyond any real trial, and low enough that sums over buckets and rounds cannot overflow.
constexpr double largestCount = 0x1p44;
constexpr double largestBytes = 0x1p53;
constexpr double longestMilliseconds = 9e10;

} // namespace

void Node::refuse(std::string_view complaint) const {
    throw InputError(fmt::format("it is damaged: {} {}", quote(name_), complaint));
}

void Node::require(bool holds, std::string_view complaint) const {
    if (!holds) {
        refuse(complaint);
    }
}

bool Node::has(std::string_view key) const {
    return json_->is_object() && json_->contains(key);
}

Node Node::operator[](std::string_view key) const {
    if (!has(key)) {
        refuse("lacks " + quote(key));
    }
    const auto found = json_->find(key);
    return {*found, found.key()};
}

std::vector<Node> Node::items() const {
    require(json_->is_array(), "is not a list");
    return mapped(*json_, [this](const Json& item) { return Node(item, name_); });
}

std::vector<Node> Node::items(std::size_t expected) const {
    require(json_->size() == expected, "has the wrong length");
    return items();
}

const std::string& Node::text() const {
    require(json_->is_string(), "is not text");
    return json_->get_ref<const std::string&>();
}

std::vector<std::string> Node::texts() const {
    return mapped(items(), &Node::text);
}

WallTime Node::timestamp() const {
    const std::optional<WallTime> time = parseTimestamp(text());
    if (!time) {
        refuse("is not a time");
    }
    return *time;
}

bool Node::flag() const {
    require(json_->is_boolean(), "is neither true nor false");
    return json_->get<bool>();
}

double Node::number(double least, double most) const {
    require(json_->is_number(), "is not a number");
    const auto number = json_->get<double>();
    require(number >= least && number <= most, "is out of range");
    return number;
}

std::int64_t Node::whole() const {
    return std::llround(number(-largestBytes, largestBytes));
}

std::int64_t Node::count() const {
    return std::llround(number(0, largestCount));
}

std::int64_t Node::countOrNone() const {
    return json_->is_null() ? 0 : count();
}

std::int64_t Node::bytes() const {
    return std::llround(number(0, largestBytes));
}

Duration Node::milliseconds() const {
    return Duration(std::llround(number(0, longestMilliseconds) * 1e6));
}

Duration Node::positiveMilliseconds() const {
    require(milliseconds() > 0s, "is out of range");
    return milliseconds();
}

std::optional<Duration> Node::millisecondsOrNull() const {
    return json_->is_null() ? std::nullopt : std::optional(milliseconds());
}

} // namespace pragmascope
