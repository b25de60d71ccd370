#pragma once

// Reads bound values as JSON, Python, Ruby, JavaScript and PHP print them, and writes them into a statement.

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmascope {

struct LoggedValue {
    /// A Constant is a number, a blob or NULL. A value that the log hides, shortens or only describes is Unknown.
    enum class Kind { Unknown, Constant, Text, List };

    Kind kind = Kind::Unknown;
    std::string text{};               ///< A Constant is spelled as in SQL. A Text has neither quotes nor escapes.
    std::string key{};                ///< This is the value's name in the object or dictionary that holds it.
    std::vector<LoggedValue> items{}; ///< Arrays, tuples, objects and dictionaries are all a List.

    /// Returns the first item that has one of these keys, or null.
    const LoggedValue* member(std::initializer_list<std::string_view> keys) const;
};

/// Removes one value from the start of the text. Returns nothing if a quote or a bracket is never closed.
std::optional<LoggedValue> takeValue(std::string_view& text);

/// Removes the items of a list whose opening bracket is gone, up to its closing bracket or the end of the text.
std::optional<LoggedValue> takeItems(std::string_view& text);

/// Returns a Constant if the word is a number, a truth value or a null in any of these languages.
LoggedValue valueOfWord(std::string_view word);

/// Replaces each placeholder whose value is known. Question marks stay unless there is one item for each.
std::string withValues(std::string_view sql, const LoggedValue& values);

} // namespace pragmascope
