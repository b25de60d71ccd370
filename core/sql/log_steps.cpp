#include "core/sql/log_steps.h"

#include "core/support/sql_tokens.h"

#include <algorithm>
#include <unordered_map>

namespace pragmascope {
namespace {

LogStep::Kind kindOfStep(std::span<const Token> tokens) {
    using enum LogStep::Kind;
    const auto has = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(tokens, [&](const Token& each) { return each.depth == 0 && each.isOneOf(words); });
    };
    const Token verb = tokens.empty() ? Token{} : tokens.front();
    if (verb.isOneOf({"select", "with"})) {
        return verb.text == "with" && has({"into", "update", "delete"}) ? Write : Read;
    }
    if (verb.isOneOf({"insert", "update", "delete", "replace"})) {
        return Write;
    }
    if (verb.isOneOf({"savepoint", "release"}) || (verb.text == "rollback" && has({"to"}))) {
        return Savepoint;
    }
    if (verb.isOneOf({"commit", "end", "rollback"})) {
        return verb.text == "rollback" ? Rollback : Commit;
    }
    if (verb.text == "begin") {
        return Begin;
    }
    return verb.text == "pragma" ? Pragma : Other;
}

BeginMode modeOfBegin(std::span<const Token> tokens) {
    if (tokens.size() > 1 && tokens[1].isOneOf({"immediate", "exclusive"})) {
        return tokens[1].text == "immediate" ? BeginMode::Immediate : BeginMode::Exclusive;
    }
    return BeginMode::Deferred;
}

// A run of values, with the signs between them, is one mark. Lists and rows of any length then look alike.
std::string outlineOf(std::span<const Token> tokens) {
    using enum Token::Kind;
    std::string outline;
    for (const Token& token : tokens) {
        const bool isValue = token.kind == Text || token.kind == Number || token.kind == Blob ||
                             token.kind == Parameter || token.isOneOf({"null", "true", "false"});
        if (token.isOneOf({"-", ",", "(", ")"}) || (isValue && outline.ends_with("? "))) {
            continue;
        }
        outline.append(isValue ? "?" : token.text) += ' ';
    }
    return outline;
}

} // namespace

std::vector<LogStep> stepsOf(std::span<const std::string> statements) {
    std::vector<LogStep> steps;
    std::unordered_map<std::string, std::size_t> shapes;
    for (const std::string& statement : statements) {
        const std::vector<Token> tokens = tokensOf(statement);
        LogStep& step = steps.emplace_back(LogStep{kindOfStep(tokens), statement});
        if (step.isQuery()) {
            step.shape = shapes.try_emplace(outlineOf(tokens), shapes.size()).first->second;
        } else if (step.kind == LogStep::Kind::Begin) {
            step.mode = modeOfBegin(tokens);
        }
    }
    return steps;
}

} // namespace pragmascope
