#include "ui/data/sql_editor.h"

#include "core/support/spelling.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStringListModel>
#include <QTextBlock>

namespace pragmascope {

SqlEditor::SqlEditor(const ThemeManager& themes)
    : CodeBox(themes, Syntax::Sql, "SQL", "sql"), names_(new QStringListModel(this)),
      completer_(new QCompleter(names_, this)) {
    completer_->setWidget(this);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    completer_->popup()->setObjectName("completions");
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &SqlEditor::complete);
}

void SqlEditor::setSchema(const Schema& schema) {
    QStringList names;
    for (const Table& table : schema.tables) {
        names.push_back(qt(table.name));
        for (const Column& column : table.columns) {
            names.push_back(qt(column.name));
        }
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    names_->setStringList(names);
}

QTextCursor SqlEditor::nameBeingTyped() const {
    static const QRegularExpression word(R"(\w*$)", QRegularExpression::UseUnicodePropertiesOption);
    QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock()).right(200);
    cursor.clearSelection();
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                        static_cast<int>(word.match(before).capturedLength()));
    return cursor;
}

void SqlEditor::complete(const QString& name) {
    // A name needs quotes if it is one of the keywords that people do name tables and columns after.
    static const QRegularExpression bare(
        R"(^(?!(order|group|index|table|values|default|from|to|limit|references|check|transaction)$)[^\W\d]\w*$)",
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::CaseInsensitiveOption);
    QTextCursor cursor = nameBeingTyped();
    const bool inQuotes = document()->characterAt(cursor.selectionStart() - 1) == '"';
    cursor.insertText(inQuotes || bare.match(name).hasMatch() ? name : qt(sqlName(name.toStdString())));
    setTextCursor(cursor);
}

void SqlEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (completer_->popup()->isVisible() &&
        (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // The completer handles these keys.
        return;
    }
    const bool asked = key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier;
    if (!asked) {
        CodeBox::keyPressEvent(event);
    }
    const QString typed = nameBeingTyped().selectedText();
    completer_->setCompletionPrefix(typed);
    const bool isWhole = names_->stringList().contains(typed, Qt::CaseInsensitive);
    if ((asked || (typed.size() >= 2 && !event->text().isEmpty() && !isWhole)) && completer_->completionCount() > 0) {
        completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
        completer_->complete({cursorRect().topLeft(), QSize(240, cursorRect().height() + space::tiny)});
    } else {
        completer_->popup()->hide();
    }
}

} // namespace pragmascope
