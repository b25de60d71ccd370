#pragma once

// What the stacks' snippets share. Only for the files behind snippets.h.

#include "core/advice/snippets.h"

#include <fmt/core.h>

#include <string_view>

namespace pragmascope::snippet {

struct Setting {
    std::string_view name;
    std::string value;
};

/// The pragmas that an application sets on opening, in order. Every stack has an option of its own for the timeout.
std::vector<Setting> settingsOf(const Prescription& prescription);

/// A snippet being written.
class Text {
public:
    explicit Text(std::string_view commentMark) : mark_(commentMark) {}

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }
    void comment(std::string_view words);
    /// One empty line, unless there is one or this is the top.
    void gap();

    /// What is stored in the file, and then the heading of the code for every connection.
    void introduce(const Prescription& prescription);
    /// For a stack that gives no way to sqlite3_busy_handler().
    void cannotPoll(const Prescription& prescription, std::string_view stack);

    std::string str() const { return text_; }

private:
    std::string_view mark_;
    std::string text_;
};

std::string rails(const Prescription& prescription);
std::string django(const Prescription& prescription);
std::string python(const Prescription& prescription);
std::string betterSqlite3(const Prescription& prescription);

std::string go(const Prescription& prescription);
std::string sqlx(const Prescription& prescription);
std::string qt(const Prescription& prescription);

} // namespace pragmascope::snippet
