#include "core/protocol/ported_sql.h"

#include "core/support/spelling.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isWordCharacter(char character) {
    const auto lower = static_cast<unsigned char>(character | ' ');
    return isDigit(character) || character == '_' || (lower >= 'a' && lower <= 'z') || lower >= 0x80;
}

// Starter workloads have it. An UPDATE has no counterpart, so there a conflict counts as a failure.
void portOrIgnore(std::string& text) {
    constexpr std::string_view clause = " or ignore";
    constexpr std::size_t verbLength = 6;
    const std::string folded = lowercase(text);
    const bool inserts = folded.starts_with("insert or ignore ") && folded.find(" returning ") == std::string::npos &&
                         folded.find(" on conflict") == std::string::npos;
    if (inserts || folded.starts_with("update or ignore ")) {
        text.erase(verbLength, clause.size()).append(inserts ? " ON CONFLICT DO NOTHING" : "");
    }
}

class Porter {
public:
    explicit Porter(std::string_view sql) : sql_(sql) {}

    std::vector<PortedStatement> port() {
        while (at_ < sql_.size()) {
            step();
        }
        endStatement();
        return std::move(statements_);
    }

private:
    void step() {
        const std::string_view rest = sql_.substr(at_);
        if (rest.starts_with("--")) {
            skipBlank(endOf("\n", at_));
        } else if (rest.starts_with("/*")) {
            skipBlank(endOf("*/", at_ + 2));
        } else if (static_cast<unsigned char>(rest.front()) <= ' ') {
            skipBlank(at_ + 1);
        } else if (rest.front() == ';') {
            endStatement();
            ++at_;
        } else if (rest.starts_with("::")) {
            copyUpTo(at_ + 2);
        } else if (rest.front() == ':' && endOfWord(at_ + 1) > at_ + 1) {
            takeParameter();
        } else if (rest.front() == '"' || rest.front() == '`') {
            takeName(rest.substr(0, 1));
        } else {
            copyUpTo(endOfToken(rest));
        }
    }

    // A doubled quote needs no rule: it reads as two texts, and both are copied.
    std::size_t endOfToken(std::string_view rest) const {
        if (rest.starts_with("E'") || rest.starts_with("e'")) {
            std::size_t end = at_ + 2;
            while (end < sql_.size() && sql_[end] != '\'') {
                end += sql_[end] == '\\' ? 2 : 1;
            }
            return std::min(end + 1, sql_.size());
        }
        if (rest.front() == '\'') {
            return endOf("'", at_ + 1);
        }
        if (const std::size_t tagEnd = endOfWord(at_ + 1);
            rest.front() == '$' && sql_.substr(tagEnd).starts_with('$')) {
            return endOf(sql_.substr(at_, tagEnd + 1 - at_), tagEnd + 1);
        }
        return std::max(endOfWord(at_), at_ + 1);
    }

    std::size_t endOf(std::string_view closing, std::size_t from) const {
        const std::size_t found = sql_.find(closing, from);
        return found == std::string_view::npos ? sql_.size() : found + closing.size();
    }

    std::size_t endOfWord(std::size_t from) const {
        return std::ranges::find_if_not(sql_.substr(from), isWordCharacter) - sql_.begin();
    }

    void takeParameter() {
        const std::size_t end = endOfWord(at_ + 1);
        open_.parameters.emplace_back(sql_.substr(at_ + 1, end - at_ - 1));
        // Joined to a word, a dollar sign would be part of it.
        const bool joins = !afterBlank_ && !open_.text.empty() && isWordCharacter(open_.text.back());
        append((joins ? " $" : "$") + std::to_string(open_.parameters.size()), end);
    }

    void takeName(std::string_view quote) {
        const std::size_t closing = std::min(sql_.find(quote, at_ + 1), sql_.size());
        append(portedName(sql_.substr(at_ + 1, closing - at_ - 1)), std::min(closing + 1, sql_.size()));
    }

    void copyUpTo(std::size_t end) { append(sql_.substr(at_, end - at_), end); }

    void append(std::string_view text, std::size_t next) {
        open_.offset = open_.text.empty() ? at_ : open_.offset;
        open_.text.append(std::exchange(afterBlank_, false) && !open_.text.empty() ? " " : "").append(text);
        at_ = next;
    }

    void skipBlank(std::size_t end) {
        afterBlank_ = true;
        at_ = end;
    }

    void endStatement() {
        if (!open_.text.empty()) {
            portOrIgnore(open_.text);
            statements_.push_back(std::exchange(open_, {}));
        }
    }

    std::string_view sql_;
    std::size_t at_ = 0;
    bool afterBlank_ = false;
    PortedStatement open_;
    std::vector<PortedStatement> statements_;
};

} // namespace

std::vector<PortedStatement> portedStatementsOf(std::string_view sql) {
    return Porter(sql).port();
}

std::string portedName(std::string_view name) {
    return sqlName(lowercase(name));
}

} // namespace pragmascope
