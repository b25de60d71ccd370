#pragma once

#include <string>
#include <vector>

namespace pragmascope {

/// A TOML value that remembers where it was written. Dotted keys, quoted or not, are split into nested tables, and a
/// table's entries are in file order.
struct TomlNode {
    enum class Type { Scalar, Array, Table };

    Type type = Type::Table;
    std::string name; ///< The node's key within its table.
    std::string text; ///< A scalar's text as it would be typed, without quotes.
    std::vector<TomlNode> children;
    int line = 0;
    int column = 0;
    int textLine = 0; ///< The line of a scalar's first character. A multi-line string may begin below its key.
};

/// Parses TOML as people save and type it: with a byte-order mark, in UTF-16, with any line ending, and with values
/// such as 5s left unquoted. Throws InputError that begins with `origin` and the line.
TomlNode parseToml(std::string_view bytes, const std::string& origin);

/// These quote and escape `text` as a TOML string or key. A key is left bare where TOML allows.
std::string tomlString(std::string_view text);
std::string tomlKey(std::string_view text);

} // namespace pragmascope
