#pragma once

// Every picture of the sandbox is drawn from a Scene onto a Canvas. The window and the slides share these pictures.
// They use no widget, so any thread can draw them.

#include "core/lessons/transcript.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <span>

namespace pragmascope::sandbox {

/// This is the height in pixels of a line of small text in the pictures of the log and the file.
constexpr int captionHeight = 15;

/// The focus is the moment of a transcript that is on show, and the part of the log and the file in view.
struct Focus {
    std::size_t moment = 0;
    // These are the leftmost frame and page on show. Where one is empty, the picture chooses.
    std::optional<int> firstFrame{};
    std::optional<int> firstPage{};
    double motion = 1; ///< This goes from 0 to 1 while the frames of the moment move into place.
};

/// Lists the steps' connections, and adds letters to make `atLeast`. By default that is three, unless the steps
/// have longer names. The order gives each its place and colour.
std::vector<std::string> connectionNamesOf(std::span<const Step> steps, std::optional<std::size_t> atLeast = {});

struct Scene {
    const Transcript& transcript;
    const std::vector<std::string>& connectionNames;
    Focus focus;

    /// Returns the moment in focus, or an empty moment if the transcript does not have it yet.
    const Moment& moment() const;
    const State& state() const { return *moment().after; }
};

class Canvas {
public:
    enum class Line { Solid, Dashed, Thick, Bold };

    Canvas(QPainter& painter, const Theme& theme, const Scene& scene);

    QColor colorOf(const std::string& connection) const;
    /// Returns a tint of `color` that is faint enough for text to stand on.
    QColor tintOf(const QColor& color) const;

    void box(const QRect& area, const QColor& fill, const QColor& edge, Line line = Line::Solid, int radius = 6);
    /// Paints one line, cut short to fit, and returns its width.
    int text(const QRect& area, const QString& text, TextStyle style, const QColor& color,
             Qt::Alignment alignment = Qt::AlignCenter);
    /// Paints wrapped text, cut short to fit, and returns its height.
    int paragraph(const QRect& area, const QString& text, TextStyle style, const QColor& color);
    /// Paints a card with its heading, and returns the room under the heading.
    QRect card(const QRect& area, const QString& title, const QString& detail = {});

    static int widthOf(const QString& text, TextStyle style);
    /// Returns the height of a paragraph that is `width` pixels wide.
    static int heightOf(const QString& text, TextStyle style, int width);
    static QRect roomIn(const QRect& card);
    /// Returns the right end of a card's heading.
    static QRect cornerOf(const QRect& card);

    QPainter& painter;
    const Theme& theme;
    const Scene& scene;
};

} // namespace pragmascope::sandbox
