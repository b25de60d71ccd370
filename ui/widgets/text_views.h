#pragma once

// Boxes of several lines of text: code to edit or copy, and prose to read.

#include "ui/theme/theme_manager.h"

#include <QPlainTextEdit>
#include <QTextBrowser>

namespace pragmascope {

/// Plain text in a fixed-width font, coloured by its syntax. Tab moves on, as in every other field.
class CodeBox : public QPlainTextEdit {
    Q_OBJECT

public:
    enum class Syntax { None, Sql, Toml };

    CodeBox(const ThemeManager& themes, Syntax syntax, const QString& accessibleName, const QString& name);

    /// Tints one line, counted from 1. Zero takes the tint away.
    void markLine(int line);

signals:
    /// Is emitted when the text changes but, unlike `textChanged`, not when only its colours do.
    void edited();

private:
    const ThemeManager& themes_;
    QString lastText_;
    int markedLine_ = 0;
};

/// Loads Markdown that may be untrusted: its HTML stays text, and no image is loaded.
void setHarmlessMarkdown(QTextDocument& document, QString markdown);

/// Shows Markdown that may be untrusted, through `setHarmlessMarkdown`.
class MarkdownView : public QTextBrowser {
public:
    enum class Links { ToTheWeb, Inert };

    explicit MarkdownView(Links links = Links::ToTheWeb);

    void showMarkdown(const QString& markdown);
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace pragmascope
