#include "core/sql/pasted_pragmas.h"

#include "core/protocol/pragma_table.h"
#include "core/settings/value_parsing.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

void readPragma(std::span<const Token> tokens, PastedPragmas& pasted) {
    tokens = tokens.subspan(tokens.front().text == "pragma" ? 1 : 0);
    tokens = tokens.subspan(tokens.size() > 2 && tokens[1].text == "." ? 2 : 0);
    if (tokens.empty()) {
        throw InputError("PRAGMA is not followed by a name");
    }
    const std::string name = lowercase(tokens.front().content());
    if (const PragmaSpec* pragma = findPragma(tokens.front().text); pragma && pragma->ignoredWhenPasted) {
        pasted.ignored.push_back(name);
        return;
    }
    const Key key = Key::parse("pragmas." + name, {});
    if (tokens.size() < 3 || !tokens[1].isOneOf({"=", "(", ":"})) {
        throw InputError(fmt::format("{0} is given no value. Write PRAGMA {0} = …", name));
    }
    std::string value;
    for (const Token& token : tokens.subspan(2)) {
        value += token.text == ")" ? "" : token.content();
    }
    pasted.settings.set(key, parseValue(key, value));
}

} // namespace

void PastedPragmas::applyTo(Settings& target) const {
    target.eraseIf([](const Key& key) { return key.setting->section == Section::Pragmas; });
    for (const auto& [key, value] : settings) {
        target.set(key, value);
    }
}

PastedPragmas readPastedPragmas(std::string_view bytes) {
    if (bytes.size() > limits::experimentBytes) {
        throw InputError("the pragmas are past the limit of 1 MiB");
    }
    const std::string text = withPlainSpaces(replaceAll(replaceAll(decodeText(bytes), "```sql", ""), "```", ""));
    PastedPragmas pasted;
    std::vector<Token> statement;
    const auto finish = [&] {
        try {
            if (!statement.empty()) {
                readPragma(statement, pasted);
            }
        } catch (const InputError& error) {
            throw InputError(Place{.line = 1}.within(text, statement.front().offset), {}, error.what());
        }
        statement.clear();
    };
    // The tokenizer restarts after a # or // comment, in which an apostrophe would otherwise begin a string.
    for (std::size_t from = 0, end = 0; from < text.size();) {
        Tokenizer tokenizer(std::string_view(text).substr(from));
        const std::size_t base = std::exchange(from, text.size());
        while (std::optional<Token> token = tokenizer.next()) {
            token->offset += base;
            if (token->text == "#" || text.compare(token->offset, 2, "//") == 0) {
                from = std::min(text.find('\n', token->offset), text.size());
                break;
            }
            const bool beginsALine =
                std::string_view(text).substr(end, token->offset - end).find('\n') != std::string::npos;
            if (token->text == ";" || beginsALine) {
                finish();
            }
            end = token->offset + token->spelling.size();
            if (token->text != ";") {
                statement.push_back(std::move(*token));
            }
        }
    }
    finish();
    return pasted;
}

} // namespace pragmascope
