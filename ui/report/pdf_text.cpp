#include "ui/report/pdf_text.h"

#include <QFontMetricsF>

#include <algorithm>

namespace pragmascope {
namespace {

QStringList paragraphsOf(QString text) {
    return text.remove('\r').replace('\t', "    ").split('\n');
}

} // namespace

QFont copyableFont(QFont font, const QString& text) {
    // Qt shapes the Indic scripts whatever the strategy, but neither Arabic nor combining marks.
    const auto needsShaping = [](QChar each) { return each.isMark() || each.direction() == QChar::DirAL; };
    if (std::ranges::none_of(text, needsShaping)) {
        font.setStyleStrategy(static_cast<QFont::StyleStrategy>(font.styleStrategy() | QFont::PreferNoShaping));
    }
    return font;
}

double unwrappedWidthOf(const QString& text, const QFont& font) {
    double width = 0;
    for (const QString& paragraph : paragraphsOf(text)) {
        width = std::max(width, QFontMetricsF(copyableFont(font, paragraph)).horizontalAdvance(paragraph));
    }
    return width;
}

WrappedText::WrappedText(const QString& text, const QFont& font, double width, Qt::Alignment alignment) {
    QTextOption option(alignment | Qt::AlignAbsolute);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    for (const QString& paragraph : paragraphsOf(text)) {
        QTextLayout& layout =
            *paragraphs_.emplace_back(std::make_unique<QTextLayout>(paragraph, copyableFont(font, paragraph)));
        layout.setTextOption(option);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines_.push_back(line);
        }
        layout.endLayout();
    }
}

void WrappedText::paintLine(QPainter& painter, int line, QPointF baseline) const {
    const QTextLine& shown = lines_.at(static_cast<std::size_t>(line));
    shown.draw(&painter, baseline - QPointF(0, shown.ascent()));
}

} // namespace pragmascope
