#include "core/experiment/sql_tokens.h"

#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope {
namespace {

bool isWordCharacter(unsigned char character) {
    return character >= 0x80 || std::isalnum(character) || character == '_' || character == '$';
}

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::size_t past(std::string_view text, std::string_view closing, std::size_t from) {
    const auto at = text.find(closing, from);
    return at == std::string_view::npos ? text.size() : at + closing.size();
}

// A doubled quote stands for itself.
std::size_t pastQuoted(std::string_view text, std::size_t opening) {
    std::size_t end = opening;
    while (end < text.size() && text[end] == text[opening]) {
        end = past(text, text.substr(opening, 1), end + 1);
    }
    return end;
}

std::size_t pastWord(std::string_view text) {
    return std::find_if_not(text.begin() + 1, text.end(), isWordCharacter) - text.begin();
}

std::size_t pastNumber(std::string_view text) {
    std::size_t end = 1;
    const auto isExponentSign = [&] {
        return (text[end] == '-' || text[end] == '+') && (text[end - 1] | 0x20) == 'e' && isDigitAt(text, end + 1);
    };
    while (end < text.size() && (isWordCharacter(text[end]) || text[end] == '.' || isExponentSign())) {
        ++end;
    }
    return end;
}

// Of the token that `rest` begins with.
std::pair<Token::Kind, std::size_t> kindAndLengthOf(std::string_view rest) {
    using enum Token::Kind;
    const char first = rest.front();
    if (first == '\'' || first == '"' || first == '`') {
        return {first == '\'' ? Text : QuotedName, pastQuoted(rest, 0)};
    }
    if (first == '[') {
        return {QuotedName, past(rest, "]", 1)};
    }
    if (rest.starts_with("x'") || rest.starts_with("X'")) {
        return {Blob, pastQuoted(rest, 1)};
    }
    if (isDigitAt(rest, first == '.' ? 1 : 0)) {
        return {Number, pastNumber(rest)};
    }
    if (first == '?' || first == '@' || first == '$' || (first == ':' && pastWord(rest) > 1)) {
        return {Parameter, pastWord(rest)};
    }
    return isWordCharacter(first) ? std::pair(Word, pastWord(rest)) : std::pair(Sign, std::size_t{1});
}

} // namespace

bool Token::isOneOf(std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, text) > 0;
}

std::string Token::content() const {
    if ((kind != Kind::Text && kind != Kind::QuotedName) || spelling.size() < 2) {
        return std::string(spelling);
    }
    const std::string quote(1, spelling.front());
    return replaceAll(spelling.substr(1, spelling.size() - 2), quote + quote, quote == "[" ? "[[" : quote);
}

std::optional<Token> Tokenizer::next() {
    while ((at_ = std::min(sql_.find_first_not_of(" \t\r\n", at_), sql_.size())) < sql_.size()) {
        const std::string_view rest = sql_.substr(at_);
        if (rest.starts_with("--") || rest.starts_with("/*")) {
            at_ += past(rest, rest.front() == '-' ? "\n" : "*/", 2);
            continue;
        }
        const auto [kind, length] = kindAndLengthOf(rest);
        const std::string_view spelling = rest.substr(0, length);
        depth_ += static_cast<int>(spelling == "(") - static_cast<int>(spelling == ")");
        at_ += length;
        return Token{kind, spelling.starts_with(':') ? std::string(spelling) : lowercase(spelling), spelling,
                     at_ - length, depth_};
    }
    return std::nullopt;
}

std::vector<Token> tokensOf(std::string_view sql) {
    std::vector<Token> tokens;
    for (Tokenizer tokenizer(sql); std::optional<Token> token = tokenizer.next();) {
        tokens.push_back(std::move(*token));
    }
    return tokens;
}

} // namespace pragmascope
