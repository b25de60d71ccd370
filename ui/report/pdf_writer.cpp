#include "ui/report/pdf_chart.h"
#include "ui/report/pdf_pages.h"
#include "ui/report/writers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int pixelsPerInch = 96;
constexpr double marginMillimetres = 18;
constexpr int footerHeight = 24;

void paintPlacement(QPainter& painter, const Placement& placement, double pageWidth) {
    const Passage& passage = *placement.passage;
    const QRectF area(0, placement.top, pageWidth, placement.height);
    if (passage.chart) {
        const QSizeF size = QSizeF(passage.chart->size).scaled(area.size(), Qt::KeepAspectRatio);
        playChart(painter, *passage.chart, {area.topLeft(), size});
        return;
    }
    if (passage.background.isValid()) {
        painter.fillRect(area, passage.background);
    }
    if (passage.ruleBelow.isValid()) {
        painter.fillRect(QRectF(0, area.bottom() - 1, pageWidth, 1), passage.ruleBelow);
    }
    painter.setPen(passage.color);
    for (const Passage::Column& column : passage.columns) {
        const int end = std::min(placement.firstLine + placement.lines, column.firstLine + column.text.lineCount());
        for (int line = std::max(placement.firstLine, column.firstLine); line < end; ++line) {
            const double top = area.top() + passage.padding + (line - placement.firstLine) * passage.lineHeight;
            column.text.paintLine(painter, line - column.firstLine, {column.left, top + passage.baseline});
        }
    }
}

} // namespace

QByteArray pdfOf(const Report& report) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(qt(report.title));
    writer.setCreator("Pragmascope");
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins(QMarginsF() + marginMillimetres, QPageLayout::Millimeter);
    const QRectF withinMargins(0, 0, writer.width(), writer.height());
    const QSizeF body = withinMargins.size() - QSizeF(0, footerHeight);
    const std::deque<Passage> passages = passagesOf(report, body);
    const std::vector<std::vector<Placement>> pages = paginate(passages, body.height());

    QPainter painter(&writer);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (page > 0) {
            writer.newPage();
        }
        // A glyph can reach beyond its line, as stacked accents do.
        painter.setClipRect(withinMargins);
        for (const Placement& placement : pages[page]) {
            paintPlacement(painter, placement, body.width());
        }
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(Theme::light().mutedText);
        painter.drawText(withinMargins, Qt::AlignRight | Qt::AlignBottom,
                         QString("%1 of %2").arg(page + 1).arg(pages.size()));
    }
    painter.end();
    return buffer.data();
}

} // namespace pragmascope
