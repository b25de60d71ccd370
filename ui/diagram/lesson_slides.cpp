#include "ui/diagram/lesson_slides.h"

#include "core/lessons/narration.h"
#include "core/lessons/script.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_views.h"

#include <QTextDocument>
#include <QTextList>

namespace pragmascope::sandbox {
namespace {

class SlideLister {
public:
    explicit SlideLister(const PlayedLesson& played) : lesson_(played.lesson), transcript_(played.transcript) {}

    std::vector<Slide> list() {
        if (lesson_.pages.empty()) {
            addMoments(transcript_.steps().size());
            return std::move(slides_);
        }
        slides_.push_back(titleSlideOf(lesson_));
        for (page_ = 0; *page_ < lesson_.pages.size(); ++*page_) {
            addPage(lesson_.pages[*page_]);
        }
        for (Slide& slide : slides_) {
            slide.section =
                slide.page && slide.kind != Slide::Kind::Explanation ? qt(lesson_.pages[*slide.page].title) : "";
        }
        addRecap();
        return std::move(slides_);
    }

private:
    void addMoments(std::size_t stepsTaken) {
        const std::vector<Moment>& moments = transcript_.moments();
        for (; next_ < moments.size() && moments[next_].stepsTaken <= stepsTaken; ++next_) {
            // What was waited for says more than the wait.
            if (!page_ || moments[next_].step.action != Action::Wait) {
                shown_ = next_;
                slides_.emplace_back(slideOf(transcript_, shown_)).page = page_;
            }
        }
    }

    Slide& addWords(Slide::Kind kind, const std::string& title, const std::string& markdown) {
        return slides_.emplace_back(Slide{.kind = kind,
                                          .moment = shown_,
                                          .title = qt(title),
                                          .text = plainTextOf(markdown),
                                          .markdown = markdown,
                                          .page = page_});
    }

    void addPage(const LessonPage& page) {
        addMoments(page.stepsWhenOpened);
        if (!page.question) {
            addWords(Slide::Kind::Explanation, page.title, page.text);
            return;
        }
        QStringList choices;
        for (const Choice& choice : page.question->choices) {
            choices << qt(choice.text);
        }
        addWords(Slide::Kind::Question, page.question->text, page.text).items = choices;
        addMoments(page.stepsWhenAnswered);
        Slide& answer = addWords(Slide::Kind::Answer, page.question->text, page.question->explanation);
        answer.items = choices;
        answer.right = static_cast<int>(page.question->rightChoice());
    }

    // A lesson without a recap of its own has its last questions, each with its answer.
    void addRecap() {
        constexpr qsizetype mostPoints = 6;
        QStringList points = qtList(lesson_.recap);
        for (const LessonPage& page : lesson_.pages) {
            if (page.question && lesson_.recap.empty()) {
                points << qt(page.question->text + " " + page.question->choices[page.question->rightChoice()].text);
            }
        }
        if (!points.isEmpty()) {
            slides_.push_back({.kind = Slide::Kind::Recap,
                               .moment = shown_,
                               .title = "Recap",
                               .items = points.last(std::min(points.size(), mostPoints))});
        }
    }

    const Lesson& lesson_;
    const Transcript& transcript_;
    std::vector<Slide> slides_;
    std::optional<std::size_t> page_;
    std::size_t next_ = 0;
    std::size_t shown_ = 0;
};

} // namespace

QString Slide::description() const {
    QStringList lines{title, text};
    for (int index = 0; index < items.size(); ++index) {
        lines << QString(index == right ? "(%1) %2 ✓" : "(%1) %2").arg(index + 1).arg(items[index]);
    }
    return lines.join('\n');
}

QString markerOf(const QTextBlock& block) {
    const QTextList* list = block.textList();
    if (!list) {
        return {};
    }
    return list->format().style() == QTextListFormat::ListDecimal ? list->itemText(block) + " " : "• ";
}

QString plainTextOf(const std::string& markdown) {
    QTextDocument document;
    setHarmlessMarkdown(document, qt(markdown));
    QStringList blocks;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        blocks << markerOf(block) + block.text();
    }
    return blocks.join(' ').simplified();
}

Slide slideOf(const Transcript& transcript, std::size_t moment) {
    if (moment >= transcript.moments().size()) {
        return {.moment = moment};
    }
    const Moment& shown = transcript.moments()[moment];
    const Step& step = shown.step;
    const std::string own = step.connection.empty() ? labelOf(shown) : lineOf(step);
    return {.moment = moment,
            .title = qt(shown.caption ? *shown.caption : own),
            .text = step.action == Action::Caption ? "" : qt(narrate(shown)),
            .alarming = isRefusal(shown)};
}

Slide titleSlideOf(const Lesson& lesson) {
    return {.kind = Slide::Kind::Title, .title = qt(lesson.title), .text = qt(lesson.summary)};
}

std::vector<Slide> slidesOf(const PlayedLesson& played) {
    return SlideLister(played).list();
}

} // namespace pragmascope::sandbox
