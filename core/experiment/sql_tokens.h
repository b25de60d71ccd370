#pragma once

// SQL cut into words, as far as telling its shape needs. It takes any text.

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pragmascope {

struct Token {
    enum class Kind { Word, QuotedName, Text, Number, Blob, Parameter, Sign };

    Kind kind = Kind::Sign;
    std::string text;          ///< In lower case, unless it is a :parameter.
    std::string_view spelling; ///< Within the SQL.
    std::size_t offset = 0;
    int depth = 0; ///< In brackets. An opening one is inside, and a closing one outside.

    bool isOneOf(std::initializer_list<std::string_view> words) const;
    /// What it names or says, without its quotes.
    std::string content() const;
};

/// Skips blanks and comments. The SQL must outlive the tokens.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view sql) : sql_(sql) {}
    std::optional<Token> next();

private:
    std::string_view sql_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

std::vector<Token> tokensOf(std::string_view sql);

} // namespace pragmascope
