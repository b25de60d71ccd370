#pragma once

// A chart that stands alone on a slide: title, legend, the chart, and a caption of settings and machine.
// Rendering uses widgets, so it belongs on the GUI thread; it needs no display.

#include "ui/cell_charts/cell_charts.h"
#include "ui/theme/theme.h"

#include <QImage>

#include <functional>

namespace pragmascope {

enum class ImageFormat { Png, Svg, Pdf };

/// From a file's suffix, in any letter case.
std::optional<ImageFormat> imageFormatOf(const QString& fileName);

/// Type keeps its size in pixels, so it is larger in a smaller figure once that fills its column.
struct FigureSize {
    const char* name;
    QSize pixels;
};
inline constexpr std::array figureSizes{FigureSize{"slide", {1280, 720}}, FigureSize{"post", {880, 620}},
                                        FigureSize{"paper", {672, 540}}};

struct Figure {
    static constexpr double smallestScale = 0.25;
    static constexpr double largestScale = 10;

    struct Stack {
        std::vector<Strip> strips{}; ///< Empty is the usual ones.
        std::size_t group = 0;
        std::optional<TimeRange> range{}; ///< Empty is the whole run.
    };
    struct Cells {
        CellChart kind = CellChart::Bars;
        Metric metric;
    };
    struct Workers {
        std::size_t group = 0;
    };

    struct TimeSplit {};
    struct Lanes {
        std::optional<std::size_t> cell{}; ///< See `cellsWithLanes`.
        std::optional<TimeRange> range{};
    };

    using Chart = std::variant<Stack, Cells, Workers, TimeSplit, Lanes>;

    Chart chart;
    const Theme* theme = &Theme::light();
    QSize size = figureSizes.front().pixels;
    /// In place of the answer, which then moves to the line below.
    QString title{};
    /// Without answer and caption, for a report that gives them once.
    bool bare = false;
};

/// The answer, or what stands in for it.
QString defaultTitleOf(const Result& result);

/// `scale` multiplies the pixels and keeps the layout.
QImage renderImage(const Result& result, const Figure& figure, double scale);
/// Only lays it out. The pixels, which take seconds at a large scale, are left to the function, which any thread may
/// call.
std::function<QImage()> prepareImage(const Result& result, const Figure& figure, double scale);
QByteArray renderSvg(const Result& result, const Figure& figure);
QByteArray renderPdf(const Result& result, const Figure& figure);
/// The data of a QPicture, which any thread can play into a larger document with its text still text.
QByteArray renderPicture(const Result& result, const Figure& figure);

/// Slow for a large image, and safe on any thread.
QByteArray encodePng(const QImage& image);

} // namespace pragmascope
