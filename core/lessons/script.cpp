#include "core/lessons/script.h"

#include "core/support/errors.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t longestName = 24;

struct Keyword {
    Action action;
    std::string_view text;
    bool onConnection = false;
};

// Each of these keywords is a whole step.
constexpr std::array keywords{Keyword{Action::Finish, "finish", true},
                              Keyword{Action::Interrupt, "interrupt", true},
                              Keyword{Action::Close, "close", true},
                              Keyword{Action::SampleInWal, "sample wal"},
                              Keyword{Action::SampleInDelete, "sample delete"},
                              Keyword{Action::CopyFile, "copy file"},
                              Keyword{Action::CopyByBackup, "copy backup"},
                              Keyword{Action::CopyByVacuum, "copy vacuum"},
                              Keyword{Action::Kill, "kill"},
                              Keyword{Action::PowerCut, "power-cut"},
                              Keyword{Action::Wait, "wait"}};

// Reduces "Power cut;" to "powercut".
std::string lettersOf(std::string_view text) {
    std::string letters = lowercase(text);
    std::erase_if(letters, [](char each) { return std::string_view(" \t-_:;").find(each) != std::string_view::npos; });
    return letters;
}

const Keyword* keywordFor(std::string_view text) {
    const std::string letters = lettersOf(text);
    const auto* found = std::ranges::find(keywords, letters, [](const Keyword& each) { return lettersOf(each.text); });
    return found == keywords.end() ? nullptr : found;
}

// Returns what follows `word` and a separator, if the text begins with them.
std::optional<std::string_view> after(std::string_view word, std::string_view text) {
    if (lowercase(text.substr(0, word.size())) != word) {
        return std::nullopt;
    }
    const std::string_view rest = text.substr(word.size());
    return rest.empty() || rest.find_first_of(" \t:") == 0 ? std::optional(trimmed(rest.substr(!rest.empty())))
                                                           : std::nullopt;
}

// A # in quotes is data. A # after SQL's -- still begins the script's comment.
std::string_view withoutComment(std::string_view line) {
    std::size_t at = 0;
    while (at < line.size() && line[at] != '#') {
        at += line.substr(at, 2) == "--" ? 2 : lexemeAt(line.substr(at)).length;
    }
    return trimmed(line.substr(0, at));
}

// Files that were joined end to end keep their byte-order marks, which would hide in a connection's name.
std::string_view withoutLeadingMarks(std::string_view line) {
    while (trimmed(line).starts_with(byteOrderMark)) {
        line = trimmed(line).substr(byteOrderMark.size());
    }
    return line;
}

bool isName(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char each) {
        return std::isalnum(each) || each == '_' || each == '-' || each >= 0x80;
    });
}

[[noreturn]] void refuseAsNoStep(std::string_view text) {
    std::vector<std::string> others;
    for (const Keyword& keyword : keywords) {
        if (!keyword.onConnection) {
            others.emplace_back(keyword.text);
        }
    }
    others.emplace_back("caption TEXT");
    throw InputError(quote(text) + " is no step. SQL follows a connection's name on one line, as in \"A: SELECT 1\". " +
                     "The other steps are " + listOf(others, "and"));
}

// Takes the count off the front of `text`.
int repeatsIn(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    const int times = parseNumber<int>(replaceAll(replaceAll(word, "_", ""), ",", "")).value_or(0);
    if (times < 1 || times > mostRepeats) {
        throw InputError(
            fmt::format("repeat takes a count from 1 to {} and then SQL, not {}", mostRepeats, quote(word)));
    }
    text = trimmed(text.substr(word.size()));
    return times;
}

} // namespace

StepReader::StepReader(std::span<const Step> earlier) {
    for (const Step& step : earlier) {
        note(step);
    }
}

std::optional<Step> StepReader::read(std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {
        throw InputError("this is not text: it holds a zero byte");
    }
    const std::string plain = withPlainSpaces(std::string(withoutLeadingMarks(line)));
    const std::string_view text = withoutComment(plain);
    const std::size_t colon = text.find(':');
    const std::string_view name = colon == std::string_view::npos ? "" : trimmed(text.substr(0, colon));
    Step step;
    if (text.empty() || text.starts_with("--")) {
        return std::nullopt;
    }
    if (const auto caption = after("caption", trimmed(plain))) {
        step = {Action::Caption, {}, std::string(*caption)};
    } else if (const Keyword* keyword = keywordFor(text); keyword && !keyword->onConnection) {
        step = {keyword->action};
    } else if (isName(name)) {
        step = readOn(name, trimmed(text.substr(colon + 1)));
    } else {
        refuseAsNoStep(text);
    }
    if ((step.action == Action::SampleInWal || step.action == Action::SampleInDelete) && databaseTouched_) {
        throw InputError("sample makes the database, so it can only be the first step");
    }
    note(step);
    return step;
}

Step StepReader::readOn(std::string_view name, std::string_view text) {
    if (name.size() > longestName) {
        throw InputError(fmt::format("a connection's name can have {} letters at most", longestName));
    }
    const auto known = std::ranges::find(connections_, lowercase(name), lowercase);
    if (known == connections_.end() && connections_.size() == mostConnections) {
        throw InputError(fmt::format("the sandbox has room for {} connections", mostConnections));
    }
    Step step{Action::Sql, known == connections_.end() ? std::string(name) : *known};
    if (const Keyword* keyword = keywordFor(text)) {
        if (!keyword->onConnection && keyword->action != Action::Wait) {
            throw InputError(quote(keyword->text) + " belongs to no connection, so it stands alone on its line");
        }
        step.action = keyword->action;
        return step;
    }
    if (const auto unfinished = after("unfinished", text)) {
        step.action = Action::Unfinished;
        text = *unfinished;
    } else if (const auto repeated = after("repeat", text)) {
        text = *repeated;
        step.times = repeatsIn(text);
    }
    if (text.empty()) {
        throw InputError("the SQL for " + step.connection + " is missing");
    }
    step.text = text;
    return step;
}

void StepReader::note(const Step& step) {
    databaseTouched_ = databaseTouched_ || step.action != Action::Caption;
    if (!step.connection.empty() && std::ranges::count(connections_, step.connection) == 0) {
        connections_.push_back(step.connection);
    }
}

std::vector<std::string> linesOf(std::string_view bytes, const std::string& fileName) {
    if (bytes.size() > largestScript) {
        throw InputError(fileName + " is larger than 1 MiB, which is the limit for a script or a lesson");
    }
    const std::string text = decodeText(bytes, fileName);
    std::vector<std::string> lines;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        lines.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return lines;
}

std::vector<Step> readScript(std::string_view bytes, const std::string& fileName) {
    std::vector<Step> steps;
    StepReader reader;
    for (int number = 0; const std::string& line : linesOf(bytes, fileName)) {
        ++number;
        try {
            // A script that was copied from Markdown comes with its fence.
            if (auto step = trimmed(line).starts_with("```") ? std::nullopt : reader.read(line)) {
                steps.push_back(std::move(*step));
            }
        } catch (const InputError& error) {
            throw InputError({fileName, number}, {}, error.what());
        }
    }
    if (steps.empty()) {
        throw InputError(fileName + " has no steps. Write one a line, such as \"A: SELECT 1\"");
    }
    return steps;
}

std::vector<Step> readScriptFile(const std::filesystem::path& path) {
    return readScript(readAtMost(path, largestScript), path.string());
}

std::string textOf(const Step& step) {
    switch (step.action) {
    case Action::Sql:
        return step.times == 1 ? step.text : fmt::format("repeat {} {}", step.times, step.text);
    case Action::Unfinished:
        return "unfinished " + step.text;
    case Action::Caption:
        return std::string(trimmed("caption " + step.text));
    default:
        return std::string(std::ranges::find(keywords, step.action, &Keyword::action)->text);
    }
}

std::string lineOf(const Step& step) {
    return step.connection.empty() ? textOf(step) : step.connection + ": " + textOf(step);
}

std::string scriptOf(std::span<const Step> steps) {
    std::string script;
    for (const Step& step : steps) {
        script += lineOf(step) + '\n';
    }
    return script;
}

std::string idOf(Action action) {
    return action == Action::Sql ? "sql" : replaceAll(trimmed(textOf({action})), " ", "-");
}

} // namespace pragmascope::sandbox
