#include "ui/report/writers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QPicture>
#include <QTextBlock>
#include <QTextDocument>

namespace pragmascope {
namespace {

constexpr int pixelsPerInch = 96;
constexpr double marginMillimetres = 18;
constexpr int footerHeight = 24;

constexpr auto printStyleSheet = R"(
p { margin-top: 4px; margin-bottom: 4px; }
h1 { font-weight: 600; margin-top: 0; margin-bottom: 4px; }
h2 { font-weight: 600; margin-top: 22px; margin-bottom: 8px; }
h3 { font-weight: 600; margin-top: 14px; margin-bottom: 2px; }
.answer { font-size: 17px; font-weight: 600; margin-top: 14px; }
.aside { color: %1; font-size: 11px; }
table { border-collapse: collapse; }
th, td { font-size: 10px; padding: 3px 4px; border-bottom: 1px solid %2; }
th { color: %1; font-weight: 400; }
pre { font-family: '%3'; font-size: 10px; white-space: pre-wrap; margin-top: 6px; margin-bottom: 6px; }
)";

/// A document of the report's text, in which an empty picture keeps each chart's place. The charts are then drawn over
/// those places, as vectors.
class Pages {
public:
    Pages(const Report& report, QSizeF size) : size_(size) {
        const Theme& theme = Theme::light();
        QString html;
        for (const Report::Block& block : report.blocks) {
            const auto* chart = std::get_if<Report::Chart>(&block);
            if (chart) {
                charts_.push_back(chart);
                html += QString(R"(<p style="margin-top: 14px"><img src="place" width="1" height="%1"></p>)")
                            .arg(static_cast<int>(sizeOf(*chart).height()));
            }
            html += htmlOf(block);
        }
        QImage nothing(1, 1, QImage::Format_RGB32);
        nothing.fill(theme.surface);
        document_.setDefaultFont(fontOf(TextStyle::Small));
        document_.setDocumentMargin(0);
        document_.setUseDesignMetrics(true);
        document_.setDefaultStyleSheet(
            QString(printStyleSheet)
                .arg(theme.mutedText.name(), theme.border.name(), fontOf(TextStyle::Code).family()));
        document_.setHtml(html);
        document_.addResource(QTextDocument::ImageResource, QUrl("place"), nothing);
        document_.setPageSize(size);
        keepHeadingsWithTheirText();
    }

    int count() const { return document_.pageCount(); }

    void paint(QPainter& painter, int page) {
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = {{0, page * size_.height()}, size_};
        context.palette.setColor(QPalette::Text, Theme::light().text);
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        document_.documentLayout()->draw(&painter, context);
        auto chart = charts_.begin();
        for (QTextBlock block = document_.begin(); block.isValid(); block = block.next()) {
            if (block.length() > 1 && block.begin().fragment().charFormat().isImageFormat()) {
                if (pageOf(block) == page) {
                    paintChart(painter, **chart, topOf(block));
                }
                ++chart;
            }
        }
        painter.restore();
    }

private:
    QSizeF sizeOf(const Report::Chart& chart) const {
        return QSizeF(chart.size).scaled(size_ - QSizeF(0, 40), Qt::KeepAspectRatio);
    }

    void paintChart(QPainter& painter, const Report::Chart& chart, double top) const {
        QPicture picture;
        picture.setData(chart.drawn.constData(), static_cast<uint>(chart.drawn.size()));
        // A picture takes the screen's resolution for its own, and plays scaled from that to the page's.
        const double scale = sizeOf(chart).width() / chart.size.width() * picture.logicalDpiX() / pixelsPerInch;
        painter.save();
        painter.translate(0, top);
        painter.scale(scale, scale);
        picture.play(&painter);
        painter.restore();
    }

    // A block can begin on the page before its first line.
    double topOf(const QTextBlock& block) const {
        const QRectF whole = document_.documentLayout()->blockBoundingRect(block);
        return whole.top() + (block.layout()->lineCount() > 0 ? block.layout()->lineAt(0).y() : 0);
    }

    int pageOf(const QTextBlock& block) const { return static_cast<int>((topOf(block) + 1) / size_.height()); }

    void keepHeadingsWithTheirText() {
        constexpr double roomBelowAHeading = 90;
        for (QTextBlock block = document_.begin(); block.isValid(); block = block.next()) {
            if (QTextBlockFormat format = block.blockFormat();
                format.headingLevel() > 1 && (pageOf(block) + 1) * size_.height() - topOf(block) < roomBelowAHeading) {
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                QTextCursor(block).setBlockFormat(format);
            }
        }
    }

    QSizeF size_;
    std::vector<const Report::Chart*> charts_;
    QTextDocument document_;
};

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
    Pages pages(report, QSizeF(writer.width(), writer.height() - footerHeight));
    QPainter painter(&writer);
    for (int page = 0; page < pages.count(); ++page) {
        if (page > 0) {
            writer.newPage();
        }
        pages.paint(painter, page);
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(Theme::light().mutedText);
        painter.drawText(QRect(0, 0, writer.width(), writer.height()), Qt::AlignRight | Qt::AlignBottom,
                         QString("%1 of %2").arg(page + 1).arg(pages.count()));
    }
    painter.end();
    return buffer.data();
}

} // namespace pragmascope
