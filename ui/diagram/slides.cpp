#include "ui/diagram/slides.h"

#include "core/lessons/narration.h"
#include "core/lessons/script.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/paper.h"

#include <QPdfWriter>

namespace pragmascope::sandbox {
namespace {

constexpr std::size_t mostSlides = 1000;
constexpr std::size_t mostCards = 4;
constexpr QSize pageSize = figureSizes.front().pixels;
/// A slide is laid out smaller than the page and stretched, which makes its type large.
constexpr QSize layoutSize{1024, 576};
constexpr auto title = "Pragmascope sandbox";

// If not every connection has room, the acting connection comes first, and then those that read or wait.
std::vector<std::string> cardsOf(const Scene& scene) {
    std::vector<std::string> names = scene.connectionNames;
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const ConnectionState* each = scene.state().connection(name);
        const bool holds = each && (each->doing == ConnectionActivity::Waiting || scene.state().isReading(*each));
        return std::pair(name != scene.moment().step.connection, !holds);
    });
    names.resize(std::min(names.size(), mostCards));
    std::ranges::sort(names, {},
                      [&](const std::string& name) { return std::ranges::find(scene.connectionNames, name); });
    return names;
}

QRect takeTop(QRect& free, int height) {
    const QRect top(free.topLeft(), QSize(free.width(), height));
    free.setTop(top.bottom() + 1 + space::small);
    return top;
}

void paintChoices(Canvas& canvas, const QRect& row, const QStringList& choices) {
    const int pitch = (row.width() + space::small) / static_cast<int>(choices.size());
    for (int index = 0; index < choices.size(); ++index) {
        const QRect box(row.left() + index * pitch, row.top(), pitch - space::small, row.height());
        const QString text = QString("(%1)  ").arg(index + 1) + choices[index];
        const QRect inside = box.adjusted(space::small, 0, -space::small, 0);
        canvas.box(box, canvas.theme.accentTint, canvas.theme.accent);
        if (Canvas::widthOf(text, TextStyle::Title) <= inside.width()) {
            canvas.text(inside, text, TextStyle::Title, canvas.theme.text);
        } else {
            canvas.paragraph(inside.adjusted(0, 2, 0, 0), text, TextStyle::Strong, canvas.theme.text);
        }
    }
}

void paintPage(QPainter& painter, const Scene& scene, const Theme& theme, const SlideWords& words) {
    constexpr int footerHeight = 14;
    const double scale = pageSize.width() / static_cast<double>(layoutSize.width());
    painter.save();
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, layoutSize), theme.background);
    Canvas canvas(painter, theme, scene);
    paintSlide(canvas, layoutSize - QSize(0, footerHeight), words);
    canvas.text(
        {space::large, layoutSize.height() - footerHeight - 5, layoutSize.width() - 2 * space::large, footerHeight},
        QString("Step %1 of %2 · real SQLite %3, real files · Pragmascope")
            .arg(scene.moment().number + 1)
            .arg(scene.transcript.stepsAnswered())
            .arg(qt(scene.transcript.sqliteVersion)),
        TextStyle::Caption, theme.mutedText, Qt::AlignRight);
    painter.restore();
}

} // namespace

SlideWords wordsOf(const Moment& moment) {
    const Step& step = moment.step;
    const std::string own = step.connection.empty() ? labelOf(moment) : lineOf(step);
    return {qt(moment.caption ? *moment.caption : own), step.action == Action::Caption ? "" : qt(narrate(moment)),
            isRefusal(moment)};
}

void paintSlide(Canvas& canvas, QSize size, const SlideWords& words) {
    const Theme& theme = canvas.theme;
    canvas.painter.fillRect(QRect({}, size + QSize(1, 1)), theme.background);
    QRect free = QRect({}, size) - QMargins(space::large, space::medium, space::large, space::small);
    const std::vector<std::string> names = cardsOf(canvas.scene);
    QRect heading = takeTop(free, 22);
    if (const auto hidden = std::ssize(canvas.scene.connectionNames) - std::ssize(names); hidden > 0) {
        const QString more = qt("and " + formatCount(hidden, "more connection"));
        heading.setRight(heading.right() -
                         canvas.text(heading, more, TextStyle::Small, theme.mutedText, Qt::AlignRight));
    }
    canvas.text(heading, words.title, TextStyle::Headline, theme.text, Qt::AlignLeft);
    // Three lines are always kept free, so that the picture stays put from step to step.
    const int used = canvas.paragraph({free.left(), free.top() - 2, free.width(), 96}, words.text, TextStyle::Prose,
                                      words.alarming ? theme.danger : theme.secondaryText);
    if (words.choices.isEmpty()) {
        takeTop(free, std::max(52, used - 3));
    } else {
        takeTop(free, used - 3);
        paintChoices(canvas, takeTop(free, 38), words.choices);
    }

    const int height = free.height() - 2 * space::small;
    const QRect cards = takeTop(free, height * 28 / 100);
    const int pitch = (cards.width() + space::small) / static_cast<int>(names.size());
    for (int left = cards.left(); const std::string& name : names) {
        paintConnection(canvas, {left, cards.top(), pitch - space::small, cards.height()}, name);
        left += pitch;
    }
    paintLog(canvas, takeTop(free, height * 44 / 100));
    const QRect left = free.adjusted(0, 0, -(free.width() + space::small) / 2, 0);
    canvas.scene.focus.frame ? paintFrameHeader(canvas, left) : paintFile(canvas, left);
    paintLocks(canvas, left.translated(left.width() + space::small, 0));
}

QByteArray renderSlide(const Transcript& transcript, const Focus& focus, ImageFormat format, const Theme& theme) {
    const std::vector<std::string> connectionNames = connectionNamesOf(transcript.steps());
    const auto paint = [&](QPaintDevice& device) {
        QPainter painter(&device);
        const Scene scene{transcript, connectionNames, focus};
        paintPage(painter, scene, theme, wordsOf(scene.moment()));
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
        throw InputError("slides are for scripts of up to " + formatCount(mostSlides) + " steps, and this has " +
                         formatCount(static_cast<std::int64_t>(steps)));
    }
}

QByteArray renderSlides(const Transcript& transcript, const Theme& theme, std::span<const TextSlide> textSlides) {
    requireRoomForSlides(transcript.steps().size());
    const std::vector<std::string> connectionNames = connectionNamesOf(transcript.steps());
    return pdfOf(pageSize, title, [&](QPdfWriter& writer) {
        QPainter painter(&writer);
        const std::vector<Moment>& moments = transcript.moments();
        for (std::size_t moment = 0; moment < moments.size(); ++moment) {
            if (moment > 0) {
                writer.newPage();
            }
            const Scene scene{transcript, connectionNames, {moment}};
            paintPage(painter, scene, theme, wordsOf(scene.moment()));
            const std::size_t taken = moments[moment].stepsTaken;
            const bool stepGoesOn = moment + 1 < moments.size() && moments[moment + 1].stepsTaken == taken;
            for (; !stepGoesOn && !textSlides.empty() && textSlides.front().afterSteps <= taken;
                 textSlides = textSlides.subspan(1)) {
                writer.newPage();
                paintPage(painter, scene, theme, textSlides.front().words);
            }
        }
    });
}

} // namespace pragmascope::sandbox
