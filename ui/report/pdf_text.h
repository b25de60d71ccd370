#pragma once

// This is text for a PDF, broken into lines. Lengths are in pixels. An object must stay on the thread that made it.

#include <QFont>
#include <QTextLayout>

#include <memory>
#include <vector>

namespace pragmascope {

/// Returns `font` without ligatures and contextual alternates, unless `text` is unreadable without them. Qt does not
/// tell a PDF which characters such glyphs stand for, so the "×" of "2×" could be neither copied nor found.
QFont copyableFont(QFont font, const QString& text);

/// Returns the width of `text` if it breaks only at its newlines.
double unwrappedWidthOf(const QString& text, const QFont& font);

/// Lines no wider than `width`. They break at newlines, between words, and inside a word that is too long.
class WrappedText {
public:
    WrappedText(const QString& text, const QFont& font, double width, Qt::Alignment alignment = Qt::AlignLeft);

    int lineCount() const { return static_cast<int>(lines_.size()); }
    /// Paints one line with the painter's pen. `baseline` is at the left edge of the width, whatever the alignment.
    void paintLine(QPainter& painter, int line, QPointF baseline) const;

private:
    std::vector<std::unique_ptr<QTextLayout>> paragraphs_; ///< The layouts own what `lines_` points to.
    std::vector<QTextLine> lines_;
};

} // namespace pragmascope
