#pragma once

#include "core/support/enum_table.h"
#include "ui/figures/figure.h"

namespace pragmascope {

class Banner;

inline constexpr EnumNames<ImageFormat> imageSuffixes{
    {ImageFormat::Png, "png"}, {ImageFormat::Svg, "svg"}, {ImageFormat::Pdf, "pdf"}};

/// How a chart is exported, as opposed to what it shows. These choices are the user's, and hold for every result.
struct ExportOptions {
    std::size_t size = 0; ///< An index into `figureSizes`.
    const Theme* theme = &Theme::light();
    ImageFormat format = ImageFormat::Png;
    double scale = 2;

    /// Returns the options of the last export. Before the first, the background is that of `onScreen`.
    static ExportOptions remembered(const Theme& onScreen);
    void remember() const;

    Figure figureOf(Figure::Chart chart) const { return {std::move(chart), theme, figureSizes.at(size).pixels}; }
};

/// Paints the figure on another thread, puts it on the clipboard, and says so in the banner if that still exists.
void copyToClipboard(const Result& result, const Figure& figure, double scale, Banner& banner);

} // namespace pragmascope
