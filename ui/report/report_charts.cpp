#include "ui/report/report_charts.h"

#include "ui/cell_charts/drawing_frame.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/cell_charts/fewer_rows.h"
#include "ui/figures/figure.h"
#include "ui/widgets/paper.h"

#include <QPainter>
#include <QPicture>

#include <algorithm>
#include <cmath>

namespace pragmascope {

namespace {

Report::Chart chartPaintedBy(const std::function<void(QPaintDevice&)>& paint, const std::string& title, QSize size,
                             ReportFormat format) {
    if (format != ReportFormat::Pdf) {
        return {title, svgOf(size, "Pragmascope chart", paint), size};
    }
    QPicture picture;
    picture.setBoundingRect({{}, size});
    paint(picture);
    return {title, {picture.data(), picture.size()}, size};
}

} // namespace

int heightFor(const Drawing& drawing) {
    constexpr int aroundRows = 84;
    const int pitch = (drawing.rows > 12 ? 19 : 30) + (drawing.tiles.empty() ? 0 : 14);
    return drawing.rows > 0
               ? std::min(aroundRows + (drawing.legend.empty() ? 0 : 20) + drawing.rows * pitch, tallestChart)
               : 380;
}

Report::TextChart textChartOf(const Drawing& bars) {
    constexpr double longestBar = 30;
    constexpr int eighths = 8;
    const double largest = std::ranges::max(bars.bars, {}, &Drawing::Bar::length).length;
    qsizetype labelWidth = 0;
    for (const auto& [y, label] : bars.y.ticks) {
        labelWidth = std::max(labelWidth, label.size());
    }
    QString lines = bars.title + '\n';
    for (std::size_t row = 0; row < bars.bars.size(); ++row) {
        const auto length =
            static_cast<int>(largest > 0 ? std::ceil(bars.bars[row].length / largest * longestBar * eighths) : 0);
        // Unicode's blocks run from the full one down to an eighth.
        constexpr int fullBlock = 0x2588;
        QString bar(length / eighths, QChar(fullBlock));
        bar += length % eighths > 0 ? QString(QChar(fullBlock + eighths - length % eighths)) : "";
        lines += bars.y.ticks.at(bars.yOfRow(row)).simplified().leftJustified(labelWidth + 2) + bar + ' ' +
                 bars.notes[row].text + '\n';
    }
    return {lines.toStdString()};
}

Report::Chart chartOf(const Timeline& both, ReportFormat format) {
    constexpr QSize size(chartWidth, 420);
    return chartPaintedBy([&](QPaintDevice& device) { paintSideBySide(device, size, both); }, "Over time", size,
                          format);
}

Report::Chart chartOf(const Drawing& bars, ReportFormat format) {
    const QSize size(chartWidth, heightFor(bars));
    Drawing fitted = bars;
    const QString left = keepAtMostRows(fitted, DrawingFrame(bars, size - QSize(0, 20)).rowsThatFit());
    fitted.xTitle = left.isEmpty() ? "" : left + " The table has every row.";
    const auto paint = [&](QPaintDevice& device) {
        DrawingView view;
        view.setDrawing(fitted, Theme::light());
        QPainter painter(&device);
        view.paint(painter, {{}, size});
    };
    return chartPaintedBy(paint, bars.title.toStdString(), size, format);
}

} // namespace pragmascope
