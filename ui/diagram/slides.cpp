#include "ui/diagram/slides.h"

#include "core/lessons/course.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/paper.h"

#include <QPdfWriter>

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t mostSlides = 1000;
constexpr QSize pageSize = figureSizes.front().pixels;
/// A slide is laid out smaller than the page and stretched, which makes its type large.
constexpr QSize layoutSize{1024, 576};
constexpr int usualChoicesWidth = 330;
/// The words always get this much, so that the picture stays put from step to step.
constexpr int usualWordsHeight = 106;
constexpr auto title = "Pragmascope sandbox";

// Choices stand in a list beside the text, so that none looks like the heading of the connection below it.
int paintChoices(Canvas& canvas, const QRect& area, const Slide& slide) {
    constexpr int badge = 20;
    const Theme& theme = canvas.theme;
    const int textWidth = area.width() - badge - 2 * space::small;
    const TextStyle style =
        slide.items.size() > 4 || area.width() > usualChoicesWidth ? TextStyle::Body : TextStyle::Prose;
    const int mostHeight = area.height() / static_cast<int>(slide.items.size()) - space::tiny;
    int top = area.top();
    for (int index = 0; index < slide.items.size(); ++index) {
        const int textHeight = std::min(Canvas::heightOf(slide.items[index], style, textWidth), mostHeight);
        const QRect row(area.left(), top, area.width(), std::max(textHeight, badge) + space::tiny);
        const bool isRight = index == slide.right;
        const bool isWrong = slide.right && !isRight && index == slide.predicted;
        const QColor unmarked = slide.right ? theme.mutedText : theme.accent;
        const QColor color = isRight ? theme.success : unmarked;
        if (isRight) {
            canvas.box(row, theme.successTint, theme.success);
        }
        const QRect mark(row.left() + 2, row.top() + 2, badge, badge);
        canvas.box(mark, theme.surface, isWrong ? theme.danger : color, Canvas::Line::Thick, 4);
        const QString number = isWrong ? "✗" : QString::number(index + 1);
        canvas.text(mark, isRight ? "✓" : number, TextStyle::Strong, isWrong ? theme.danger : color);
        canvas.paragraph(
            {mark.right() + space::small, row.top() + (row.height() - textHeight) / 2, textWidth, textHeight},
            slide.items[index], style, slide.right && !isRight ? theme.mutedText : theme.text);
        top = row.bottom() + 2;
    }
    return top - area.top();
}

// Returns the height used.
int paintWords(Canvas& canvas, const QRect& area, const Slide& slide) {
    const Theme& theme = canvas.theme;
    const std::int64_t hidden = connectionsLeftOut(canvas.scene);
    const QString aside = hidden > 0 ? qt("and " + formatCount(hidden, "more connection")) : slide.section;
    QRect heading(area.topLeft(), QSize(area.width(), 60));
    const QRect corner(area.right() - area.width() / 5, area.top(), area.width() / 5, 22);
    heading.setRight(heading.right() - canvas.text(corner, aside, TextStyle::Small, theme.mutedText, Qt::AlignRight) -
                     space::small);
    const bool isLong = Canvas::widthOf(slide.title, TextStyle::Headline) > heading.width();
    const int titleHeight = std::max(
        28, canvas.paragraph(heading, slide.title, isLong ? TextStyle::Title : TextStyle::Headline, theme.text) + 5);
    QRect text = area.adjusted(0, titleHeight, 0, 0);
    int used = 0;
    if (!slide.items.isEmpty()) {
        const auto needsTwoLines = [](const QString& choice) {
            return Canvas::widthOf(choice, TextStyle::Prose) > usualChoicesWidth - 40;
        };
        const int width = std::ranges::any_of(slide.items, needsTwoLines) ? area.width() / 2 : usualChoicesWidth;
        used = paintChoices(canvas, text.adjusted(text.width() - width, 0, 0, 0), slide);
        text.setRight(text.right() - width - space::huge);
    }
    const bool fits = Canvas::heightOf(slide.text, TextStyle::Prose, text.width()) <= usualWordsHeight - space::small;
    return titleHeight + std::max(used, canvas.paragraph(text, slide.text, fits ? TextStyle::Prose : TextStyle::Body,
                                                         slide.alarming ? theme.danger : theme.secondaryText));
}

// A slide without a picture is laid out smaller still, for even larger type.
void paintWordsAlone(Canvas& canvas, QSize size, const Slide& slide, const QString& lesson) {
    constexpr double zoom = 1.5;
    const Theme& theme = canvas.theme;
    canvas.painter.save();
    canvas.painter.scale(zoom, zoom);
    QRect free = QRect({}, size / zoom) - QMargins(56, slide.items.isEmpty() ? 100 : 40, 56, space::large);
    const auto write = [&](const QString& text, TextStyle style, const QColor& color, int indent) {
        free.setTop(free.top() + canvas.paragraph(free.adjusted(indent, 0, 0, 0), text, style, color) + 10);
    };
    write(lesson, TextStyle::Strong, theme.accent, 0);
    write(slide.title, TextStyle::Figure, theme.text, 0);
    if (!slide.text.isEmpty()) {
        write(slide.text, TextStyle::Prose, theme.secondaryText, 0);
    }
    for (const QString& point : slide.items) {
        canvas.box({free.left() + 2, free.top() + 7, 6, 6}, theme.accent, theme.accent);
        write(point, slide.items.size() > 4 ? TextStyle::Body : TextStyle::Prose, theme.text, space::large);
    }
    canvas.painter.restore();
}

void paintPage(QPainter& painter, const Scene& scene, const Theme& theme, const Slide& slide, const QString& lesson) {
    constexpr int footerHeight = 14;
    const double scale = pageSize.width() / static_cast<double>(layoutSize.width());
    painter.save();
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, layoutSize), theme.background);
    Canvas canvas(painter, theme, scene);
    paintSlide(canvas, layoutSize - QSize(0, footerHeight), slide, lesson);
    QRect footer(space::large, layoutSize.height() - footerHeight - 5, layoutSize.width() - 2 * space::large,
                 footerHeight);
    if (slide.hasPicture()) {
        const QString origin = QString("Step %1 of %2 · real SQLite %3, real files · Pragmascope")
                                   .arg(scene.moment().number + 1)
                                   .arg(scene.transcript.stepsAnswered())
                                   .arg(qt(scene.transcript.sqliteVersion));
        footer.setRight(footer.right() -
                        canvas.text(footer, origin, TextStyle::Caption, theme.mutedText, Qt::AlignRight));
        canvas.text(footer, lesson, TextStyle::Caption, theme.mutedText, Qt::AlignLeft);
    }
    painter.restore();
}

} // namespace

void paintSlide(Canvas& canvas, QSize size, const Slide& slide, const QString& lesson) {
    constexpr int leastPictureHeight = 368;
    canvas.painter.fillRect(QRect({}, size + QSize(1, 1)), canvas.theme.background);
    if (!slide.hasPicture()) {
        // The title is not said twice.
        paintWordsAlone(canvas, size, slide,
                        lesson.endsWith(slide.title) ? lesson.chopped(slide.title.size()).remove(": ") : lesson);
        return;
    }
    const QRect all = QRect({}, size) - QMargins(space::large, space::medium, space::large, space::tiny);
    const int used = paintWords(canvas, all.adjusted(0, 0, 0, -leastPictureHeight / 2), slide);
    const QRect room = all.adjusted(0, std::max(used, usualWordsHeight) + space::tiny, 0, 0);
    // Long words are not cut. The picture shrinks instead, to half its size at the least.
    const double scale = std::min(1.0, room.height() / double{leastPictureHeight});
    canvas.painter.save();
    canvas.painter.translate(room.topLeft());
    canvas.painter.scale(scale, scale);
    paintScene(canvas, {{}, room.size() / scale});
    canvas.painter.restore();
}

QByteArray renderSlide(const Transcript& transcript, const Focus& focus, ImageFormat format, const Theme& theme) {
    const std::vector<std::string> connectionNames = connectionNamesOf(transcript.steps());
    const auto paint = [&](QPaintDevice& device) {
        QPainter painter(&device);
        const Scene scene{transcript, connectionNames, focus};
        paintPage(painter, scene, theme, slideOf(transcript, focus.moment), {});
    };
    if (format != ImageFormat::Png) {
        return format == ImageFormat::Svg ? svgOf(pageSize, title, paint) : pdfOf(pageSize, title, paint);
    }
    constexpr int sharpness = 2;
    QImage image(pageSize * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    paint(image);
    return encodePng(image);
}

void requireRoomForSlides(std::size_t steps) {
    if (steps > mostSlides) {
        throw InputError("slides are for up to " + formatCount(mostSlides) + " steps, and there are " +
                         formatCount(static_cast<std::int64_t>(steps)));
    }
}

QByteArray renderSlides(std::span<const PlayedLesson> lessons, const Theme& theme) {
    return pdfOf(pageSize, title, [&](QPdfWriter& writer) {
        QPainter painter(&writer);
        bool isFirst = true;
        for (const PlayedLesson& played : lessons) {
            requireRoomForSlides(played.transcript.steps().size());
            const std::vector<std::string> connectionNames = connectionNamesOf(played.transcript.steps());
            for (const Slide& slide : slidesOf(played)) {
                if (!std::exchange(isFirst, false)) {
                    writer.newPage();
                }
                paintPage(painter, {played.transcript, connectionNames, {slide.moment}}, theme, slide,
                          qt(headingOf(played.lesson)));
            }
        }
    });
}

} // namespace pragmascope::sandbox
