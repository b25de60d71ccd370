#pragma once

// What every picture of the sandbox is drawn from and with. The window and the slides share these pictures. They use
// no widget, so any thread can draw them.

#include "core/lessons/transcript.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <span>

namespace pragmascope::sandbox {

/// Of a line of small text in the pictures of the log and the file.
constexpr int captionHeight = 15;

/// Where in a transcript one is looking.
struct Focus {
    std::size_t moment = 0;
    std::optional<std::uint32_t> frame{}; ///< Whose header is on show. It is one that the log has.
    // The leftmost on show. Empty follows what the step did.
    std::optional<int> firstFrame{};
    std::optional<int> firstPage{};
};

/// The connections to show, which gives each its place and colour: those of the steps, and letters to make `atLeast`.
std::vector<std::string> castOf(std::span<const Step> steps, std::size_t atLeast = 3);

struct Scene {
    const Transcript& transcript;
    const std::vector<std::string>& cast;
    Focus focus;

    /// An empty one, if the transcript has none yet.
    const Moment& moment() const;
    const State& state() const { return *moment().after; }
};

class Canvas {
public:
    enum class Line { Solid, Dashed, Bold };

    Canvas(QPainter& painter, const Theme& theme, const Scene& scene);

    QColor colorOf(const std::string& connection) const;
    /// `color`, faint enough for text to stand on.
    QColor tintOf(const QColor& color) const;

    void box(const QRect& area, const QColor& fill, const QColor& edge, Line line = Line::Solid, int radius = 6);
    /// One line, cut short to fit. Gives its width.
    int text(const QRect& area, const QString& text, TextStyle style, const QColor& color,
             Qt::Alignment alignment = Qt::AlignCenter);
    /// Wrapped, and cut short to fit. Gives its height.
    int paragraph(const QRect& area, const QString& text, TextStyle style, const QColor& color);
    /// A card with its heading. Gives the room under that.
    QRect card(const QRect& area, const QString& title, const QString& detail = {});

    static int widthOf(const QString& text, TextStyle style);
    static QRect roomIn(const QRect& card);
    /// The right end of a card's heading.
    static QRect cornerOf(const QRect& card);

    QPainter& painter;
    const Theme& theme;
    const Scene& scene;
};

} // namespace pragmascope::sandbox
