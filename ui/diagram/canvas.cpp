#include "ui/diagram/canvas.h"

#include <QFontMetrics>

#include <map>

namespace pragmascope::sandbox {
namespace {

constexpr int longestParagraph = 1000;
constexpr int headingHeight = 22;
constexpr int sideMargin = space::medium + 2;

QRect headingOf(const QRect& card) {
    return {card.left() + sideMargin, card.top() + space::small, card.width() - 2 * sideMargin, headingHeight};
}

} // namespace

std::vector<std::string> connectionNamesOf(std::span<const Step> steps, std::optional<std::size_t> atLeast) {
    std::vector<std::string> connectionNames;
    for (const Step& step : steps) {
        if (!step.connection.empty() && std::ranges::count(connectionNames, step.connection) == 0) {
            connectionNames.push_back(step.connection);
        }
    }
    const auto isTaken = [&](char letter) {
        return std::ranges::any_of(connectionNames,
                                   [&](const auto& name) { return name.size() == 1 && (name[0] & ~0x20) == letter; });
    };
    const bool areLetters =
        std::ranges::all_of(connectionNames, [](const std::string& name) { return name.size() == 1; });
    for (char letter = 'A'; connectionNames.size() < atLeast.value_or(areLetters ? 3 : 0) && letter <= 'Z'; ++letter) {
        if (!isTaken(letter)) {
            connectionNames.emplace_back(1, letter);
        }
    }
    if (areLetters) {
        std::ranges::sort(connectionNames, {}, [](const std::string& name) { return name[0] & ~0x20; });
    }
    return connectionNames;
}

const Moment& Scene::moment() const {
    static const Moment nothing{.step = {Action::Caption},
                                .outcome = Outcome(),
                                .before = std::make_shared<State>(),
                                .after = std::make_shared<State>(State{.walMode = true})};
    return focus.moment < transcript.moments().size() ? transcript.moments()[focus.moment] : nothing;
}

Canvas::Canvas(QPainter& target, const Theme& colors, const Scene& shown)
    : painter(target), theme(colors), scene(shown) {
    painter.setRenderHint(QPainter::Antialiasing);
}

QColor Canvas::colorOf(const std::string& connection) const {
    // Blue comes last, since committed frames are blue.
    constexpr std::array series{5, 2, 1, 3, 4, 0};
    return theme.series(series.at(
        (std::ranges::find(scene.connectionNames, connection) - scene.connectionNames.begin()) % series.size()));
}

QColor Canvas::tintOf(const QColor& color) const {
    const auto mix = [](float strong, float ground) { return 0.13F * strong + 0.87F * ground; };
    return QColor::fromRgbF(mix(color.redF(), theme.surface.redF()), mix(color.greenF(), theme.surface.greenF()),
                            mix(color.blueF(), theme.surface.blueF()));
}

void Canvas::box(const QRect& area, const QColor& fill, const QColor& edge, Line line, int radius) {
    const double plain = line == Line::Thick ? 1.6 : 1;
    const double width = line == Line::Bold ? 2.5 : plain;
    painter.setPen(QPen(edge, width, line == Line::Dashed ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(area).adjusted(width / 2, width / 2, -width / 2, -width / 2), radius, radius);
}

int Canvas::text(const QRect& area, const QString& text, TextStyle style, const QColor& color,
                 Qt::Alignment alignment) {
    constexpr int longestLine = 400;
    QString shown = text.left(longestLine);
    if (widthOf(shown, style) > area.width()) {
        shown = QFontMetrics(fontOf(style)).elidedText(shown, Qt::ElideRight, area.width());
    }
    painter.setFont(fontOf(style));
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     shown);
    return widthOf(shown, style);
}

int Canvas::heightOf(const QString& text, TextStyle style, int width) {
    return QFontMetrics(fontOf(style))
        .boundingRect({0, 0, width, 1}, Qt::TextWordWrap, text.left(longestParagraph))
        .height();
}

int Canvas::paragraph(const QRect& area, const QString& text, TextStyle style, const QColor& color) {
    QString shown = text.left(longestParagraph);
    while (heightOf(shown, style, area.width()) > std::max(area.height(), QFontMetrics(fontOf(style)).height()) &&
           shown.contains(' ')) {
        shown = shown.left(shown.lastIndexOf(' ')) + "…";
    }
    painter.setFont(fontOf(style));
    painter.setPen(color);
    painter.drawText(area, Qt::TextWordWrap | Qt::TextDontClip, shown);
    return heightOf(shown, style, area.width());
}

QRect Canvas::card(const QRect& area, const QString& title, const QString& detail) {
    box(area, theme.surface, theme.border, Line::Solid, 8);
    QRect heading = headingOf(area);
    heading.setLeft(heading.left() + text(heading, title, TextStyle::Title, theme.text, Qt::AlignLeft) + space::small);
    text(heading.translated(0, 1), detail, TextStyle::Small, theme.mutedText, Qt::AlignLeft);
    return roomIn(area);
}

int Canvas::widthOf(const QString& text, TextStyle style) {
    // Shaping text is most of a picture's cost, and the same labels come back at every step.
    constexpr std::size_t mostRemembered = 4096;
    thread_local std::map<std::pair<TextStyle, QString>, int> widths;
    if (widths.size() > mostRemembered) {
        widths.clear();
    }
    const auto [entry, isNew] = widths.try_emplace({style, text});
    if (isNew) {
        entry->second = QFontMetrics(fontOf(style)).horizontalAdvance(text) + 1;
    }
    return entry->second;
}

QRect Canvas::roomIn(const QRect& card) {
    return card.adjusted(sideMargin, space::small + headingHeight + 2, -sideMargin, -6);
}

QRect Canvas::cornerOf(const QRect& card) {
    const QRect heading = headingOf(card);
    return heading.adjusted(heading.width() * 3 / 5, 0, 0, 0);
}

} // namespace pragmascope::sandbox
