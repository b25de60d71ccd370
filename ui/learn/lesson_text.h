#pragma once

#include "core/lessons/glossary.h"
#include "ui/widgets/text_views.h"

namespace pragmascope::sandbox {

/// A lesson's Markdown, as tall as it needs. Its only links are terms of the glossary: any other does nothing.
class LessonText : public MarkdownView {
    Q_OBJECT

public:
    explicit LessonText(const std::string& markdown);

signals:
    void termChosen(const pragmascope::sandbox::Term& term);

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    void fit();
};

} // namespace pragmascope::sandbox
