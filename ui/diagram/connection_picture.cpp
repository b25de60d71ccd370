#include "core/lessons/narration.h"
#include "core/lessons/phrases.h"
#include "core/lessons/script.h"
#include "core/lessons/trace.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "ui/diagram/pictures.h"
#include "ui/widgets/controls.h"

namespace pragmascope::sandbox {
namespace {

constexpr int badgeSize = 24;
constexpr int cardLineHeight = 16;

/// What a connection has done up to the moment in focus.
struct PastSteps {
    std::vector<const Moment*> statements; ///< The latest statement comes first.
    const Outcome* lastSeen = nullptr;
};

PastSteps pastStepsOf(const Scene& scene, const std::string& name) {
    constexpr std::size_t mostStatements = 6;
    const std::vector<Moment>& moments = scene.transcript.moments();
    PastSteps past;
    for (std::size_t count = std::min(scene.focus.moment + 1, moments.size()); count > 0; --count) {
        const Moment& moment = moments[count - 1];
        if (moment.step.connection != name) {
            continue;
        }
        const auto isSameStep = [&](const Moment* later) { return later->number == moment.number; };
        if (past.statements.size() < mostStatements && std::ranges::none_of(past.statements, isSameStep)) {
            past.statements.push_back(&moment);
        }
        const Verb verb = verbOf(moment.step);
        if (!past.lastSeen && moment.outcome && moment.outcome->ok() && !moment.outcome->columns.empty() &&
            verb != Verb::Pragma && verb != Verb::Checkpoint) {
            past.lastSeen = &*moment.outcome;
        }
    }
    return past;
}

// Returns a caption and a figure for what the connection last read.
std::pair<QString, QString> lastSeenOf(const PastSteps& past) {
    const Outcome* seen = past.lastSeen;
    if (!seen) {
        return {"Has read nothing", "–"};
    }
    const std::string columns = joined(seen->columns, ", ");
    const bool oneRow = seen->rowCount == 1 && !seen->rows.empty();
    return {qt("Last saw " + shortened(columns)),
            qt(oneRow ? shortened(textOf(seen->rows.front())) : formatCount(seen->rowCount, "row"))};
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

void paintStatements(Canvas& canvas, const QRect& area, const PastSteps& past) {
    const int shown = std::min(std::max(area.height() / cardLineHeight, 0), static_cast<int>(past.statements.size()));
    for (int line = 0; line < shown; ++line) {
        const Moment& moment = *past.statements[shown - 1 - line];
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
    constexpr int figureHeight = 30;
    const Theme& theme = canvas.theme;
    const ConnectionState connection = stateOf(canvas.scene, name);
    if (connection.doing == ConnectionActivity::Waiting || connection.doing == ConnectionActivity::Running) {
        canvas.box(card, canvas.tintOf(theme.warning), theme.warning, Canvas::Line::Bold, 8);
    } else {
        const bool acted = canvas.scene.moment().step.connection == name;
        canvas.box(card, theme.surface, acted ? canvas.colorOf(name) : theme.border, Canvas::Line::Solid, 8);
    }
    QRect free = card.adjusted(space::medium, 10, -space::medium, -reserved - space::tiny);
    paintHeading(canvas, {free.topLeft(), QSize(free.width(), badgeSize)}, connection);
    free.setTop(free.top() + badgeSize + space::tiny);

    const PastSteps past = pastStepsOf(canvas.scene, name);
    const auto [caption, figure] = lastSeenOf(past);
    // In a low card, the caption goes beside the figure.
    const bool roomy = free.height() >= figureHeight + 3 * cardLineHeight + space::tiny;
    QRect line(free.topLeft() + QPoint(0, roomy ? cardLineHeight + 2 : 0), QSize(free.width(), figureHeight));
    const int figureWidth = canvas.text(line, figure, TextStyle::Figure, theme.text, Qt::AlignLeft);
    canvas.text(roomy ? QRect(free.topLeft() + QPoint(0, 2), QSize(free.width(), cardLineHeight))
                      : line.adjusted(figureWidth + space::small, space::small, 0, 0),
                caption, TextStyle::Caption, theme.mutedText, Qt::AlignLeft);
    free.setTop(line.bottom() + 3);
    paintStatements(canvas, free, past);
}

QString describeConnection(const Scene& scene, const std::string& name) {
    const PastSteps past = pastStepsOf(scene, name);
    const auto [caption, figure] = lastSeenOf(past);
    QString text = qt(statusOf(scene.state(), stateOf(scene, name))) + "\n" + caption;
    if (past.lastSeen) {
        text += ": " + figure;
        for (const std::vector<std::string>& row : tableOf(*past.lastSeen)) {
            text += "\n" + qt(textOf(std::vector<Literal>(row.begin(), row.end())));
        }
    }
    return text;
}

} // namespace pragmascope::sandbox
