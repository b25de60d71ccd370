#include "ui/sandbox/picture_views.h"

#include "core/lessons/narration.h"
#include "ui/diagram/pictures.h"
#include "ui/sandbox/connection_cards.h"
#include "ui/sandbox/rows_dialog.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>

#include <cmath>

namespace pragmascope::sandbox {
namespace {

/// Where the scrubber's dots are.
struct ScrubberLayout {
    static constexpr int labelWidth = 92;

    ScrubberLayout(const QRect& card, std::size_t moments)
        : left(card.left() + labelWidth / 2 + space::tiny), y(card.top() + 17),
          pitch(std::min(140.0, (card.width() - labelWidth - space::small) /
                                    static_cast<double>(std::max<std::size_t>(moments, 2) - 1))) {}

    double xOf(std::size_t moment) const { return left + pitch * static_cast<double>(moment); }
    std::size_t momentAt(int x) const { return std::lround(std::max(0, x - left) / pitch); }

    int left;
    int y;
    double pitch;
};

void paintScrubber(Canvas& canvas, const QRect& card) {
    const Theme& theme = canvas.theme;
    const std::vector<Moment>& moments = canvas.scene.transcript.moments();
    canvas.box(card, theme.surface, theme.border, Canvas::Line::Solid, 8);
    if (canvas.scene.focus.moment >= moments.size()) {
        return;
    }
    const ScrubberLayout dots(card, moments.size());
    const std::size_t now = canvas.scene.focus.moment;
    QPainter& painter = canvas.painter;
    painter.setPen(QPen(theme.border, 2));
    painter.drawLine(QPointF(dots.xOf(0), dots.y), QPointF(dots.xOf(moments.size() - 1), dots.y));
    const auto paintOne = [&](std::size_t index, bool labelled) {
        const Moment& moment = moments[index];
        const std::string& name = moment.step.connection;
        const QColor color = name.empty() ? theme.secondaryText : canvas.colorOf(name);
        const double radius = index == now ? 7 : std::min(4.5, dots.pitch / 2 - 1.5);
        painter.setPen(QPen(isRefusal(moment) ? theme.danger : color, 2));
        painter.setBrush(isRefusal(moment) || !moment.outcome ? theme.surface : color);
        painter.drawEllipse(QPointF(dots.xOf(index), dots.y), radius, radius);
        if (labelled) {
            canvas.text({static_cast<int>(dots.xOf(index)) - ScrubberLayout::labelWidth / 2, dots.y + 10,
                         ScrubberLayout::labelWidth, 16},
                        qt(labelOf(moment)), index == now ? TextStyle::CaptionStrong : TextStyle::Caption,
                        index == now ? theme.text : theme.mutedText);
        }
    };
    // As many dots and labels as have room, counted from the one on show.
    const auto dotEvery = static_cast<std::size_t>(std::ceil(8 / dots.pitch));
    const std::size_t labelEvery =
        dotEvery * static_cast<std::size_t>(std::ceil(80 / dots.pitch / static_cast<double>(dotEvery)));
    for (std::size_t index = now % dotEvery; index < moments.size(); index += dotEvery) {
        paintOne(index, index % labelEvery == now % labelEvery);
    }
}

} // namespace

PictureView::PictureView(Playhead& playhead, const ThemeManager& themes, Paint paint)
    : playhead_(playhead), themes_(themes), paint_(paint) {
    connect(&playhead, &Playhead::changed, this, qOverload<>(&QWidget::update));
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    const Scene scene = playhead_.scene();
    QPainter painter(this);
    Canvas canvas(painter, themes_.theme(), scene);
    paint_(canvas, rect());
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        canvas.box(rect(), Qt::transparent, canvas.theme.text, Canvas::Line::Dashed, 8);
    }
}

RowView::RowView(Playhead& playhead, const ThemeManager& themes, Of what)
    : PictureView(playhead, themes, what == Of::Frames ? paintLog : paintFile), what_(what) {
    setObjectName(what == Of::Frames ? "log" : "file");
    setAccessibleName(what == Of::Frames ? "Log or journal" : "Database file");
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setToolTip("Click a page to see all its rows");
}

BoxRow RowView::row() const {
    return (what_ == Of::Frames ? frameRowIn : pageRowIn)(rect(), playhead().scene());
}

// While this view has the focus, the arrow keys move within it and not along the scrubber.
bool RowView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key >= Qt::Key_Home && key <= Qt::Key_PageDown);
        return event->isAccepted();
    }
    return PictureView::event(event);
}

void RowView::mousePressEvent(QMouseEvent* event) {
    dragging_ = !row().overview().isEmpty() && (row().overview() + QMargins(6, 6, 6, 6)).contains(event->pos());
    if (dragging_) {
        scrollTo(row().firstFor(event->pos().x()));
    } else if (const std::optional<int> box = row().boxAt(event->pos())) {
        open(*box);
    }
}

void RowView::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_ && event->buttons() != Qt::NoButton) {
        scrollTo(row().firstFor(event->pos().x()));
    }
    setCursor(row().boxAt(event->pos()) || row().overview().contains(event->pos()) ? Qt::PointingHandCursor
                                                                                   : Qt::ArrowCursor);
}

void RowView::wheelEvent(QWheelEvent* event) {
    constexpr int anglePerBox = 40;
    wheelRemainder_ -= event->angleDelta().x() + event->angleDelta().y();
    scrollTo(row().first() + wheelRemainder_ / anglePerBox);
    wheelRemainder_ %= anglePerBox;
}

void RowView::keyPressEvent(QKeyEvent* event) {
    const BoxRow boxes = row();
    const int count = boxes.count();
    const int stretch = boxes.last() - boxes.first() + 1;
    const std::map<int, int> moves{{Qt::Key_Left, -1},          {Qt::Key_Right, 1},     {Qt::Key_PageUp, -stretch},
                                   {Qt::Key_PageDown, stretch}, {Qt::Key_Home, -count}, {Qt::Key_End, count}};
    const auto move = moves.find(event->key());
    if (stretch > 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        open(std::clamp(keyedBox_, boxes.first(), boxes.last()));
    } else if (move == moves.end() || stretch <= 0) {
        event->ignore();
    } else {
        keyedBox_ = std::clamp((keyedBox_ == 0 ? boxes.first() - 1 : keyedBox_) + move->second, 1, count);
        scrollTo(std::clamp(boxes.first(), keyedBox_ - stretch + 1, keyedBox_));
    }
}

void RowView::paintEvent(QPaintEvent* event) {
    PictureView::paintEvent(event);
    if (const BoxRow boxes = row(); hasFocus() && keyedBox_ >= boxes.first() && keyedBox_ <= boxes.last()) {
        const Scene scene = playhead().scene();
        QPainter painter(this);
        Canvas(painter, theme(), scene).box(boxes.boxOf(keyedBox_), Qt::transparent, theme().text, Canvas::Line::Bold);
    }
}

void RowView::scrollTo(int first) {
    Focus focus = playhead().scene().focus;
    (what_ == Of::Frames ? focus.firstFrame : focus.firstPage) = first;
    playhead().setFocus(focus);
}

void RowView::open(int box) {
    using Within = PagePlace::Within;
    const Scene scene = playhead().scene();
    const Within log = scene.state().walMode ? Within::Log : Within::Journal;
    openPage(scene, {what_ == Of::Frames ? log : Within::File, static_cast<std::uint32_t>(box)}, theme(), this);
}

LinksView::LinksView(Playhead& playhead, const ThemeManager& themes, ConnectionCards& cards, QWidget& log,
                     QWidget& file)
    : QWidget(log.parentWidget()), playhead_(playhead), themes_(themes), cards_(cards), log_(log), file_(file) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    log.installEventFilter(this);
    file.installEventFilter(this);
    for (const auto signal : {&Playhead::changed, &Playhead::moved}) {
        connect(&playhead, signal, this, qOverload<>(&QWidget::update));
    }
}

// The view reaches just far enough over the cards for an arrow to start there.
bool LinksView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize) {
        setGeometry((log_.geometry() | file_.geometry()) + QMargins(0, space::large, 0, 0));
    }
    return false;
}

void LinksView::paintEvent(QPaintEvent* /*event*/) {
    const Scene scene = playhead_.scene();
    QPainter painter(this);
    painter.translate(-pos());
    Canvas canvas(painter, themes_.theme(), scene);
    const QRect card = cards_.cardOf(scene.moment().step.connection).translated(cards_.pos()) & cards_.geometry();
    paintLinks(canvas, {card, log_.geometry(), file_.geometry()});
}

Scrubber::Scrubber(Playhead& playhead, const ThemeManager& themes) : PictureView(playhead, themes, paintScrubber) {
    setObjectName("scrubber");
    setAccessibleName("Steps. The left and right arrow keys move through them");
    setFixedHeight(50);
    setCursor(Qt::PointingHandCursor);
}

QPoint Scrubber::placeOf(std::size_t moment) const {
    const ScrubberLayout dots(rect(), playhead().momentCount());
    return {static_cast<int>(dots.xOf(moment)), dots.y};
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    window()->setFocus(); // The focus leaves any line of SQL, so that the arrow keys go on from here.
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    playhead().goTo(ScrubberLayout(rect(), playhead().momentCount()).momentAt(event->pos().x()));
}

} // namespace pragmascope::sandbox
