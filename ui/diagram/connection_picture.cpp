#include "core/lessons/last_read.h"
#include "core/lessons/narration.h"
#include "core/lessons/phrases.h"
#include "core/lessons/script.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "ui/diagram/page_tile.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

constexpr int badgeSize = 24;
constexpr int cardLineHeight = 16;

// The latest statement comes first.
std::vector<const Moment*> pastStepsOf(const Scene& scene, const std::string& name) {
    constexpr std::size_t mostStatements = 6;
    const std::vector<Moment>& moments = scene.transcript.moments();
    std::vector<const Moment*> past;
    for (std::size_t count = std::min(scene.focus.moment + 1, moments.size());
         count > 0 && past.size() < mostStatements; --count) {
        const Moment& moment = moments[count - 1];
        if (moment.step.connection == name && std::ranges::count(past, moment.number, &Moment::number) == 0) {
            past.push_back(&moment);
        }
    }
    return past;
}

QString differenceOf(const LastRead& read) {
    return read.differsFrom.empty() ? "" : qt("differs from " + namesOf(read.differsFrom));
}

// A lone value is the card's large figure. Returns the height used.
int paintValue(Canvas& canvas, const QRect& area, const LastRead& read) {
    constexpr int figureHeight = 30;
    const QString figure = read.outcome ? qt(shortened(textOf(read.outcome->rows.front()))) : "–";
    const TextStyle style = figure.size() > 8 ? TextStyle::Title : TextStyle::Figure;
    const QRect cell(
        area.topLeft(),
        QSize(std::min(Canvas::widthOf(figure, style) + space::medium, area.width() * 2 / 3), figureHeight));
    QRect beside(cell.right() + space::small, cell.top(), area.right() - cell.right() - space::small, figureHeight / 2);
    if (!read.outcome) {
        canvas.text({area.topLeft(), QSize(area.width(), figureHeight)}, "No rows read yet", TextStyle::Small,
                    canvas.theme.mutedText, Qt::AlignLeft);
        return figureHeight;
    }
    paintCell(canvas, cell, figure, style, read.differs.front());
    beside.translate(0, read.differsFrom.empty() ? figureHeight / 4 : 0);
    canvas.text(beside, qt(shortened(read.outcome->columns.front())) + ", as last read", TextStyle::Caption,
                canvas.theme.mutedText, Qt::AlignLeft);
    canvas.text(beside.translated(0, figureHeight / 2), differenceOf(read), TextStyle::CaptionStrong,
                canvas.theme.onWarningTint, Qt::AlignLeft);
    return figureHeight;
}

// If not every row has room, those that differ go first.
std::vector<std::size_t> rowsToShow(const LastRead& read, std::size_t most) {
    std::vector<std::size_t> rows;
    for (const bool differing : {true, false}) {
        for (std::size_t row = 0; row < read.differs.size() && rows.size() < most; ++row) {
            if (read.differs[row] == differing) {
                rows.push_back(row);
            }
        }
    }
    std::ranges::sort(rows);
    return rows;
}

// Returns the height used. The last column gets the room that the others leave.
int paintGrid(Canvas& canvas, const QRect& area, const LastRead& read) {
    constexpr int namesHeight = 14;
    constexpr std::size_t mostColumns = 5;
    const Outcome& outcome = *read.outcome;
    const std::vector<std::size_t> rows = rowsToShow(read, std::max(1, (area.height() - namesHeight) / cardLineHeight));
    const QString count = qt((std::ssize(rows) < outcome.rowCount ? formatCount(std::ssize(rows)) + " of " : "") +
                             formatCount(outcome.rowCount, "row"));
    const QRect heading(area.topLeft(), QSize(area.width(), namesHeight));
    const QColor& countColor = read.differsFrom.empty() ? canvas.theme.mutedText : canvas.theme.onWarningTint;
    const int countWidth = canvas.text(heading, read.differsFrom.empty() ? count : count + " · " + differenceOf(read),
                                       TextStyle::Caption, countColor, Qt::AlignRight);
    const std::size_t columns = std::min(outcome.columns.size(), mostColumns);
    for (int left = area.left(), column = 0; std::cmp_less(column, columns); ++column) {
        const auto textAt = [&](std::size_t row) { return qt(shortened(textOf(outcome.rows[row].at(column)))); };
        int width = Canvas::widthOf(qt(shortened(outcome.columns[column], 10)), TextStyle::Caption);
        for (const std::size_t row : rows) {
            width = std::max(width, Canvas::widthOf(textAt(row), TextStyle::Small));
        }
        width = std::min(width + space::small, area.right() - left - 24 * (static_cast<int>(columns) - column - 1));
        canvas.text({left + 2, area.top(), std::min(width - 4, heading.right() - countWidth - left - 6), namesHeight},
                    qt(shortened(outcome.columns[column])), TextStyle::Caption, canvas.theme.mutedText, Qt::AlignLeft);
        for (int top = heading.bottom() + 1; const std::size_t row : rows) {
            paintCell(canvas, {left, top, width, cardLineHeight}, textAt(row), TextStyle::Small, read.differs[row]);
            top += cardLineHeight;
        }
        left += width;
    }
    return namesHeight + static_cast<int>(rows.size()) * cardLineHeight;
}

ConnectionState stateOf(const Scene& scene, const std::string& name) {
    const ConnectionState* known = scene.state().connection(name);
    return known ? *known : ConnectionState{name};
}

void paintHeading(Canvas& canvas, QRect line, const ConnectionState& connection) {
    const QString name = qt(connection.name);
    const QColor color =
        connection.doing == ConnectionActivity::Closed ? canvas.theme.mutedText : canvas.colorOf(connection.name);
    const int wanted = name.size() == 1 ? 0 : Canvas::widthOf(name, TextStyle::Strong) + space::large;
    const QRect badge(line.topLeft(), QSize(std::max(badgeSize, std::min(wanted, line.width() / 2)), badgeSize));
    canvas.box(badge, color, color, Canvas::Line::Solid, badgeSize / 2);
    canvas.text(badge, name, TextStyle::Strong, canvas.theme.surface);
    line.setLeft(badge.right() + space::small);
    QString status = qt(statusOf(canvas.scene.state(), connection));
    if (Canvas::widthOf(status, TextStyle::Strong) > line.width()) {
        status.remove("snapshot ").remove("holds the ");
    }
    canvas.text(line, status, TextStyle::Strong, canvas.theme.text, Qt::AlignLeft);
}

void paintStatements(Canvas& canvas, const QRect& area, const std::vector<const Moment*>& past) {
    const int shown = std::min(std::max(area.height() / cardLineHeight, 0), static_cast<int>(past.size()));
    for (int line = 0; line < shown; ++line) {
        const Moment& moment = *past[shown - 1 - line];
        const bool refused = isRefusal(moment);
        const bool now = moment.number == canvas.scene.moment().number;
        const QColor& plain = now ? canvas.theme.text : canvas.theme.mutedText;
        canvas.text({area.left(), area.top() + line * cardLineHeight, area.width(), cardLineHeight},
                    (refused ? "✗ " : "") + qt(shortened(textOf(moment.step), 200)), TextStyle::Code,
                    refused ? canvas.theme.danger : plain, Qt::AlignLeft);
    }
}

} // namespace

void paintConnection(Canvas& canvas, const QRect& card, const std::string& name, int reserved) {
    const Theme& theme = canvas.theme;
    const ConnectionState connection = stateOf(canvas.scene, name);
    if (connection.doing == ConnectionActivity::Waiting || connection.doing == ConnectionActivity::Running) {
        canvas.box(card, canvas.tintOf(theme.warning), theme.warning, Canvas::Line::Bold, 8);
    } else {
        const bool acted = canvas.scene.moment().step.connection == name;
        canvas.box(card, theme.surface, acted ? canvas.colorOf(name) : theme.border, Canvas::Line::Solid, 8);
    }
    QRect free = card.adjusted(space::medium, space::small, -space::medium, -reserved - space::tiny);
    paintHeading(canvas, {free.topLeft(), QSize(free.width(), badgeSize)}, connection);
    free.setTop(free.top() + badgeSize + space::tiny);

    const LastRead read = lastReadOf(canvas.scene.transcript, canvas.scene.focus.moment, name);
    const bool isOneValue = !read.outcome || (read.outcome->rowCount == 1 && read.outcome->rows.size() == 1 &&
                                              read.outcome->columns.size() == 1);
    const int used = isOneValue ? paintValue(canvas, free, read)
                                : paintGrid(canvas, free.adjusted(0, 0, 0, -cardLineHeight - 2), read);
    paintStatements(canvas, free.adjusted(0, used + 2, 0, 0), pastStepsOf(canvas.scene, name));
}

QString describeConnection(const Scene& scene, const std::string& name) {
    constexpr std::size_t mostRows = 5;
    const LastRead read = lastReadOf(scene.transcript, scene.focus.moment, name);
    QString status = qt(statusOf(scene.state(), stateOf(scene, name))) + ".";
    if (!read.outcome) {
        return status;
    }
    const std::span rows = read.outcome->rows;
    const std::string values = joined(rows.first(std::min(rows.size(), mostRows)), "; ",
                                      [](const auto& row) { return shortened(textOf(row)); });
    return status +
           qt(" Its last query returned " + formatCount(read.outcome->rowCount, "row") +
              (rows.empty() ? "" : ": " + values)) +
           (rows.size() > mostRows ? "; …" : "") +
           (read.differsFrom.empty() ? "." : ", which " + differenceOf(read) + ".");
}

} // namespace pragmascope::sandbox
