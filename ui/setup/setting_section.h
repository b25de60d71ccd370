#pragma once

#include "ui/setup/setting_row.h"

namespace pragmascope {

/// A heading that opens rows of settings. A row is made when it is first seen, since there can be hundreds.
class SettingSection : public QWidget {
public:
    SettingSection(ExperimentDraft& draft, const QString& title, const QString& name, const std::vector<Key>& keys,
                   SettingRow::Place place);

    void setOpen(bool open);
    /// Shows only the rows whose title or key has these words. If none has, the section hides and this returns false.
    /// An empty query shows the section as it was.
    bool search(const QString& query);

private:
    struct Entry {
        Key key;
        SettingRow* row = nullptr;
    };

    bool showRows();

    ExperimentDraft& draft_;
    SettingRow::Place place_;
    std::vector<Entry> entries_;
    QString query_;
    bool open_ = false;
    QPushButton* heading_;
    QWidget* body_;
};

} // namespace pragmascope
