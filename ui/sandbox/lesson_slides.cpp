#include "ui/sandbox/lesson_slides.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QTextDocument>

namespace pragmascope::sandbox {
namespace {

QString proseOf(const std::string& markdown) {
    QTextDocument document;
    setHarmlessMarkdown(document, qt(markdown));
    return document.toPlainText().split('\n', Qt::SkipEmptyParts).join(' ');
}

} // namespace

SlideWords questionOf(const LessonPage& page) {
    SlideWords words{qt(page.question->text), proseOf(page.text)};
    for (const Choice& choice : page.question->choices) {
        words.choices << qt(choice.text);
    }
    return words;
}

SlideWords explanationOf(const LessonPage& page) {
    return {qt(page.title), proseOf(page.question ? page.question->explanation : page.text)};
}

QString answeredTitleOf(const Question& question) {
    return qt(question.text + "  ✓ " + question.choices[question.rightChoice()].text);
}

std::vector<TextSlide> textSlidesOf(const Lesson& lesson, std::span<const Step> taken) {
    const auto followed = static_cast<std::size_t>(std::ranges::mismatch(taken, lesson.steps).in1 - taken.begin());
    std::vector<TextSlide> textSlides;
    for (const LessonPage& page : lesson.pages) {
        SlideWords explanation = explanationOf(page);
        if (page.question) {
            textSlides.push_back({page.stepsWhenOpened, questionOf(page)});
            explanation.title = answeredTitleOf(*page.question);
        }
        textSlides.push_back({page.question ? page.stepsWhenAnswered : page.stepsWhenOpened, explanation});
    }
    std::erase_if(textSlides, [&](const TextSlide& each) { return each.afterSteps > followed; });
    return textSlides;
}

} // namespace pragmascope::sandbox
