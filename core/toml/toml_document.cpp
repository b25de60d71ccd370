#include "core/toml/toml_document.h"

#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "core/toml/toml_repairs.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace pragmascope {
namespace {

std::string scalarText(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* integer = node.as_integer()) {
        return std::to_string(integer->get());
    }
    if (const auto* real = node.as_floating_point()) {
        return formatExact(real->get());
    }
    std::ostringstream printed;
    printed << toml::toml_formatter(node);
    return printed.str();
}

TomlNode convert(const toml::node& node);

// `"a.b" = 1` becomes `a = { b = 1 }`. Tables of one name are not merged: readers meet each in its turn.
TomlNode entryOf(std::string_view key, const toml::source_position& where, const toml::node& value, int depth = 0) {
    TomlNode entry;
    const auto dot = depth < limits::nesting ? key.find('.') : std::string_view::npos;
    if (dot == std::string_view::npos) {
        entry = convert(value);
    } else {
        entry.children.push_back(entryOf(key.substr(dot + 1), where, value, depth + 1));
    }
    entry.name = trimmed(key.substr(0, dot));
    entry.line = static_cast<int>(where.line);
    entry.column = static_cast<int>(where.column);
    return entry;
}

TomlNode convert(const toml::node& node) {
    TomlNode converted{.line = static_cast<int>(node.source().begin.line)};
    if (const auto* table = node.as_table()) {
        for (const auto& [key, value] : *table) {
            converted.children.push_back(entryOf(key.str(), key.source().begin, value));
        }
        // toml++ keeps a table sorted by key.
        std::ranges::sort(converted.children, {},
                          [](const TomlNode& each) { return std::pair(each.line, each.column); });
    } else if (const auto* array = node.as_array()) {
        converted.type = TomlNode::Type::Array;
        for (const toml::node& element : *array) {
            converted.children.push_back(convert(element));
        }
    } else {
        converted.type = TomlNode::Type::Scalar;
        converted.text = scalarText(node);
        const auto breaks = static_cast<int>(std::ranges::count(converted.text, '\n'));
        const bool beginsBelow = static_cast<int>(node.source().end.line) - converted.line > breaks;
        converted.textLine = converted.line + (beginsBelow ? 1 : 0);
    }
    return converted;
}

} // namespace

TomlNode parseToml(std::string_view bytes, const std::string& origin) {
    if (bytes.size() > limits::experimentBytes) {
        throw InputError({origin}, {}, "the file is larger than the limit of 1 MiB");
    }
    std::string text = withoutCodeFence(decodeText(bytes, origin));
    if (const auto line = lineNestedDeeperThan(text, limits::nesting)) {
        throw InputError({origin, *line}, {},
                         fmt::format("nested deeper than the limit of {} levels", limits::nesting));
    }
    // Each repair parses the file again, so their number is bounded.
    for (int repairsLeft = 100;; --repairsLeft) {
        try {
            return convert(toml::parse(text));
        } catch (const toml::parse_error& error) {
            const auto line = static_cast<int>(error.source().begin.line);
            if (repairsLeft == 0 || !quoteBareValues(text, line)) {
                throw InputError({origin, line}, {},
                                 fmt::format("not valid TOML. {}{}", error.description(),
                                             adviceOn(text, line, error.description())));
            }
        }
    }
}

std::string tomlString(std::string_view text) {
    const bool manyLines = text.find('\n') != std::string_view::npos;
    std::string result = manyLines ? "\"\"\"\n" : "\"";
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (character == '"' || character == '\\') {
            result += {'\\', character};
        } else if ((code < ' ' && character != '\n') || code == 0x7f) {
            result += fmt::format("\\u{:04X}", code);
        } else {
            result += character;
        }
    }
    return result + (manyLines ? R"(""")" : "\"");
}

std::string tomlKey(std::string_view text) {
    const bool bare = lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return bare ? std::string(text) : tomlString(text);
}

} // namespace pragmascope
