#pragma once

#include "core/protocol/schema.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QLabel;

namespace pragmascope {

class TextTable;

/// A database's tables with their sizes and indexes, and the settings that are stored in it.
class TablesView : public QWidget {
public:
    explicit TablesView(const ThemeManager& themes);

    void showSchema(const QString& fileName, const Schema& schema, bool counting);

private:
    const ThemeManager& themes_;
    QLabel* headline_;
    QLabel* settings_;
    TextTable* tables_;
};

} // namespace pragmascope
