#include "core/datasets/unistr.h"

#include <sqlite3.h>

#include <charconv>

namespace pragmascope {
namespace {

// SQLite's own char() does the encoding.
void appendCharacter(std::string& text, sqlite3* connection, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    sqlite3_stmt* prepared = nullptr;
    sqlite3_prepare_v2(connection, "SELECT char(?)", -1, &prepared, nullptr);
    sqlite::Statement encoding(prepared);
    encoding.bind(1, std::int64_t{code});
    encoding.nextRow();
    text += encoding.textAt(0);
}

// The escapes are \\, \XXXX, \uXXXX, \+XXXXXX and \UXXXXXXXX. Any other gives no result.
std::optional<std::string> withEscapesResolved(std::string_view escaped, sqlite3* connection) {
    std::string text;
    for (auto at = escaped.find('\\'); at != std::string_view::npos; at = escaped.find('\\')) {
        text += escaped.substr(0, at);
        escaped.remove_prefix(at + 1);
        if (escaped.starts_with('\\')) {
            text += '\\';
            escaped.remove_prefix(1);
            continue;
        }
        std::size_t digits = 4;
        if (const auto form = std::string_view("u+U").find(escaped.substr(0, 1));
            !escaped.empty() && form != std::string_view::npos) {
            digits += 2 * form;
            escaped.remove_prefix(1);
        }
        std::uint32_t code = 0;
        const std::string_view hexadecimal = escaped.substr(0, digits);
        if (hexadecimal.size() < digits ||
            std::from_chars(hexadecimal.begin(), hexadecimal.end(), code, 16).ptr != hexadecimal.end()) {
            return std::nullopt;
        }
        appendCharacter(text, connection, code);
        escaped.remove_prefix(digits);
    }
    return text.append(escaped);
}

void unistr(sqlite3_context* call, int /*count*/, sqlite3_value** arguments) noexcept {
    const auto* escaped = reinterpret_cast<const char*>(sqlite3_value_text(*arguments));
    if (!escaped) {
        return;
    }
    try {
        if (const auto text = withEscapesResolved(escaped, sqlite3_context_db_handle(call))) {
            sqlite3_result_text64(call, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
        } else {
            sqlite3_result_error(call, "invalid Unicode escape", -1);
        }
    } catch (const std::exception&) {
        sqlite3_result_error_nomem(call);
    }
}

} // namespace

void provideUnistr(sqlite::Connection& connection) {
    constexpr int firstVersionWithIt = 3'050'000;
    if (sqlite3_libversion_number() < firstVersionWithIt) {
        sqlite3_create_function(connection.handle(), "unistr", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, unistr,
                                nullptr, nullptr);
    }
}

} // namespace pragmascope
