#pragma once

// Text for a PDF, broken into lines. Lengths are in pixels. Any thread, but an object stays on the one that made it.

#include <QFont>
#include <QTextLayout>

#include <memory>
#include <vector>

namespace pragmascope {

/// `font` without ligatures and contextual alternates, unless `text` is unreadable without them. Qt does not tell a PDF
/// which characters such glyphs stand for, so that the "×" of "2×" could be neither copied nor found.
QFont copyableFont(QFont font, const QString& text);

/// The width of `text` if it breaks only at its newlines.
double unwrappedWidthOf(const QString& text, const QFont& font);

/// Lines no wider than `width`. They break at newlines, between words, and inside a word that is too long.
class WrappedText {
public:
    WrappedText(const QString& text, const QFont& font, double width, Qt::Alignment alignment = Qt::AlignLeft);

    int lineCount() const { return static_cast<int>(lines_.size()); }
    /// With the painter's pen. `baseline` is at the left edge of the width, whatever the alignment.
    void paintLine(QPainter& painter, int line, QPointF baseline) const;

private:
    std::vector<std::unique_ptr<QTextLayout>> paragraphs_; ///< They own what the lines point to.
    std::vector<QTextLine> lines_;
};

} // namespace pragmascope
