#pragma once

#include "core/protocol/schema.h"
#include "ui/widgets/text_views.h"

class QCompleter;
class QStringListModel;

namespace pragmascope {

/// A SQL editor that completes the names of a schema, after two letters or on Ctrl+Space.
class SqlEditor : public CodeBox {
public:
    explicit SqlEditor(const ThemeManager& themes);

    void setSchema(const Schema& schema);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Selects the part of a name that stands before the cursor.
    QTextCursor nameBeingTyped() const;
    void complete(const QString& name);

    QStringListModel* names_;
    QCompleter* completer_;
};

} // namespace pragmascope
