#include "ui/widgets/text_views.h"

#include "core/support/sql_tokens.h"
#include "ui/widgets/controls.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include <utility>

namespace pragmascope {
namespace {

bool isKeyword(const QString& word) {
    static const QStringList keywords =
        QString("ALL AND AS ASC BETWEEN BY CASE CONFLICT CREATE DEFAULT DELETE DESC DISTINCT DO ELSE END EXISTS FROM "
                "GROUP HAVING IN INDEX INSERT INTO IS JOIN KEY LEFT LIKE LIMIT NOT NULL OFFSET ON OR ORDER PRAGMA "
                "PRIMARY RECURSIVE REFERENCES REPLACE RETURNING SELECT SET TABLE THEN TRIGGER UNION UNIQUE UPDATE "
                "VALUES VIEW WHEN WHERE WITH WITHOUT")
            .split(' ');
    return keywords.contains(word, Qt::CaseInsensitive);
}

class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, const ThemeManager& themes, CodeBox::Syntax syntax)
        : QSyntaxHighlighter(document), themes_(themes), syntax_(syntax) {
        connect(&themes, &ThemeManager::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override {
        syntax_ == CodeBox::Syntax::Sql ? highlightSql(text.toStdString()) : highlightToml(text);
    }

private:
    void highlightSql(std::string_view rest) {
        using enum Token::Kind;
        const Theme& theme = themes_.theme();
        for (int start = 0; !rest.empty();) {
            const auto [kind, bytes] = lexemeAt(rest);
            const QString piece = qt(rest.substr(0, bytes));
            const auto length = static_cast<int>(piece.size());
            if (kind == Comment) {
                setFormat(start, length, theme.mutedText);
            } else if (kind == Text || kind == Blob) {
                setFormat(start, length, theme.series(2));
            } else if (kind == Parameter && piece.startsWith(':')) {
                setFormat(start, length, theme.series(1));
            } else if (kind == Word && isKeyword(piece)) {
                setFormat(start, length, theme.accent);
            }
            start += length;
            rest.remove_prefix(bytes);
        }
    }

    void highlightToml(const QString& text) {
        // The groups are a comment, a string and a table's heading.
        static const QRegularExpression pattern(R"((^#.*)|("""|"[^"]*")|(^\[.*\]$))");
        const Theme& theme = themes_.theme();
        const std::array colors{theme.mutedText, theme.series(2), theme.accent};
        for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colors.at(match.lastCapturedIndex() - 1));
        }
    }

    const ThemeManager& themes_;
    CodeBox::Syntax syntax_;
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
