#pragma once

// The snippets of all stacks share these parts. Only the files in this folder include this header.

#include "core/snippets/snippets.h"

#include <fmt/core.h>

#include <string_view>

namespace pragmascope::snippet {

struct Setting {
    std::string_view name;
    std::string value;
};

/// Lists in order the pragmas that an application sets on opening a connection, apart from busy_timeout.
std::vector<Setting> settingsOf(const AdvisedSettings& advised);
/// Lists busy_timeout and then `settingsOf`, since a change of journal mode may have to wait for a lock.
std::vector<Setting> timeoutAndSettingsOf(const AdvisedSettings& advised);
/// Whether the snippet needs code that runs for each new connection.
bool setsConnectionsUp(const AdvisedSettings& advised);

inline double secondsIn(std::chrono::milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

/// Builds the text of one snippet.
class Text {
public:
    /// The text begins with the warnings of `advised`, as comments.
    Text(std::string_view commentMark, const AdvisedSettings& advised);

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }
    /// Adds a comment, wrapped over as many lines as it needs.
    void comment(std::string_view words);
    /// Adds one line of code, indented in a comment.
    void example(std::string_view code);
    /// Adds an empty line, unless the text is empty or already ends with one.
    void gap();
    /// Adds the line that ends a block, with no empty line before it.
    void close(std::string_view code);

    /// Adds a comment on how to change the page size, if that is advised, and then an empty line.
    void pageSizeSteps(const AdvisedSettings& advised, std::string_view shell = "the sqlite3 shell on your database");
    /// Adds a comment where polling is advised and the stack gives no access to sqlite3_busy_handler().
    void cannotPoll(const AdvisedSettings& advised, std::string_view stack);

    std::string str() const;

private:
    void wrap(const std::string& prefix, std::string_view words);

    std::string_view mark_;
    std::string text_;
};

std::string rails(const AdvisedSettings& advised);
std::string django(const AdvisedSettings& advised);

std::string python(const AdvisedSettings& advised);
std::string betterSqlite3(const AdvisedSettings& advised);

std::string go(const AdvisedSettings& advised);
std::string sqlx(const AdvisedSettings& advised);
std::string qt(const AdvisedSettings& advised);

} // namespace pragmascope::snippet
