#pragma once

// A stored type has one `describe…` function, which lists its fields in the file's order:
//
//     fields.value("wal_peak_bytes", trial.walPeakBytes, &Node::bytes);
//
// The same function both writes and reads the type, depending on the Fields that it is given. It may assign to what it
// describes in either case, so a writer passes a copy.

#include "core/result_files/json_node.h"

#include <nlohmann/json.hpp>

#include <functional>

namespace pragmascope {

/// Fields writes a Duration in milliseconds, an enum by its name, and an empty optional as null.
template <class T>
Json storedFormOf(const T& value) {
    if constexpr (std::is_same_v<T, Duration>) {
        return toMilliseconds(value);
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? storedFormOf(*value) : Json();
    } else {
        return value;
    }
}

struct UsualForm {
    Json operator()(const auto& value) const { return storedFormOf(value); }
};

/// One JSON object that is either being written or being read. Each `read` argument turns a Node into a value, and
/// throws InputError if the value is out of range. A `write` argument is its inverse, for an unusual form.
class Fields {
public:
    explicit Fields(Json& out) : node_(out.is_null() ? out = Json::object() : out, ""), out_(&out) {}
    explicit Fields(const Node& in) : node_(in) {}

    bool writing() const { return out_ != nullptr; }
    /// These expose the JSON object, for what no method here covers: `node` for a reader, and `out` for a writer.
    const Node& node() const { return node_; }
    Json& out() const { return *out_; }

    /// Says whether this file has a field that some files lack. A writer decides that itself, with `isWritten`.
    bool has(std::string_view key, bool isWritten) const { return writing() ? isWritten : node_.has(key); }

    /// A reader refuses the field unless the condition holds. A writer checks nothing.
    void require(std::string_view key, bool holds, std::string_view complaint) const {
        if (!writing()) {
            node_[key].require(holds, complaint);
        }
    }

    /// A field that every file has.
    template <class T, class Write = UsualForm>
    void value(std::string_view key, T& member, const auto& read, const Write& write = {}) const {
        if (writing()) {
            out()[key] = write(member);
        } else if constexpr (!std::is_const_v<T>) {
            member = std::invoke(read, node_[key]);
        }
    }

    /// A field that is left out while it is zero or empty. Use it for every new field, since older files lack it.
    template <class T>
    void optional(std::string_view key, T& member, const auto& read) const {
        if (has(key, member != T{})) {
            value(key, member, read);
        }
    }

    /// A field for other programs, which a reader ignores because it follows from the rest.
    void writeOnly(std::string_view key, Json json) const {
        if (writing()) {
            out()[key] = std::move(json);
        }
    }

    /// An object inside this one. A writer must be done with it before this object gets another field.
    Fields object(std::string_view key) const { return writing() ? Fields(out()[key]) : Fields(node_[key]); }

    /// A list of exactly `count` objects, under the same rule.
    std::vector<Fields> objects(std::string_view key, std::size_t count) const {
        if (writing()) {
            Json& list = out()[key] = Json::array_t(count);
            return {list.begin(), list.end()};
        }
        const std::vector<Node> items = node_[key].items(count);
        return {items.begin(), items.end()};
    }

    /// A reader gives `rows` as many elements as the list at `key` has.
    void sizeFrom(std::string_view key, auto& rows) const {
        if (!writing()) {
            rows.resize(node_[key].items().size());
        }
    }

    /// A list with an object for each element of `rows`.
    void list(std::string_view key, auto& rows, const auto& describe) const {
        sizeFrom(key, rows);
        auto row = rows.begin();
        for (const Fields& fields : objects(key, rows.size())) {
            describe(fields, *row++);
        }
    }

    /// A list with one member of each element of `rows`, which must already have its size.
    template <class Write = UsualForm>
    void column(std::string_view key, auto& rows, const auto& memberOf, const auto& read,
                const Write& write = {}) const {
        if (writing()) {
            Json& list = out()[key] = Json::array();
            for (auto& row : rows) {
                list.push_back(write(std::invoke(memberOf, row)));
            }
            return;
        }
        auto row = rows.begin();
        for (const Node& item : node_[key].items(rows.size())) {
            std::invoke(memberOf, *row++) = std::invoke(read, item);
        }
    }

private:
    Node node_;
    Json* out_ = nullptr;
};

/// A `read` argument for a whole number from `least` to `most`.
inline auto wholeBetween(int least, int most) {
    return [=](const Node& node) { return node.between(least, most); };
}

} // namespace pragmascope
