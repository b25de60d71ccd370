#include "ui/learn/lesson_run.h"

#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {

LessonRun::LessonRun(Lesson lesson) : lesson_(std::move(lesson)), progress_(LessonProgress::of(lesson_)) {
    // The fresh start is stored only with the next change, so that a glance at the lesson does not cost the score.
    if (atEnd()) {
        progress_ = {0, std::vector<LessonProgress::Answer>(lesson_.pages.size()), true};
    }
}

std::span<const Step> LessonRun::steps() const {
    return std::span(lesson_.steps).first(awaitsPrediction() ? page().stepsWhenOpened : page().stepsWhenAnswered);
}

QString LessonRun::verdict() const {
    const Question& question = *page().question;
    const QString right = qt(question.choices[question.rightChoice()].text);
    if (!answer().choice) {
        return "The answer is “" + right + "”";
    }
    return answer().choice == question.rightChoice() ? "You predicted it" : "Not quite. The answer is “" + right + "”";
}

void LessonRun::predict(std::optional<std::size_t> choice) {
    if (awaitsPrediction() && choice.value_or(0) < page().question->choices.size()) {
        progress_.answers[progress_.page] = {true, choice};
        announce();
    }
}

void LessonRun::next() {
    if (!awaitsPrediction() && !atEnd()) {
        ++progress_.page;
        announce();
    }
}

void LessonRun::back() {
    if (progress_.page > 0) {
        --progress_.page;
        announce();
    }
}

void LessonRun::startOver() {
    progress_ = {0, std::vector<LessonProgress::Answer>(lesson_.pages.size()), progress_.done};
    announce();
}

void LessonRun::announce() {
    progress_.done = progress_.done || atEnd();
    progress_.storeFor(lesson_);
    emit changed();
}

} // namespace pragmascope::sandbox
