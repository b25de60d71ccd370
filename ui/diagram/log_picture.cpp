#include "core/lessons/phrases.h"
#include "core/support/format.h"
#include "ui/diagram/page_tile.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"

#include <map>
#include <ranges>

namespace pragmascope::sandbox {
namespace {

constexpr int pillHeight = 20;
constexpr int legendHeight = 18;

struct FrameStyle {
    const char* legend;
    const char* word; ///< The box shows this word, so that colour is not the only sign. Null shows the table's name.
    QColor color;
    Canvas::Line line = Canvas::Line::Solid;
};

FrameStyle frameStyleOf(FrameStatus status, const Theme& theme) {
    switch (status) {
    case FrameStatus::Checkpointed:
        return {"✓ Checkpointed", nullptr, theme.success};
    case FrameStatus::Skipped:
        return {"✓ Skipped by the checkpoint", nullptr, theme.success, Canvas::Line::Dashed};
    case FrameStatus::Committed:
        return {"Not yet checkpointed", nullptr, theme.series(0)};
    case FrameStatus::Uncommitted:
        return {"Uncommitted", "no commit", theme.series(1), Canvas::Line::Dashed};
    case FrameStatus::Stale:
        break;
    }
    return {"Stale since the last restart", "stale", theme.mutedText, Canvas::Line::Dashed};
}

QColor fillOf(FrameStatus status, const Canvas& canvas) {
    return status == FrameStatus::Stale ? canvas.theme.surface
                                        : canvas.tintOf(frameStyleOf(status, canvas.theme).color);
}

// Returns `room` less what stands above and below the boxes. In a tall room, the boxes sit in the middle.
QRect boxAreaIn(const QRect& room) {
    constexpr int tallestBox = 68;
    const QRect all = room.adjusted(space::tiny, pillHeight + captionHeight + 2, 0, -captionHeight - legendHeight);
    const int spare = std::max(0, all.height() - tallestBox);
    return all.adjusted(0, spare / 2, 0, -spare / 2);
}

bool wasRead(const Moment& moment, std::uint32_t frame) {
    return moment.outcome && std::ranges::count(moment.outcome->reads, frame, &PageRead::frame) > 0;
}

void paintFrame(Canvas& canvas, const QRect& box, std::uint32_t number) {
    const Moment& moment = canvas.scene.moment();
    const State& state = *moment.after;
    const Theme& theme = canvas.theme;
    const Frame& frame = state.log.frames[number - 1];
    const FrameStatus status = state.statusOf(number);
    const FrameStyle look = frameStyleOf(status, theme);
    canvas.box(box, fillOf(status, canvas), look.color, look.line);
    const bool read = wasRead(moment, number);
    const QColor reader = canvas.colorOf(moment.step.connection);
    if (read) {
        canvas.box(box, Qt::transparent, reader, Canvas::Line::Bold);
    }
    paintPageTile(canvas, box, "page " + QString::number(frame.header.page),
                  look.word ? look.word : qt(state.nameOf(frame.owner)), {PagePlace::Within::Log, number});
    const QRect line(box.left() - 2, box.top() - captionHeight, box.width() + 4, captionHeight);
    canvas.text(line, qt("frame " + formatCount(number)) + (number <= state.log.backfilled ? " ✓" : ""),
                read ? TextStyle::CaptionStrong : TextStyle::Caption, read ? reader : theme.mutedText);
    if (frame.header.commits() && number <= state.log.committed) {
        canvas.text(line.translated(0, captionHeight + box.height() + 1), "commit", TextStyle::Caption,
                    theme.secondaryText);
    }
}

// A frame that the moment has appended comes in from the right.
void paintFrames(Canvas& canvas, const BoxRow& row) {
    const Moment& moment = canvas.scene.moment();
    const double motion = canvas.scene.focus.motion;
    const std::uint32_t earlier = restartsLog(moment) ? 0 : moment.before->log.current;
    for (int number = row.first(); number <= row.last(); ++number) {
        const bool isNew = std::cmp_greater(number, earlier) && std::cmp_less_equal(number, moment.after->log.current);
        canvas.painter.setOpacity(isNew ? 0.4 + 0.6 * motion : 1);
        paintFrame(canvas, row.boxOf(number).translated(isNew ? qRound(48 * (1 - motion)) : 0, 0), number);
    }
    canvas.painter.setOpacity(1);
}

struct Marker {
    int frame = 0;
    QString text;
    QString shortText;
    QColor color;
    int x = 0; ///< The marker's line is here, or else the edge beyond which its frame lies.
    bool onShow = true;
    QRect pill{};
};

std::vector<Marker> markersOf(const Canvas& canvas) {
    const State& state = canvas.scene.state();
    std::map<std::pair<int, bool>, std::vector<std::string>> readers;
    for (const ConnectionState& each : state.connections) {
        if (each.locks.read && !each.locks.write) {
            readers[{each.locks.read->snapshot, each.locks.read->slot == 0}].push_back(each.name);
        }
    }
    std::vector<Marker> markers;
    for (const auto& [place, names] : readers) {
        const QString who = qt(namesOf(names));
        const QString reads = who + (names.size() == 1 ? " sees " : " see ");
        markers.push_back(
            {place.first, reads + (place.second ? "only the file" : "up to here"), who, canvas.colorOf(names.front())});
    }
    if (state.log.committed > 0) {
        markers.push_back(
            {static_cast<int>(state.log.committed), "New readers see up to here", "New", canvas.theme.secondaryText});
    }
    return markers;
}

// Places the markers side by side, each as near to its line as its neighbours allow.
void placeMarkers(std::vector<Marker>& markers, const BoxRow& row, const QRect& strip) {
    constexpr int padding = 2 * space::medium;
    int total = 0;
    for (Marker& marker : markers) {
        const int nearest = std::clamp(marker.frame, row.first() - 1, std::max(row.last(), row.first() - 1));
        marker.x = row.edgeAfter(nearest);
        marker.onShow = nearest == marker.frame;
        if (!marker.onShow) {
            marker.text.replace("here", "frame " + qt(formatCount(marker.frame)));
            marker.text = marker.frame < nearest ? "← " + marker.text : marker.text + " →";
        }
        total += Canvas::widthOf(marker.text, TextStyle::CaptionStrong) + padding + space::tiny;
    }
    int left = strip.left();
    for (Marker& marker : markers) {
        marker.text = total > strip.width() ? marker.shortText : marker.text;
        const int width = Canvas::widthOf(marker.text, TextStyle::CaptionStrong) + padding;
        marker.pill = {std::max(left, marker.x - width / 2), strip.top(), width, strip.height()};
        left = marker.pill.right() + space::tiny;
    }
    int right = strip.right();
    for (Marker& marker : markers | std::views::reverse) {
        marker.pill.moveRight(std::min(right, marker.pill.right()));
        right = marker.pill.left() - space::tiny;
    }
}

void paintMarkers(Canvas& canvas, const BoxRow& row, const QRect& room) {
    const QRect strip(room.left(), row.area().top() - captionHeight - pillHeight - 1, room.width(), pillHeight);
    std::vector<Marker> markers = markersOf(canvas);
    placeMarkers(markers, row, strip);
    // The markers are painted backwards, so that a reader's line lies over the line for new readers.
    for (Marker& marker : markers | std::views::reverse) {
        row.paintFlag(canvas, marker.frame, marker.color);
        if (marker.pill.left() < strip.left()) {
            continue;
        }
        if (marker.onShow) {
            const int from = std::clamp(marker.x, marker.pill.left() + 8, marker.pill.right() - 8);
            canvas.painter.setPen(QPen(marker.color, 2));
            canvas.painter.drawPolyline(QPolygon{
                {from, strip.bottom() - 2}, {marker.x, strip.bottom() + 7}, {marker.x, row.area().bottom() + 4}});
        }
        canvas.box(marker.pill, marker.color, marker.color, Canvas::Line::Solid, pillHeight / 2);
        canvas.text(marker.pill, marker.text, TextStyle::CaptionStrong, canvas.theme.surface);
    }
}

void paintLegend(Canvas& canvas, QRect line) {
    using enum FrameStatus;
    constexpr int swatch = 11;
    for (const FrameStatus status : {Checkpointed, Skipped, Committed, Uncommitted, Stale}) {
        if (canvas.scene.state().framesThatAre(status) > 0) {
            const FrameStyle look = frameStyleOf(status, canvas.theme);
            canvas.box({line.left(), line.center().y() - swatch / 2 + 1, swatch, swatch}, fillOf(status, canvas),
                       look.color, look.line, 2);
            line.setLeft(line.left() + swatch + 6);
            const int width =
                canvas.text(line, look.legend, TextStyle::Caption, canvas.theme.secondaryText, Qt::AlignLeft);
            line.setLeft(line.left() + width + space::large);
        }
    }
    const QString changed = "Changed row";
    if (canvas.scene.state().log.current > 0 &&
        line.width() > swatch + 6 + Canvas::widthOf(changed, TextStyle::Caption)) {
        paintCell(canvas, {line.left(), line.center().y() - swatch / 2 + 1, swatch, swatch}, {}, TextStyle::Caption,
                  true);
        canvas.text(line.adjusted(swatch + 6, 0, 0, 0), changed, TextStyle::Caption, canvas.theme.secondaryText,
                    Qt::AlignLeft);
    }
}

void paintJournal(Canvas& canvas, const QRect& card) {
    const State& state = canvas.scene.state();
    const Theme& theme = canvas.theme;
    if (!state.journal) {
        canvas.text(canvas.card(card, "Rollback journal", "no file"),
                    "The journal exists only while a transaction writes.", TextStyle::Body, theme.mutedText);
        return;
    }
    const std::vector<std::uint32_t>& pages = state.journal->pages;
    const QRect room = canvas.card(
        card, "Rollback journal",
        qt(formatCount(std::ssize(pages), "page") + " · " + formatBytes(state.journal->bytes) + " on disk"));
    const BoxRow row = frameRowIn(card, canvas.scene);
    for (int number = row.first(); number <= row.last(); ++number) {
        const std::uint32_t page = pages[number - 1];
        const bool known = page > 0 && page <= state.file.pages.size();
        canvas.box(row.boxOf(number), canvas.tintOf(theme.series(4)), theme.series(4));
        paintPageTile(canvas, row.boxOf(number), "old page " + QString::number(page),
                      known ? qt(state.nameOf(state.file.pages[page - 1].owner)) : "",
                      {PagePlace::Within::Journal, static_cast<std::uint32_t>(number)});
    }
    row.paintOverview(canvas, [&](int /*number*/) { return theme.series(4); });
    QString note = pages.empty() ? "The journal is empty, and kept for the next write."
                                 : "The pages as they were before the write. A rollback puts them back.";
    if (state.journalIsHot()) {
        note = "The journal is hot: its writer is gone, so the next reader will put these pages back.";
    } else if (!state.writer() && !pages.empty()) {
        note = "The writer died before it touched the database file, so the next write replaces this journal.";
    }
    canvas.text({room.left(), room.bottom() - legendHeight, room.width(), legendHeight}, note, TextStyle::Small,
                theme.secondaryText, Qt::AlignLeft);
}

BoxRow rowOfLog(const QRect& card, const State& state, std::optional<int> first, std::uint32_t interest) {
    const QRect area = boxAreaIn(Canvas::roomIn(card));
    if (!state.walMode) {
        return {card, area, state.journal ? static_cast<int>(state.journal->pages.size()) : 0, 90, first, 0};
    }
    const auto count = static_cast<int>(state.log.frames.size());
    return {card, area, count, count < 100 ? 66 : 82, first, static_cast<int>(interest)};
}

} // namespace

BoxRow frameRowIn(const QRect& card, const Scene& scene) {
    std::uint32_t interest = scene.state().log.current;
    if (const auto& outcome = scene.moment().outcome; outcome && !outcome->reads.empty()) {
        const std::uint32_t read = std::ranges::max(outcome->reads, {}, &PageRead::frame).frame;
        interest = read > 0 ? read : interest;
    }
    return rowOfLog(card, scene.state(), scene.focus.firstFrame, interest);
}

BoxRow earlierFrameRowIn(const QRect& card, const Scene& scene) {
    const State& before = *scene.moment().before;
    return rowOfLog(card, before, std::nullopt, before.log.current);
}

void paintLog(Canvas& canvas, const QRect& card) {
    const State& state = canvas.scene.state();
    if (!state.walMode) {
        paintJournal(canvas, card);
        return;
    }
    const BoxRow row = frameRowIn(card, canvas.scene);
    // The overview bar takes the right two fifths of the heading.
    const int headingWidth = row.overview().isEmpty() ? card.width() : card.width() * 3 / 5;
    const QRect room =
        canvas.card(card, headingWidth > 540 ? "Write-ahead log (WAL)" : "WAL",
                    qt(headingWidth > 360 ? summaryOf(state.log) : formatCount(state.log.committed, "frame")));
    if (state.log.frames.size() == 0) {
        canvas.text(row.area(),
                    state.log.bytes ? "The WAL is empty. A commit adds a frame for each changed page."
                                    : "The first read or write makes the WAL file.",
                    TextStyle::Body, canvas.theme.mutedText);
    }
    paintFrames(canvas, row);
    row.paintOverview(canvas, [&](int number) {
        const FrameStatus status = state.statusOf(number);
        return status == FrameStatus::Stale ? canvas.theme.border : frameStyleOf(status, canvas.theme).color;
    });
    paintMarkers(canvas, row, room);
    paintLegend(canvas, {room.left(), room.bottom() - legendHeight + 1, room.width(), legendHeight});
}

} // namespace pragmascope::sandbox
