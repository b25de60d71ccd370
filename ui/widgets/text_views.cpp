#include "ui/widgets/text_views.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include <utility>

namespace pragmascope {
namespace {

// The groups of each are a comment, a string, a name and a keyword.
const QRegularExpression& patternOf(CodeBox::Syntax syntax) {
    static const QRegularExpression sql(
        R"("[^"]*"(*SKIP)(*FAIL)|)" // A quoted name has no keywords in it.
        R"((--.*)|('[^']*'?)|(:\w+)|\b(ALL|AND|AS|ASC|BETWEEN|BY|CASE|CONFLICT|CREATE|DEFAULT|DELETE|DESC|DISTINCT|DO|)"
        R"(ELSE|END|EXISTS|FROM|GROUP|HAVING|IN|INDEX|INSERT|INTO|IS|JOIN|KEY|LEFT|LIKE|LIMIT|NOT|NULL|OFFSET|ON|OR|)"
        R"(ORDER|PRAGMA|PRIMARY|RECURSIVE|REFERENCES|REPLACE|RETURNING|SELECT|SET|TABLE|THEN|TRIGGER|UNION|UNIQUE|)"
        R"(UPDATE|VALUES|VIEW|WHEN|WHERE|WITH|WITHOUT)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression toml(R"((^#.*)|("""|"[^"]*")|(^\b$)|(^\[.*\]$))");
    return syntax == CodeBox::Syntax::Sql ? sql : toml;
}

class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, const ThemeManager& themes, CodeBox::Syntax syntax)
        : QSyntaxHighlighter(document), themes_(themes), pattern_(patternOf(syntax)) {
        connect(&themes, &ThemeManager::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override {
        const Theme& theme = themes_.theme();
        const std::array colors{theme.mutedText, theme.series(2), theme.series(1), theme.accent};
        for (const QRegularExpressionMatch& match : pattern_.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colors.at(match.lastCapturedIndex() - 1));
        }
    }

private:
    const ThemeManager& themes_;
    const QRegularExpression& pattern_;
};

} // namespace

CodeBox::CodeBox(const ThemeManager& themes, Syntax syntax, const QString& accessibleName, const QString& name)
    : themes_(themes) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setFont(fontOf(TextStyle::Code));
    setTabChangesFocus(true);
    if (syntax != Syntax::None) {
        new Highlighter(document(), themes, syntax);
    }
    connect(&themes, &ThemeManager::changed, this, [this] { markLine(markedLine_); });
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (const QString text = toPlainText(); text != std::exchange(lastText_, text)) {
            emit edited();
        }
    });
}

void CodeBox::markLine(int line) {
    markedLine_ = line;
    QList<QTextEdit::ExtraSelection> marks;
    if (const QTextBlock block = document()->findBlockByNumber(line - 1); line > 0 && block.isValid()) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(block);
        mark.format.setBackground(themes_.theme().dangerTint);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    setExtraSelections(marks);
}

MarkdownView::MarkdownView(Links links) {
    QFont font = fontOf(TextStyle::Body);
    font.setPixelSize(font.pixelSize() + 1);
    setFont(font);
    setOpenLinks(false);
    setTabChangesFocus(true);
    document()->setDocumentMargin(space::medium);
    connect(this, &QTextBrowser::anchorClicked, this, [links](const QUrl& url) {
        if (links == Links::ToTheWeb && (url.scheme() == "https" || url.scheme() == "http")) {
            QDesktopServices::openUrl(url);
        }
    });
}

void setHarmlessMarkdown(QTextDocument& document, QString markdown) {
    document.setMarkdown(markdown.replace("![", "! ["),
                         {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
}

void MarkdownView::showMarkdown(const QString& markdown) {
    setHarmlessMarkdown(*document(), markdown);
    // Qt derives the gaps and the size of code from a size in points, and our fonts have theirs in pixels.
    QTextCharFormat code;
    code.setFont(fontOf(TextStyle::Code));
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool continues = block.textList() || format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(0);
        format.setBottomMargin(continues && block.next().blockFormat() == block.blockFormat() ? 2 : space::medium);
        format.setLineHeight(120, QTextBlockFormat::ProportionalHeight);
        cursor.setBlockFormat(format);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.fontFixedPitch() || range.format.hasProperty(QTextFormat::FontFamilies)) {
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
                cursor.setCharFormat(code);
            }
        }
    }
    moveCursor(QTextCursor::Start);
}

void MarkdownView::resizeEvent(QResizeEvent* event) {
    constexpr int longestLine = 820;
    setViewportMargins(0, 0, std::max(0, width() - longestLine), 0);
    QTextBrowser::resizeEvent(event);
}

} // namespace pragmascope
