#pragma once

// A lesson: pages of text and predictions over one script. docs/lessons.md has the file format.

#include "core/findings/findings.h"
#include "core/lessons/claims.h"

#include <chrono>

namespace pragmascope::sandbox {

struct Choice {
    std::string text;
    bool right = false;
    std::vector<Claim> claims{}; ///< What the engine would show if this were the answer. May be none.
    int line = 0;
};

struct Question {
    std::string text;
    std::vector<Choice> choices{}; ///< Exactly one is right.
    std::string explanation{};     ///< Markdown, for once it has been answered.

    std::size_t rightChoice() const;
};

struct LessonPage {
    std::string title;
    std::string text{}; ///< Markdown.
    std::optional<Question> question{};
    // How many of the lesson's steps have been taken.
    std::size_t stepsWhenOpened = 0;
    std::size_t stepsWhenAnswered = 0;
};

struct Expectation {
    std::size_t step = 0; ///< The one that it follows.
    Claim claim;
    int line = 0;
};

struct Lesson {
    std::string name; ///< A built-in one's, or its file's path.
    std::string title;
    std::string summary;
    std::chrono::minutes length{}; ///< Zero if it does not say.
    bool inClassPath = false;
    std::string experiment;            ///< A preset's name, or empty.
    std::vector<FindingKind> explains; ///< These findings link to it.
    std::vector<LessonPage> pages;     ///< At least one.
    std::vector<Step> steps;
    std::vector<Expectation> expectations;

    /// Where the engine did otherwise than the lesson says, each as "name:line: what". It looks at the first `taken`
    /// steps, which must be the transcript's first and have settled.
    std::vector<std::string> discrepanciesWith(const Transcript& transcript, std::size_t taken) const;
};

} // namespace pragmascope::sandbox
