#include "core/lessons/phrases.h"
#include "ui/diagram/pictures.h"

#include <QPainterPath>

namespace pragmascope::sandbox {
namespace {

bool shows(const BoxRow& row, std::uint32_t number) {
    return std::cmp_greater_equal(number, row.first()) && std::cmp_less_equal(number, row.last());
}

// Every first statement reads the schema, which says nothing about where its rows came from.
std::vector<QRect> boxesThatAnswered(const Scene& scene, const LinkedCards& cards) {
    constexpr std::size_t mostArrows = 3;
    const BoxRow frames = frameRowIn(cards.log, scene);
    const BoxRow pages = pageRowIn(cards.file, scene);
    std::vector<QRect> boxes;
    for (const PageRead& read : scene.moment().outcome->reads) {
        const bool isAFrame = read.source == Source::Log;
        const std::uint32_t number = isAFrame ? read.frame : read.page;
        if (read.page > 1 && boxes.size() < mostArrows && shows(isAFrame ? frames : pages, number)) {
            boxes.push_back((isAFrame ? frames : pages).boxOf(static_cast<int>(number)));
        }
    }
    return boxes;
}

void paintArrow(Canvas& canvas, const LinkedCards& cards, const QRect& box, const QColor& color) {
    constexpr double head = 8;
    const QRect& card = cards.acting;
    const QPointF tip(box.left() + 7, box.top());
    // Where other cards lie below, the way runs down their margin.
    const bool passesCards = cards.log.top() - card.bottom() > space::huge;
    const double nearest = std::clamp(tip.x(), card.left() + 20.0, std::max(card.left(), card.right() - 40) + 20.0);
    const QPointF start(passesCards ? card.left() + 6 : nearest, card.bottom() + 1);
    const QPointF turn(start.x(), passesCards ? cards.log.top() : start.y());
    const double bend = (tip.y() - turn.y()) * 0.6;
    QPainterPath way(start);
    way.lineTo(turn);
    way.cubicTo(turn + QPointF(0, bend), tip - QPointF(0, bend), tip - QPointF(0, head));
    canvas.painter.strokePath(way, QPen(color, 2));
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(color);
    canvas.painter.drawEllipse(start, 4, 4);
    canvas.painter.drawPolygon(QPolygonF({tip, tip - QPointF(5, head + 1), tip - QPointF(-5, head + 1)}));
}

void paintMovingFrame(Canvas& canvas, const QRect& box, std::uint32_t page, double opacity) {
    canvas.painter.setOpacity(opacity);
    canvas.box(box, canvas.tintOf(canvas.theme.success), canvas.theme.success);
    canvas.text(box, "page " + QString::number(page), TextStyle::CaptionStrong, canvas.theme.text);
    canvas.painter.setOpacity(1);
}

// Returns the frame that the moment copied over this page of the file, or zero.
std::uint32_t frameCopiedTo(const Moment& moment, std::uint32_t number) {
    const auto& before = moment.before->file.pages;
    const Page& page = moment.after->file.pages[number - 1];
    if (number > before.size() || !before[number - 1].newerInLog()) {
        return 0;
    }
    const bool logIsGone = moment.after->log.committed == 0 && page.image != before[number - 1].image;
    const std::uint32_t frame = logIsGone ? before[number - 1].newestFrame : page.frameInFile;
    return frame > before[number - 1].frameInFile ? frame : 0;
}

void paintMotion(Canvas& canvas, const LinkedCards& cards) {
    const Moment& moment = canvas.scene.moment();
    const double motion = canvas.scene.focus.motion;
    const BoxRow earlier = earlierFrameRowIn(cards.log, canvas.scene);
    for (int frame = earlier.first(); restartsLog(moment) && frame <= earlier.last(); ++frame) {
        paintMovingFrame(canvas, earlier.boxOf(frame).translated(0, qRound(40 * motion)),
                         moment.before->log.frames[frame - 1].header.page, 1 - motion);
    }
    const BoxRow frames = moment.after->log.committed == 0 ? earlier : frameRowIn(cards.log, canvas.scene);
    const BoxRow pages = pageRowIn(cards.file, canvas.scene);
    for (int page = pages.first(); page <= pages.last(); ++page) {
        if (const std::uint32_t frame = frameCopiedTo(moment, page); shows(frames, frame)) {
            const QRect from = frames.boxOf(static_cast<int>(frame));
            const QRect to = pages.boxOf(page);
            const QRect between(from.topLeft() + (to.topLeft() - from.topLeft()) * motion,
                                from.bottomRight() + (to.bottomRight() - from.bottomRight()) * motion);
            paintMovingFrame(canvas, between, page, std::min(1.0, 4 * (1 - motion)));
        }
    }
}

} // namespace

bool movesFrames(const Moment& moment) {
    const Effects effects = moment.outcome ? moment.outcome->effects : Effects();
    return moment.before->walMode && (effects.framesWritten > 0 || effects.pagesWritten > 0);
}

void paintLinks(Canvas& canvas, const LinkedCards& cards) {
    const Moment& moment = canvas.scene.moment();
    if (moment.outcome && !cards.acting.isEmpty()) {
        for (const QRect& box : boxesThatAnswered(canvas.scene, cards)) {
            paintArrow(canvas, cards, box, canvas.colorOf(moment.step.connection));
        }
    }
    if (canvas.scene.focus.motion < 1 && movesFrames(moment)) {
        paintMotion(canvas, cards);
    }
}

} // namespace pragmascope::sandbox
