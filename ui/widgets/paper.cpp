#include "ui/widgets/paper.h"

#include "ui/theme/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace pragmascope {
namespace {

constexpr int pixelsPerInch = 96;

} // namespace

QByteArray svgOf(QSize size, const QString& title, const std::function<void(QPaintDevice&)>& paint) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setResolution(pixelsPerInch);
    generator.setTitle(title);
    generator.setDescription("Measured and drawn by Pragmascope");
    paint(generator);
    // A viewer without the fonts would otherwise fall back to a serif one.
    QByteArray svg = buffer.buffer();
    for (const auto& [style, others] :
         {std::pair(TextStyle::Body, ", Helvetica, Arial, sans-serif"), std::pair(TextStyle::Code, ", monospace")}) {
        const QByteArray family = "font-family=\"" + fontOf(style).family().toUtf8();
        svg.replace(family, QByteArray(family + others));
    }
    // XML cannot hold control characters, and a user's label might have some.
    svg.removeIf([](char byte) { return byte >= 0 && byte < ' ' && byte != '\n'; });
    return svg;
}

QByteArray pdfOf(QSize size, const QString& title, const std::function<void(QPdfWriter&)>& paint) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("Pragmascope");
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paint(writer);
    return buffer.data();
}

} // namespace pragmascope
