#pragma once

// A lesson or a script as a list of slides. The presentation, the PDF and the web page all show this list.

#include "core/lessons/lesson.h"

#include <QStringList>

class QTextBlock;

namespace pragmascope::sandbox {

struct Slide {
    /// A title and a recap have no picture.
    enum class Kind { Title, Step, Question, Answer, Explanation, Recap };

    Kind kind = Kind::Step;
    std::size_t moment = 0;
    QString title;
    QString text{};         ///< This is plain text.
    std::string markdown{}; ///< This is the text as the lesson wrote it, if the text is the lesson's.
    bool alarming = false;
    QStringList items{};               ///< These are a question's choices, or the points of a recap.
    std::optional<int> right{};        ///< Only an answer says which choice is right.
    std::optional<int> predicted{};    ///< A presentation fills this in.
    std::optional<std::size_t> page{}; ///< This is the lesson's page that the slide belongs to.
    QString section{};                 ///< This is the title of that page, unless the slide has the same title.

    bool hasPicture() const { return kind != Kind::Title && kind != Kind::Recap; }
    /// Returns the slide's words, for a screen reader.
    QString description() const;
};

/// Returns the bullet or the number of a list's item with a space, or nothing for any other block.
QString markerOf(const QTextBlock& block);
QString plainTextOf(const std::string& markdown);

/// The title is the moment's caption or else its step, and the text is its narration.
Slide slideOf(const Transcript& transcript, std::size_t moment);
Slide titleSlideOf(const Lesson& lesson);
/// A script has a slide for each moment. A lesson also has a title, its questions and explanations, and a recap.
std::vector<Slide> slidesOf(const PlayedLesson& played);

} // namespace pragmascope::sandbox
