#pragma once

#include "ui/setup/setting_row.h"

namespace pragmascope {

/// A heading that opens rows of settings. A row is made when it is first seen, since there can be hundreds.
class SettingSection : public QWidget {
public:
    SettingSection(ExperimentDraft& draft, const QString& title, const QString& name, const std::vector<Key>& keys,
                   SettingRow::Place place);

    void setOpen(bool open);
    /// Shows only the rows whose title or key has these words, and nothing if there are none. Empty shows the section
    /// as it was. False if it is left with nothing to show.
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
