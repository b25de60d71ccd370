#pragma once

#include "ui/learn/progress.h"

#include <QObject>

namespace pragmascope::sandbox {

/// Someone's way through one lesson: the page, and the predictions made. It remembers them, and runs nothing itself.
class LessonRun : public QObject {
    Q_OBJECT

public:
    /// Where it was left, or from the start if that was its end.
    explicit LessonRun(Lesson lesson);

    const Lesson& lesson() const { return lesson_; }
    const LessonProgress& progress() const { return progress_; }
    const LessonPage& page() const { return lesson_.pages[progress_.page]; }
    const LessonProgress::Answer& answer() const { return progress_.answers[progress_.page]; }
    bool awaitsPrediction() const { return page().question && !answer().revealed; }
    bool atEnd() const { return progress_.page + 1 == lesson_.pages.size() && !awaitsPrediction(); }
    /// Those that belong to what is on show.
    std::span<const Step> steps() const;
    /// "Yes: To frame 4", once the answer is revealed.
    QString verdict() const;

    // Each does nothing where it has no meaning.

    /// Without a choice it only reveals the answer.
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
