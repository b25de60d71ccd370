#pragma once

// What the stacks' snippets share. Only for the files behind snippets.h.

#include "core/snippets/snippets.h"

#include <fmt/core.h>

#include <string_view>

namespace pragmascope::snippet {

struct Setting {
    std::string_view name;
    std::string value;
};

/// The pragmas that an application sets on opening, in order, apart from the timeout.
std::vector<Setting> settingsOf(const AdvisedSettings& advised);
/// The timeout comes first, since a change of journal mode may have to wait for a lock.
std::vector<Setting> timeoutAndSettingsOf(const AdvisedSettings& advised);
/// Whether the snippet needs code that runs for each new connection.
bool setsConnectionsUp(const AdvisedSettings& advised);

inline double secondsIn(std::chrono::milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

/// A snippet being written.
class Text {
public:
    /// Begins with the prescription's warnings.
    Text(std::string_view commentMark, const AdvisedSettings& advised);

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }
    /// Wrapped over as many lines as it needs.
    void comment(std::string_view words);
    /// One line of code, indented in a comment.
    void example(std::string_view code);
    /// One empty line, unless there is one or this is the top.
    void gap();
    /// The line that ends a block, with no gap before it.
    void close(std::string_view code);

    /// How to change the page size, if it is to change, and then a gap.
    void pageSizeSteps(const AdvisedSettings& advised, std::string_view shell = "the sqlite3 shell on your database");
    /// For a stack that gives no way to sqlite3_busy_handler().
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
