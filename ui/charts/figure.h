#pragma once

// A chart that stands alone on a slide: title, legend, the chart, and a caption of settings and machine.
// Rendering uses widgets, so it belongs on the GUI thread; it needs no display.

#include "ui/charts/timeline.h"
#include "ui/theme/theme.h"

#include <QImage>

namespace pragmascope {

enum class ImageFormat { Png, Svg, Pdf };

/// From a file's suffix, in any letter case.
std::optional<ImageFormat> imageFormatOf(const QString& fileName);

struct Figure {
    static constexpr QSize size{1280, 720};
    static constexpr double smallestScale = 0.25;
    static constexpr double largestScale = 10;

    struct Lanes {
        std::vector<Lane> lanes{}; ///< Empty is all that the result has.
        std::size_t group = 0;
        std::optional<TimeRange> range{}; ///< Empty is the whole run.
    };
    struct Bars {
        Metric metric;
    };

    struct Workers {
        std::size_t group = 0;
    };

    using Chart = std::variant<Lanes, Bars, Workers>;

    Chart chart;
    const Theme* theme = &Theme::light();
};

/// `scale` multiplies the pixels and keeps the layout.
QImage renderImage(const Result& result, const Figure& figure, double scale);
QByteArray renderSvg(const Result& result, const Figure& figure);
QByteArray renderPdf(const Result& result, const Figure& figure);

/// Slow for a large image, and safe on any thread.
QByteArray encodePng(const QImage& image);

} // namespace pragmascope
