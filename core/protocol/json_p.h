#pragma once

// How the types that both of the runner's protocols use are written as JSON.

#include "core/protocol/operation_spec.h"
#include "core/support/overloaded.h"
#include "core/support/time.h"

#include <nlohmann/json.hpp>

#include <optional>

template <>
struct nlohmann::adl_serializer<pragmascope::Duration> {
    static void to_json(json& out, pragmascope::Duration duration) { out = duration.count(); }
    static void from_json(const json& in, pragmascope::Duration& duration) {
        duration = pragmascope::Duration(in.get<std::int64_t>());
    }
};

template <>
struct nlohmann::adl_serializer<pragmascope::Literal> {
    static void to_json(json& out, const pragmascope::Literal& literal) {
        std::visit(
            pragmascope::Overloaded{[&](std::monostate) { out = nullptr; }, [&](const auto& held) { out = held; }},
            literal);
    }
    static void from_json(const json& in, pragmascope::Literal& literal) {
        if (in.is_string()) {
            literal = in.get<std::string>();
        } else if (in.is_number_float()) {
            literal = in.get<double>();
        } else if (in.is_null()) {
            literal = std::monostate();
        } else {
            literal = in.get<std::int64_t>();
        }
    }
};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value.reset();
        if (!in.is_null()) {
            value = in.get<T>();
        }
    }
};

namespace pragmascope {

inline std::string lineOf(const nlohmann::json& message) {
    return message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

/// Returns what `read` makes of the line's JSON. Throws std::runtime_error if parsing or `read` fails.
template <class Read>
auto readLine(std::string_view line, Read read) {
    try {
        return read(nlohmann::json::parse(line));
    } catch (const std::exception&) {
        throw std::runtime_error("not a message of the runner's protocol: " + std::string(line.substr(0, 80)));
    }
}

} // namespace pragmascope
