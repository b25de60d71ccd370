#include "ui/view/result_slide.h"

#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/support/lists.h"
#include "ui/view/tile_row.h"
#include "ui/widgets/controls.h"

#include <QPainter>

namespace pragmascope {
namespace {

/// Writes paragraphs one below the other.
struct SlideWriter {
    QPainter& painter;
    QRect free;

    void write(const QString& text, TextStyle style, const QColor& color, int mostLines = 2) {
        if (text.isEmpty()) {
            return;
        }
        painter.setFont(fontOf(style));
        painter.setPen(color);
        QRect used;
        const int room = free.width() * mostLines * 9 / 10;
        painter.drawText(free, Qt::TextWordWrap, painter.fontMetrics().elidedText(text, Qt::ElideRight, room), &used);
        free.setTop(used.bottom() + space::tiny);
    }
};

void paintQuestion(QPainter& painter, QSize size, const Theme& theme, const Result& result) {
    constexpr double zoom = 1.5;
    const Experiment& experiment = result.experiment;
    painter.scale(zoom, zoom);
    SlideWriter writer{painter, QRect({}, size / zoom) - QMargins(56, size.height() / 8, 56, 0)};
    writer.write(experiment.question.empty() ? "" : qt(experiment.title), TextStyle::Strong, theme.accent);
    writer.write(ResultSlide::titleOf(result), TextStyle::Figure, theme.text);
    writer.free.setTop(writer.free.top() + space::small);
    writer.write(qt(describeConditions(result)), TextStyle::Body, theme.secondaryText);
    const QString waiting =
        result.status == Status::Pending ? "Predict the answer. The right arrow key starts the run." : "Preparing…";
    writer.free.setTop(writer.free.top() + space::small);
    writer.write(result.problems().empty() ? waiting : qt(result.problems().front()), TextStyle::Prose,
                 theme.secondaryText, 3);
}

void paintLiveNumbers(SlideWriter& writer, const Theme& theme, const std::array<Tile::Content, 4>& tiles) {
    constexpr int height = 58;
    QPainter& painter = writer.painter;
    const int pitch = writer.free.width() / static_cast<int>(tiles.size());
    for (int left = writer.free.left(); const Tile::Content& tile : tiles) {
        SlideWriter caption{painter, {left, writer.free.top() + space::tiny, pitch, height}};
        caption.write(tile.caption, TextStyle::Body, theme.secondaryText, 1);
        QFont large = fontOf(TextStyle::Figure);
        large.setPixelSize(34);
        painter.setFont(large);
        painter.setPen(theme.text);
        const int baseline = writer.free.top() + height - space::tiny;
        painter.drawText(left, baseline, tile.figure);
        const int used = painter.fontMetrics().horizontalAdvance(tile.figure) + 6;
        painter.setFont(fontOf(TextStyle::Body));
        painter.drawText(left + used, baseline,
                         painter.fontMetrics().elidedText(tile.unit, Qt::ElideRight, pitch - used - space::small));
        left += pitch;
    }
    writer.free.setTop(writer.free.top() + height + space::small);
}

} // namespace

QString ResultSlide::titleOf(const Result& result) {
    if (result.status == Status::Pending && !result.experiment.question.empty()) {
        return qt(result.experiment.question);
    }
    const std::optional<Answer> answer = isOver(result.status) ? answerOf(result) : std::nullopt;
    const std::string headline = answer ? answer->sentence : headlineOf(result);
    return qt(result.charts.title.empty() ? headline : result.charts.title).simplified();
}

void ResultSlide::paint(QPainter& painter, QSize size, double scale, const Theme& theme, const Subject& subject) {
    const Result& result = subject.result;
    painter.fillRect(QRect({}, size + QSize(1, 1)), theme.surface);
    if (!subject.chart) {
        paintQuestion(painter, size, theme, result);
        return;
    }
    SlideWriter writer{painter, QRect({}, size) - QMargins(space::huge, space::large, space::huge, space::small)};
    writer.write(titleOf(result), TextStyle::Headline, theme.text);
    if (result.status == Status::Running) {
        paintLiveNumbers(writer, theme, tilesOf(result, subject.cell, subject.group));
    } else {
        const Answer answer = answerOf(result).value_or(Answer());
        writer.write(result.charts.subtitle ? qt(answer.details) : "", TextStyle::Body, theme.secondaryText);
        writer.write(
            qt(joined(std::array{answer.badge, result.charts.footer ? describeConditions(result) : ""}, " · ")),
            TextStyle::Small, theme.mutedText);
    }
    if (chart_.size() != writer.free.size() * scale) {
        chart_ = renderImage(result, {*subject.chart, &theme, writer.free.size(), true}, scale);
    }
    const QPoint corner = painter.transform().map(writer.free.topLeft());
    painter.resetTransform();
    chart_.setDevicePixelRatio(painter.device()->devicePixelRatioF());
    painter.drawImage(corner, chart_);
}

} // namespace pragmascope
