#include "core/sql/generators.h"

#include "core/settings/value_parsing.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/overloaded.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace pragmascope {
namespace {

// clang-format off
constexpr std::array<GeneratorHelp, 11> generators{{
    {"uniform", "uniform(a, b)", "uniform(1, 1000)",
     "Any number from a to b, all equally likely: whole numbers, unless a or b has a decimal point."},
    {"zipf", "zipf(a, b, s)", "zipf(1, 1000, 1.1)",
     "A whole number from a to b, with a the most popular. The nth is drawn in proportion to 1 / n^s."},
    {"sequence", "sequence(first)", "sequence(1)",
     "first, then one more each time that any worker runs the operation."},
    {"text", "text(bytes) or text(least, most)", "text(100)",
     "Words of that length. Up to 4 KiB they end in random letters, so that they can serve as a key."},
    {"blob", "blob(bytes) or blob(least, most)", "blob(100)", "Random bytes."},
    {"uuid", "uuid()", "uuid()", "A random UUID, as text."},
    {"now", "now()", "now()", "The time, in whole seconds since 1970."},
    {"choice", "choice(x, y, …)", "choice('new', 'paid')", "One of the numbers, texts or NULL, all equally likely."},
    {"column", "column(table, column)", "column(posts, id)",
     "A value that is stored there when the trial begins, other than NULL."},
    {"row", "row(table, column)", "row(posts, id)",
     "Like column, but within one run all that name a table draw from the same row. A third argument, such as 2, names another row."},
    {"word", "word(table, column)", "word(posts, body)",
     "A word that is stored there, for MATCH. For LIKE, a third argument such as '%{}%' puts wildcards around it."},
}};
// clang-format on

// This bound keeps a range's width and a sequence's later values within 64 bits.
constexpr std::int64_t largestBound = 4'000'000'000'000'000'000;
constexpr double largestZipfRange = 1e15;
constexpr double largestSkew = 10;

std::optional<Literal> numberIn(std::string_view typed) {
    std::string text(typed.substr(typed.starts_with('+') ? 1 : 0));
    std::erase(text, '_');
    if (const auto whole = parseNumber<std::int64_t>(text)) {
        return *whole;
    }
    if (const auto real = parseNumber<double>(text); real && std::isfinite(*real)) {
        return *real;
    }
    return std::nullopt;
}

Literal literalOf(std::string_view typed) {
    if (const std::string_view inner = unquoted(typed); inner.size() < typed.size()) {
        return replaceAll(inner, std::string(2, typed.front()), typed.substr(0, 1));
    }
    if (lowercase(typed) == "null") {
        return {};
    }
    if (const std::string word = lowercase(typed); word == "true" || word == "false") {
        return std::int64_t{word == "true" ? 1 : 0};
    }
    return numberIn(typed).value_or(std::string(typed));
}

std::string textOf(const Literal& literal) {
    return std::visit(Overloaded{[](std::monostate) -> std::string { return "NULL"; },
                                 [](std::int64_t whole) { return std::to_string(whole); },
                                 [](double real) {
                                     return fmt::format("{}{}", formatExact(real),
                                                        real == std::floor(real) ? ".0" : "");
                                 },
                                 [](const std::string& text) { return "'" + replaceAll(text, "'", "''") + "'"; }},
                      literal);
}

std::string identifierText(const std::string& name) {
    const bool plain = lowercase(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    return plain ? name : textOf(name);
}

/// Reads the arguments of one call of a generator.
class GeneratorCall {
public:
    GeneratorCall(const GeneratorHelp& generator, std::string_view arguments) : generator_(generator) {
        if (!trimmed(arguments).empty()) {
            arguments_ = splitList(arguments);
        }
        for (std::size_t index = 0; index < arguments_.size(); ++index) {
            if (index > 0 && continuesAGroupedNumber(arguments_[index])) {
                throw InputError(quote(trimmed(arguments)) +
                                 " is ambiguous. Write each number without commas (1000 or 1_000)");
            }
            arguments_[index] = trimmed(arguments_[index]);
            require(!arguments_[index].empty(), "an argument is missing");
        }
    }

    void fill(ParameterSpec& parameter) const {
        const std::string_view name = generator_.name;
        if (name == "uniform") {
            fillUniform(parameter);
        } else if (name == "zipf") {
            fillZipf(parameter);
        } else if (name == "sequence") {
            expect(0, 1);
            parameter.generator = Generator::Sequence;
            parameter.low = arguments_.empty() ? 1 : whole(0);
        } else if (name == "text" || name == "blob") {
            expect(1, 2);
            parameter.generator = name == "text" ? Generator::Text : Generator::Blob;
            fillRange(parameter, bytes(0), bytes(arguments_.size() - 1));
        } else if (name == "choice") {
            expect(1, SIZE_MAX);
            parameter.generator = Generator::Choice;
            parameter.literals = mapped(arguments_, literalOf);
        } else if (name == "column" || name == "row" || name == "word") {
            fillStored(parameter);
        } else {
            expect(0, 0);
            parameter.generator = name == "uuid" ? Generator::Uuid : Generator::Now;
        }
    }

private:
    void fillUniform(ParameterSpec& parameter) const {
        expect(2, 2);
        const auto hasDecimals = [](std::string_view typed) {
            return typed.find('.') != std::string_view::npos && numberIn(typed);
        };
        if (std::ranges::none_of(arguments_, hasDecimals)) {
            fillRange(parameter, whole(0), whole(1));
            return;
        }
        require(real(0) <= real(1), "the lower bound comes first");
        parameter.generator = Generator::UniformReal;
        parameter.literals = {real(0), real(1)};
    }

    void fillStored(ParameterSpec& parameter) const {
        expect(2, generator_.name == "column" ? 2 : 3);
        parameter.generator = Generator::Column;
        parameter.table = identifier(0);
        parameter.column = identifier(1);
        if (generator_.name == "row") {
            parameter.generator = Generator::Row;
            parameter.low = arguments_.size() > 2 ? whole(2) : 1;
            require(parameter.low >= 1 && parameter.low <= limits::operations,
                    "the row's number must be from 1 to 256");
        } else if (generator_.name == "word") {
            parameter.generator = Generator::Word;
            parameter.pattern = arguments_.size() > 2 ? identifier(2) : "{}";
            require(parameter.pattern.find("{}") != std::string::npos && parameter.pattern.size() <= 100,
                    "the pattern needs {} where the word goes, and may have up to 100 letters");
        }
    }

    void fillZipf(ParameterSpec& parameter) const {
        expect(3, 3);
        parameter.generator = Generator::Zipf;
        fillRange(parameter, whole(0), whole(1));
        parameter.skew = real(2);
        require(parameter.skew >= 0 && parameter.skew <= largestSkew, "s is outside the limit of 0 to 10");
        require(static_cast<double>(parameter.high - parameter.low) <= largestZipfRange,
                "the range is wider than the limit of 10^15");
    }

    void fillRange(ParameterSpec& parameter, std::int64_t low, std::int64_t high) const {
        require(low <= high, "the lower bound comes first");
        parameter.low = low;
        parameter.high = high;
    }

    double real(std::size_t index) const {
        const std::optional<Literal> number = numberIn(arguments_[index]);
        if (!number) {
            return parseAmount(arguments_[index], Kind::Number);
        }
        const auto* integer = std::get_if<std::int64_t>(&*number);
        return integer ? static_cast<double>(*integer) : std::get<double>(*number);
    }

    std::int64_t whole(std::size_t index) const {
        const double number = real(index);
        require(number == std::floor(number), quote(arguments_[index]) + " is not a whole number");
        require(std::abs(number) <= static_cast<double>(largestBound),
                quote(arguments_[index]) + " is outside the limit of ±4 × 10^18");
        // A double would round the largest.
        const Literal exact = numberIn(arguments_[index]).value_or(number);
        return std::holds_alternative<std::int64_t>(exact) ? std::get<std::int64_t>(exact) : std::llround(number);
    }

    std::int64_t bytes(std::size_t index) const {
        const double size = parseAmount(arguments_[index], Kind::Bytes);
        require(size >= 0 && size <= static_cast<double>(limits::generatedBytes),
                quote(arguments_[index]) + " is outside the limit of 0 to 64 MiB for one value");
        return std::llround(size);
    }

    std::string identifier(std::size_t index) const {
        const bool inQuotes = unquoted(arguments_[index]).size() < arguments_[index].size();
        std::string name =
            inQuotes ? std::get<std::string>(literalOf(arguments_[index])) : std::string(arguments_[index]);
        require(!name.empty(), "a name is empty");
        return name;
    }

    void expect(std::size_t fewest, std::size_t most) const {
        require(arguments_.size() >= fewest && arguments_.size() <= most,
                "it has " + formatCount(std::ssize(arguments_), "argument"));
    }

    void require(bool holds, const std::string& otherwise) const {
        if (!holds) {
            throw InputError(fmt::format("{}. Write {}, such as {}", otherwise, generator_.usage, generator_.example));
        }
    }

    const GeneratorHelp& generator_;
    std::vector<std::string_view> arguments_;
};

} // namespace

std::span<const GeneratorHelp> allGenerators() {
    return generators;
}

ParameterSpec parseParameter(std::string name, std::string_view text) {
    ParameterSpec parameter{.name = std::move(name)};
    // Curly quotes from a word processor count as quotes, unless straight ones show that they are meant as text.
    std::string typed(trimmed(text));
    if (typed.find_first_of("'\"") == std::string::npos) {
        typed = replaceAll(replaceAll(replaceAll(replaceAll(typed, "‘", "'"), "’", "'"), "“", "\""), "”", "\"");
    }
    text = typed;
    if (Literal constant = literalOf(text); constant != Literal(typed)) {
        parameter.generator = Generator::Choice;
        parameter.literals = {std::move(constant)};
        return parameter;
    }
    const auto open = std::min(text.find('('), text.size());
    const std::string called = lowercase(trimmed(text.substr(0, open)));
    const auto* const generator = std::ranges::find(generators, called, &GeneratorHelp::name);
    if (generator == generators.end()) {
        const auto names = mapped(generators, [](const GeneratorHelp& each) { return std::string(each.name); });
        throw InputError(fmt::format("unknown generator {}{} It can be {}. A fixed text is choice('text')",
                                     quote(called), didYouMean(called.starts_with("rand") ? "uniform" : called, names),
                                     listOf(names, "or")));
    }
    if (open < text.size() && !text.ends_with(')')) {
        throw InputError(quote(text) + " does not end with its closing bracket");
    }
    GeneratorCall(*generator, open < text.size() ? text.substr(open + 1, text.size() - open - 2) : "").fill(parameter);
    return parameter;
}

std::string generatorText(const ParameterSpec& parameter) {
    const std::string literals = joined(parameter.literals, ", ", textOf);
    const std::string range = fmt::format("{}, {}", parameter.low, parameter.high);
    const std::string length = parameter.low == parameter.high ? std::to_string(parameter.low) : range;
    const std::string place = identifierText(parameter.table) + ", " + identifierText(parameter.column);
    switch (parameter.generator) {
    case Generator::Uniform:
        return "uniform(" + range + ")";
    case Generator::UniformReal:
        return "uniform(" + literals + ")";
    case Generator::Zipf:
        return fmt::format("zipf({}, {})", range, formatExact(parameter.skew));
    case Generator::Sequence:
        return fmt::format("sequence({})", parameter.low);
    case Generator::Text:
        return "text(" + length + ")";
    case Generator::Blob:
        return "blob(" + length + ")";
    case Generator::Uuid:
        return "uuid()";
    case Generator::Now:
        return "now()";
    case Generator::Choice:
        return "choice(" + literals + ")";
    case Generator::Row:
        return "row(" + place + (parameter.low == 1 ? "" : ", " + std::to_string(parameter.low)) + ")";
    case Generator::Word:
        return "word(" + place + (parameter.pattern == "{}" ? "" : ", " + textOf(parameter.pattern)) + ")";
    case Generator::Column:
        break;
    }
    return "column(" + place + ")";
}

} // namespace pragmascope
