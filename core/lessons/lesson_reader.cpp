#include "core/lessons/lesson_reader.h"

#include "core/experiment_files/presets.h"
#include "core/lessons/glossary.h"
#include "core/lessons/script.h"
#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <fmt/core.h>

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t mostChoices = 6;
constexpr std::size_t mostRecapLines = 6;
constexpr std::size_t mostPages = 100;
/// Laying out a page of more bytes than this would hold up the window.
constexpr std::size_t longestPage = 20'000;

// Returns the index of `typed` among `names`, or throws InputError.
std::size_t pick(std::string_view typed, const std::vector<std::string>& names, std::string_view what) {
    const auto found = std::ranges::find(names, lowercase(unquoted(typed)));
    if (found == names.end()) {
        throw InputError(fmt::format("there is no {} named {}{}", what, quote(typed), didYouMean(typed, names)));
    }
    return found - names.begin();
}

std::string presetNamed(std::string_view typed) {
    const auto names = mapped(allPresets(), [](const Preset& preset) { return std::string(preset.name); });
    return names[pick(typed, names, "preset")];
}

std::vector<FindingKind> findingsNamed(std::string_view list) {
    std::vector<std::string> ids;
    constexpr auto all = enumValues<FindingKind>();
    std::ranges::transform(all, std::back_inserter(ids), [](FindingKind kind) { return std::string(idOf(kind)); });
    std::vector<FindingKind> kinds;
    const bool bracketed = list.starts_with('[') && list.ends_with(']');
    for (const std::string_view typed : splitList(bracketed ? list.substr(1, list.size() - 2) : list)) {
        kinds.push_back(all.at(pick(trimmed(typed), ids, "finding")));
    }
    return kinds;
}

std::chrono::minutes minutesIn(std::string_view typed) {
    const int minutes = parseNumber<int>(typed).value_or(0);
    if (minutes < 1 || minutes > 600) {
        throw InputError("minutes must be a whole number from 1 to 600, not " + quote(typed));
    }
    return std::chrono::minutes(minutes);
}

bool switchIn(std::string_view typed) {
    return pick(typed, {"yes", "no", "true", "false", "on", "off"}, "value") % 2 == 0;
}

// Returns the line's text if the line is a heading of that level.
std::optional<std::string> headingIn(std::string_view line, std::size_t level) {
    if (line.find_first_not_of('#') != level || line.find_first_of(" \t") != level) {
        return std::nullopt;
    }
    return std::string(trimmed(line.substr(level)));
}

// A choice is written as "- [x] Text <!-- claims -->".
std::optional<Choice> choiceIn(std::string_view line) {
    if (line.find_first_of("-*+") != 0) {
        return std::nullopt;
    }
    const std::string_view item = trimmed(line.substr(1));
    const std::size_t boxEnd = item.find(']');
    if (!item.starts_with('[') || boxEnd > 3) {
        return std::nullopt;
    }
    const std::string mark = lowercase(trimmed(item.substr(1, boxEnd - 1)));
    if (!mark.empty() && mark != "x") {
        return std::nullopt;
    }
    const std::string_view rest = item.substr(boxEnd + 1);
    const std::size_t comment = rest.find("<!--");
    Choice choice{std::string(trimmed(rest.substr(0, comment))), mark == "x"};
    if (comment != std::string_view::npos) {
        if (!rest.ends_with("-->") || rest.size() < comment + 7) {
            throw InputError("a choice's claims must end the line, between <!-- and -->");
        }
        choice.claims = readClaims(rest.substr(comment + 4, rest.size() - comment - 7));
    }
    if (choice.text.empty()) {
        throw InputError("this choice has no text");
    }
    return choice;
}

void checkTerms(std::string_view line) {
    constexpr std::string_view opening = "](#";
    for (std::size_t at = line.find(opening); at != std::string_view::npos; at = line.find(opening, at + 1)) {
        const std::string_view rest = line.substr(at + opening.size());
        pick(rest.substr(0, rest.find(')')), mapped(glossary(), &Term::id), "term of the glossary");
    }
}

class LessonReader {
public:
    explicit LessonReader(const std::string& name) { lesson_.name = name; }

    Lesson read(const std::vector<std::string>& lines) {
        try {
            for (const std::string& line : lines) {
                ++line_;
                take(line);
            }
            finish();
        } catch (const InputError& error) {
            throw InputError({lesson_.name, std::max(line_, 1)}, {}, error.what());
        }
        return std::move(lesson_);
    }

private:
    enum class Within { Start, FrontMatter, Text, Steps, Code };

    void take(const std::string& line) {
        const std::string plain = replaceAll(line, "\u00a0", " ");
        const std::string_view text = trimmed(plain);
        const bool fence = text.starts_with("```") || text.starts_with("~~~");
        if (within_ == Within::Start && !text.empty()) {
            enter(text == "---" ? Within::FrontMatter : Within::Text);
            if (within_ == Within::FrontMatter) {
                return;
            }
        }
        switch (within_) {
        case Within::Start:
            break;
        case Within::FrontMatter:
            text == "---" ? enter(Within::Text) : takeSetting(text);
            break;
        case Within::Text:
            fence ? openFence(text) : takeText(text, line);
            break;
        case Within::Steps:
            fence ? enter(Within::Text) : takeStep(line);
            break;
        case Within::Code:
            addProse(line);
            within_ = fence ? Within::Text : within_;
        }
    }

    void enter(Within part) {
        within_ = part;
        partBegan_ = line_;
    }

    void takeSetting(std::string_view text) {
        if (text.empty() || text.starts_with('#')) {
            return;
        }
        const std::size_t colon = text.find(':');
        if (colon == std::string_view::npos) {
            throw InputError("between the two --- lines, each line is \"key: value\"");
        }
        const std::vector<std::string> keys{"minutes", "experiment", "findings", "class", "recap", "watch"};
        const std::string key = lowercase(trimmed(text.substr(0, colon)));
        if (std::ranges::count(keys, key) == 0) {
            throw InputError("there is no key named " + quote(key) + ". It can be " + listOf(keys, "or"));
        }
        const std::string_view value = unquoted(text.substr(colon + 1, text.find(" #", colon) - colon - 1));
        if (key == "minutes") {
            lesson_.length = minutesIn(value);
        } else if (key == "experiment") {
            lesson_.experiment = presetNamed(value);
        } else if (key == "recap") {
            if (lesson_.recap.size() == mostRecapLines) {
                throw InputError(fmt::format("a lesson can have {} recap lines at most", mostRecapLines));
            }
            lesson_.recap.emplace_back(unquoted(text.substr(colon + 1)));
        } else if (key == "watch") {
            lesson_.endsInAWatch = switchIn(value);
        } else if (key == "findings") {
            lesson_.explains = findingsNamed(value);
        } else {
            lesson_.inClassPath = switchIn(value);
        }
    }

    void openFence(std::string_view text) {
        if (lowercase(trimmed(text.substr(std::min(text.find_first_not_of("`~"), text.size())))) != "steps") {
            enter(Within::Code);
            addProse(text);
            return;
        }
        requirePage("steps");
        enter(Within::Steps);
    }

    void takeText(std::string_view text, const std::string& line) {
        if (const auto title = headingIn(text, 1)) {
            if (!lesson_.title.empty()) {
                throw InputError("a lesson has one # title. A page begins with ##");
            }
            lesson_.title = *title;
        } else if (const auto page = headingIn(text, 2)) {
            beginPage(*page);
        } else if (const auto question = headingIn(text, 3)) {
            if (requirePage("a question").question) {
                throw InputError("a page has one question. Begin another page with ##");
            }
            lesson_.pages.back().question = {*question};
            questionLine_ = line_;
        } else if (auto choice = choiceIn(text)) {
            addChoice(std::move(*choice));
        } else {
            checkTerms(text);
            addProse(line);
        }
    }

    void beginPage(const std::string& title) {
        endPage();
        if (lesson_.title.empty()) {
            throw InputError("the lesson's title must come first, as \"# Title\"");
        }
        if (lesson_.pages.size() == mostPages) {
            throw InputError(fmt::format("a lesson can have {} pages at most", mostPages));
        }
        lesson_.pages.push_back({title, {}, {}, lesson_.steps.size(), lesson_.steps.size()});
    }

    void addChoice(Choice choice) {
        std::optional<Question>& question = requirePage("a choice").question;
        if (!question) {
            throw InputError("a choice must follow its question, which begins with ###");
        }
        if (question->choices.size() == mostChoices) {
            throw InputError(fmt::format("a question can have {} choices at most", mostChoices));
        }
        choice.line = line_;
        question->choices.push_back(std::move(choice));
    }

    void addProse(std::string_view line) {
        std::string* prose = &lesson_.summary;
        if (lesson_.pages.empty()) {
            line = trimmed(line);
        } else {
            LessonPage& page = lesson_.pages.back();
            prose = page.question && !page.question->choices.empty() ? &page.question->explanation : &page.text;
        }
        if (prose->append(line).append("\n").size() > longestPage) {
            throw InputError(fmt::format("a page's text can have {} letters at most", longestPage));
        }
    }

    void takeStep(const std::string& line) {
        constexpr std::string_view expect = "expect ";
        if (const std::string_view text = trimmed(line); lowercase(text).starts_with(expect)) {
            if (lesson_.steps.empty()) {
                throw InputError("expect is about the step before it, and there is none");
            }
            for (Claim& claim : readClaims(text.substr(expect.size(), text.find(" #") - expect.size()))) {
                lesson_.expectations.push_back({lesson_.steps.size() - 1, std::move(claim), line_});
            }
        } else if (std::optional<Step> step = steps_.read(line)) {
            lesson_.steps.push_back(std::move(*step));
            LessonPage& page = lesson_.pages.back();
            page.stepsWhenAnswered = lesson_.steps.size();
            page.stepsWhenOpened = page.question ? page.stepsWhenOpened : lesson_.steps.size();
        }
    }

    LessonPage& requirePage(std::string_view what) {
        if (lesson_.pages.empty()) {
            throw InputError(fmt::format("{} must be on a page, which begins with ##", what));
        }
        return lesson_.pages.back();
    }

    void endPage() {
        if (lesson_.pages.empty() || !lesson_.pages.back().question) {
            return;
        }
        const std::vector<Choice>& choices = lesson_.pages.back().question->choices;
        if (choices.size() < 2 || std::ranges::count_if(choices, &Choice::right) != 1) {
            line_ = questionLine_;
            throw InputError(R"(a question needs two or more choices, as "- [ ] Text", and "- [x]" for exactly one)");
        }
    }

    // A misspelt connection would make any wrong choice pass.
    void checkSubject(const Claim& claim, int line) {
        const std::string name = lowercase(claim.subject);
        if (isAboutAConnection(claim) &&
            std::ranges::none_of(lesson_.steps, [&](const Step& step) { return lowercase(step.connection) == name; })) {
            line_ = line;
            throw InputError("no step is on a connection named " + quote(claim.subject));
        }
    }

    void finish() {
        if (within_ != Within::Text && within_ != Within::Start) {
            line_ = partBegan_;
            throw InputError(within_ == Within::FrontMatter ? "this --- is never closed by another"
                                                            : "this ``` is never closed by another");
        }
        endPage();
        if (lesson_.pages.empty()) {
            throw InputError(R"(the lesson has no page. After its "# Title", each page begins with "## Heading")");
        }
        if (lesson_.steps.empty()) {
            throw InputError("the lesson has no steps. They go in a block that begins with ```steps");
        }
        for (const Expectation& each : lesson_.expectations) {
            checkSubject(each.claim, each.line);
        }
        for (const LessonPage& page : lesson_.pages) {
            for (const Choice& choice : page.question.value_or(Question()).choices) {
                std::ranges::for_each(choice.claims, [&](const Claim& claim) { checkSubject(claim, choice.line); });
            }
        }
        lesson_.summary = replaceAll(trimmed(lesson_.summary), "\n", " ");
    }

    Lesson lesson_;
    StepReader steps_;
    Within within_ = Within::Start;
    int line_ = 0;
    int partBegan_ = 0;
    int questionLine_ = 0;
};

} // namespace

Lesson readLesson(std::string_view bytes, const std::string& name) {
    return LessonReader(name).read(linesOf(bytes, name));
}

Lesson readLessonFile(const std::filesystem::path& path) {
    return readLesson(readAtMost(path, largestScript), path.string());
}

bool isLessonFile(const std::filesystem::path& path) {
    const std::string suffix = lowercase(path.extension().string());
    return suffix == ".md" || suffix == ".markdown";
}

} // namespace pragmascope::sandbox
