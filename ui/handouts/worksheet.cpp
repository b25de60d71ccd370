#include "ui/handouts/worksheet.h"

#include "core/lessons/course.h"
#include "core/support/errors.h"
#include "ui/diagram/lesson_slides.h"
#include "ui/diagram/pictures.h"
#include "ui/report/report.h"

#include <QPicture>

#include <fmt/core.h>

namespace pragmascope::sandbox {
namespace {

using Document = pragmascope::Report;
using Role = Document::Text::Role;

Document::Chart pictureOf(const Transcript& transcript, std::size_t moment) {
    constexpr QSize size{940, 380};
    const std::vector<std::string> names = connectionNamesOf(transcript.steps());
    const Scene scene{transcript, names, {moment}};
    QPicture picture;
    picture.setBoundingRect({{}, size});
    {
        QPainter painter(&picture);
        Canvas canvas(painter, Theme::light(), scene);
        paintScene(canvas, {{}, size});
    }
    return {"The sandbox", {picture.data(), picture.size()}, size};
}

// Gives `describe` each slide of that kind, after the number and the text of its question.
template <class Describe>
QByteArray documentOf(std::span<const PlayedLesson> lessons, Document report, Slide::Kind kind, Describe describe) {
    int number = 0;
    for (const PlayedLesson& played : lessons) {
        const int before = number;
        for (const Slide& slide : slidesOf(played)) {
            if (slide.kind != kind) {
                continue;
            }
            if (number++ == before) {
                report.blocks.emplace_back(Document::Text{Role::Heading, headingOf(played.lesson)});
            }
            report.blocks.emplace_back(
                Document::Text{Role::Subheading, fmt::format("{}. {}", number, slide.title.toStdString())});
            describe(played, slide, report.blocks);
        }
    }
    if (number == 0) {
        throw InputError("a worksheet needs a lesson that has questions");
    }
    return renderReport(report, ReportFormat::Pdf);
}

} // namespace

QByteArray worksheetOf(std::span<const PlayedLesson> lessons) {
    const Document opening{
        "Worksheet",
        {Document::Text{Role::Title, "Worksheet: predict what SQLite does"},
         Document::Text{Role::Body,
                        "Each picture shows a real database just before the step in question. Tick one answer."}}};
    return documentOf(lessons, opening, Slide::Kind::Question,
                      [](const PlayedLesson& played, const Slide& slide, auto& blocks) {
                          std::string text = slide.text.toStdString();
                          for (int choice = 0; choice < slide.items.size(); ++choice) {
                              text += fmt::format("\n☐  ({})  {}", choice + 1, slide.items[choice].toStdString());
                          }
                          blocks.emplace_back(Document::Text{.role = Role::Body, .text = text, .staysWithNext = true});
                          blocks.emplace_back(pictureOf(played.transcript, slide.moment));
                      });
}

QByteArray answerKeyOf(std::span<const PlayedLesson> lessons) {
    const Document opening{"Answer key", {Document::Text{Role::Title, "Answer key to the worksheet"}}};
    return documentOf(
        lessons, opening, Slide::Kind::Answer, [](const PlayedLesson& /*played*/, const Slide& slide, auto& blocks) {
            blocks.emplace_back(Document::Text{Role::Body, fmt::format("({})  {}\n{}", *slide.right + 1,
                                                                       slide.items[*slide.right].toStdString(),
                                                                       slide.text.toStdString())});
        });
}

} // namespace pragmascope::sandbox
