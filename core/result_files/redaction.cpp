#include "core/result_files/redaction.h"

#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope {
namespace {

/// No engine has this function, so SQL that lacks its path is refused by name, where another path would quietly
/// measure something else.
constexpr std::string_view withheldJsonPath = "json_path_withheld_from_export()";
constexpr std::string_view withheldWords = "(the rest is withheld, since it can quote a row)";

bool hasUsersData(const CellResult& cell) {
    return !cell.spec.dataset.file.empty() || !cell.spec.dataset.script.empty();
}

// A path of positions alone, such as '$[0]', names nothing.
bool namesAJsonKey(std::span<const Token> tokens, std::size_t at) {
    const std::string text = tokens[at].kind == Token::Kind::Text ? tokens[at].content() : "";
    return (text.starts_with("$.") || text.starts_with("$[") || isJsonOperand(tokens, at)) &&
           text.find_first_not_of("$[]#-0123456789") != std::string::npos;
}

// "/home/ann/app.db is locked" becomes "app.db is locked".
std::string withoutFolders(std::string_view message) {
    constexpr std::string_view separators = " \n\"'(=:";
    std::string plain;
    for (std::size_t at = 0; at < message.size();) {
        const std::size_t end = std::min(message.find_first_of(separators, at), message.size() - 1) + 1;
        const std::string_view word = message.substr(at, end - at);
        const bool isAPath = word.starts_with('/') && word.size() > 2;
        plain += isAPath ? word.substr(word.rfind('/') + 1) : word;
        at = end;
    }
    return plain;
}

// Another engine's own words follow its name and a colon. Those on preparing an operation are about its SQL alone.
// This goes by the text, since that is all that a stored result has of an error.
std::string withoutEngineWords(const std::string& error, Engine engine) {
    const std::size_t colon = error.find(": ", error.find(nameOf(engine)));
    if (colon == std::string::npos) {
        return error;
    }
    const std::string ours = error.substr(0, colon);
    const bool isAboutSql = ours.ends_with(" refuses it") && ours.find("operation \"") != std::string::npos;
    return isAboutSql ? error : ours + " " + std::string(withheldWords);
}

} // namespace

Result Redactor::redact(Result result) {
    const bool usesOwnData = std::ranges::any_of(result.cells, hasUsersData);
    result.environment.host = standInForHost(result.environment.host);
    redactExperiment(result.experiment);
    if (usesOwnData) {
        redactJsonPaths(result.experiment.operations);
    }
    for (CellResult& cell : result.cells) {
        if (cell.watch) {
            cell.watch->forgetCommandLines();
        }
        redactPaths(cell.cell.settings);
        redactPaths(cell.cell.varied);
        cell.spec.dataset.file = standInForPath(cell.spec.dataset.file);
        cell.spec.dataset.script = standInForPath(cell.spec.dataset.script);
        if (usesOwnData) {
            redactJsonPaths(cell.spec.operations);
        }
        for (TrialRecord& trial : cell.trials) {
            const bool mayQuoteARow = !cell.spec.onSqlite() && !cell.spec.dataset.builtIn();
            trial.error = redactMessage(mayQuoteARow ? withoutEngineWords(trial.error, cell.spec.engine) : trial.error);
            const auto clearMessages = [](Tally& tally) {
                std::ranges::for_each(tally.failures, &std::string::clear, &Failures::message);
            };
            std::ranges::for_each(trial.tallies, clearMessages);
            for (TrialRecord::Details& details : trial.details) {
                std::ranges::for_each(details.operations, clearMessages);
            }
        }
    }
    // What ssh says of a failed connection can name the address and the user behind the host.
    if (!result.environment.host.empty()) {
        result.error.erase(
            std::min({result.error.find(quotedOutputOpening), result.error.find('\n'), result.error.size()}));
    }
    result.error = redactMessage(result.error);
    return result;
}

std::string Redactor::redactMessage(std::string message) const {
    for (const std::string& jsonPath : jsonPaths_) {
        message = replaceAll(message, jsonPath, "'…'");
    }
    for (const auto& [path, standIn] : paths_) {
        // A folder's name can have spaces, which only knowing the folder gets right.
        message = replaceAll(message, path.substr(0, path.rfind('/') + 1), "/");
    }
    for (const auto& [host, standIn] : hosts_) {
        for (const char* word : {"on ", "to ", "ssh "}) {
            for (const std::string& name : {host, host.substr(host.find('@') + 1)}) {
                message = replaceAll(message, std::string(word).append(name), std::string(word).append(standIn));
            }
        }
        if (message.starts_with(host + " ")) {
            message.replace(0, host.size(), standIn);
        }
    }
    return withoutFolders(message);
}

void Redactor::redactExperiment(Experiment& experiment) {
    redactPaths(experiment.settings);
    for (Variant& variant : experiment.variants) {
        redactPaths(variant.set);
    }
    for (Axis& axis : experiment.axes) {
        std::ranges::for_each(axis.values, [&](Value& value) { redactPath(axis.key, value); });
    }
    if (experiment.compareAlong && experiment.compareBaseline) {
        redactPath(*experiment.compareAlong, *experiment.compareBaseline);
    }
    for (Published& published : experiment.published) {
        redactPaths(published.when);
    }
}

void Redactor::redactPaths(Settings& settings) {
    for (auto [key, value] : Settings(settings)) {
        redactPath(key, value);
        settings.set(key, value);
    }
}

void Redactor::redactPath(const Key& key, Value& value) {
    if (auto* path = std::get_if<std::string>(&value); path && key.setting->kind == Kind::Path) {
        *path = standInForPath(*path);
    }
}

void Redactor::redactJsonPaths(std::vector<OperationSpec>& operations) {
    const auto redactIn = [this](Sql& sql) {
        std::string text;
        std::size_t end = 0;
        const std::vector<Token> tokens = tokensOf(sql.text);
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (const Token& token = tokens[at]; namesAJsonKey(tokens, at)) {
                text.append(sql.text, end, token.offset - end).append(withheldJsonPath);
                end = token.offset + token.spelling.size();
                jsonPaths_.emplace_back(token.spelling);
            }
        }
        sql.text = text.append(sql.text, end);
    };
    for (OperationSpec& operation : operations) {
        std::ranges::for_each(operation.sql, redactIn);
        for (auto& [dialect, statements] : operation.dialectSql) {
            std::ranges::for_each(statements, redactIn);
        }
    }
}

std::string Redactor::standInForPath(const std::string& path) {
    if (!path.starts_with('/')) {
        return path;
    }
    if (!paths_.contains(path)) {
        const std::filesystem::path name = std::filesystem::path(path).filename();
        const auto namesakes = std::ranges::count_if(
            paths_, [&](const auto& known) { return std::filesystem::path(known.first).filename() == name; });
        paths_[path] = namesakes == 0 ? name : ("folder-" + std::to_string(namesakes + 1)) / name;
    }
    return paths_[path];
}

std::string Redactor::standInForHost(const std::string& host) {
    if (host.empty()) {
        return host;
    }
    return hosts_.try_emplace(host, hosts_.empty() ? unnamedHost : "a third machine").first->second;
}

Result redacted(const Result& result) {
    return Redactor().redact(result);
}

std::string redactedConditions(std::string conditions) {
    constexpr std::string_view opening = " · on ";
    if (const std::size_t at = conditions.find(opening); at != std::string::npos) {
        const std::size_t host = at + opening.size();
        conditions.replace(host, conditions.find(" · ", host) - host, unnamedHost);
    }
    return conditions;
}

SideBySide redactedSideBySide(const Result& a, const Result& b) {
    Redactor redactor;
    const Result first = redactor.redact(a);
    return sideBySide(first, redactor.redact(b));
}

std::string describeRedaction(const Result& result) {
    std::vector<std::string> lacking;
    if (std::ranges::any_of(result.cells, [](const CellResult& cell) {
            return hasUsersData(cell) && !(cell.spec.dataset.file + cell.spec.dataset.script).starts_with('/');
        })) {
        lacking.emplace_back("the folder of its data");
    }
    if (std::ranges::any_of(result.experiment.operations, [](const OperationSpec& operation) {
            return std::ranges::any_of(
                operation.sql, [](const Sql& sql) { return sql.text.find(withheldJsonPath) != std::string::npos; });
        })) {
        lacking.emplace_back("its JSON paths");
    }
    return lacking.empty() ? ""
                           : "The experiment is given without " + listOf(lacking, "and") + ", which you must put back.";
}

} // namespace pragmascope
