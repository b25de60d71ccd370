#pragma once

#include "ui/learn/progress.h"

#include <QObject>

namespace pragmascope::sandbox {

/// Tracks the user's page and predictions in one lesson, and stores them in the preferences. It runs no SQL itself.
class LessonRun : public QObject {
    Q_OBJECT

public:
    /// The lesson resumes where the user left it, or from the start if the user left it at the end.
    explicit LessonRun(Lesson lesson);

    const Lesson& lesson() const { return lesson_; }
    const LessonProgress& progress() const { return progress_; }
    const LessonPage& page() const { return lesson_.pages[progress_.page]; }
    const LessonProgress::Answer& answer() const { return progress_.answers[progress_.page]; }
    bool awaitsPrediction() const { return page().question && !answer().revealed; }
    bool atEnd() const { return progress_.page + 1 == lesson_.pages.size() && !awaitsPrediction(); }
    /// Returns the lesson's steps up to the page on show, without those that would give a pending answer away.
    std::span<const Step> steps() const;
    /// Says whether the prediction was right, or else what the answer is. The page must have a question.
    QString verdict() const;

    // `predict`, `next` and `back` do nothing on a page where they have no meaning.

    /// Without a choice, this only reveals the answer.
    void predict(std::optional<std::size_t> choice);
    void next();
    void back();
    void startOver();

signals:
    void changed();

private:
    void announce();

    Lesson lesson_;
    LessonProgress progress_;
};

} // namespace pragmascope::sandbox
