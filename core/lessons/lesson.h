#pragma once

// A lesson is pages of text and questions over one sandbox script. docs/lessons.md has the file format.

#include "core/findings/findings.h"
#include "core/lessons/claims.h"

#include <chrono>

namespace pragmascope::sandbox {

struct Choice {
    std::string text;
    bool right = false;
    std::vector<Claim> claims{}; ///< These would hold if this choice were the answer. There may be none.
    int line = 0;
};

struct Question {
    std::string text;
    std::vector<Choice> choices{}; ///< Exactly one choice is right.
    std::string explanation{};     ///< This Markdown is shown once the question has been answered.

    std::size_t rightChoice() const;
};

struct LessonPage {
    std::string title;
    std::string text{}; ///< The text is Markdown.
    std::optional<Question> question{};
    // These count the lesson's steps that have been taken when the page opens, and when its question is answered.
    std::size_t stepsWhenOpened = 0;
    std::size_t stepsWhenAnswered = 0;
};

struct Expectation {
    std::size_t step = 0; ///< The claim is checked after this step, counted from 0.
    Claim claim;
    int line = 0;
};

struct Lesson {
    std::string name; ///< This is a built-in lesson's name, or the path of a lesson's file.
    std::string title;
    std::string summary;            ///< A presentation gives this as the lesson's goal.
    std::vector<std::string> recap; ///< These plain sentences end a presentation of the lesson.
    std::chrono::minutes length{};  ///< The length is zero if the lesson does not state it.
    bool inClassPath = false;
    std::string experiment; ///< This is a preset's name, or empty.
    bool endsInAWatch = false;
    std::vector<FindingKind> explains; ///< These findings link to the lesson.
    std::vector<LessonPage> pages;     ///< Only a script, which is loaded as a lesson without text, has none.
    std::vector<Step> steps;
    std::vector<Expectation> expectations;

    /// Lists where SQLite did otherwise than the lesson says, each as "name:line: what". Only the first `taken` steps
    /// are checked, which must be the transcript's first steps and must have settled.
    std::vector<std::string> discrepanciesWith(const Transcript& transcript, std::size_t taken) const;
};

/// A lesson or a script with all its steps taken.
struct PlayedLesson {
    Lesson lesson;
    Transcript transcript;
};

} // namespace pragmascope::sandbox
