#include "ui/learn/lesson_text.h"

#include "ui/widgets/controls.h"

#include <QAbstractTextDocumentLayout>

#include <cmath>

namespace pragmascope::sandbox {
namespace {

const Term* termAt(const QUrl& link) {
    return link.toString().startsWith('#') ? termOf(link.fragment().toStdString()) : nullptr;
}

} // namespace

LessonText::LessonText(const std::string& markdown) : MarkdownView(Links::Inert) {
    setFont(fontOf(TextStyle::Body));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::NoContextMenu);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    document()->setDocumentMargin(0);
    document()->setIndentWidth(space::large);
    showMarkdown(qt(markdown));
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, &LessonText::fit);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const Term* term = termAt(link)) {
            emit termChosen(*term);
        }
    });
    connect(this, &QTextBrowser::highlighted, this, [this](const QUrl& link) {
        const Term* term = termAt(link);
        setToolTip(term ? plainToolTip(qt(term->definition)) : "");
    });
    fit();
}

void LessonText::fit() {
    setFixedHeight(static_cast<int>(std::ceil(document()->size().height())));
}

} // namespace pragmascope::sandbox
